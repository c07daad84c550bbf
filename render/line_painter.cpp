#include "render/line_painter.h"

namespace earshot {
namespace {

/// A line's ends on the screen. Z is the value in the depth buffer.
std::optional<Line> on_screen(const Camera& camera, const Cutaway& in_front, Line ends) {
  const std::optional<Line> seen = in_front.visible_part(ends);
  if (!seen) return std::nullopt;
  std::ranges::transform(*seen, ends.begin(), [&](Vec3 end) {
    // A line that lies on a surface is drawn a little in front of it.
    const Vec3 lifted = end + (0.02F + 6 * camera.metres_per_pixel(end)) * -camera.forward();
    return Vec3(camera.project(end).value_or(Vec2(0)), std::max(camera.depth_buffer_value(lifted), 0.0F));
  });
  const Box view{{-10, -10, -infinity}, {camera.size_px + 10.0F, infinity}};
  return view.overlaps({glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])}) ? std::optional(ends) : std::nullopt;
}

void add_quad(const Line& ends, Color color, float width_px, std::vector<GlVertices::Vertex>& vertices) {
  const float half_px = std::min(width_px / 2 + 0.5F, 12.0F);
  const Vec3 along = unit_or((ends[1] - ends[0]) * Vec3(1, 1, 0), Vec3(1, 0, 0));
  const Vec3 across = half_px * Vec3(-along.y, along.x, 0);
  const Vec3 cap = 0.4F * width_px * along;
  for (const auto& [end, side] : {std::pair(0, -1), {0, 1}, {1, 1}, {0, -1}, {1, 1}, {1, -1}}) {
    vertices.push_back({ends.at(end) + (end == 0 ? -cap : cap) + static_cast<float>(side) * across,
                        glm::i8vec4(127 * side, 10 * half_px, 0, 0), color});
  }
}

}  // namespace

void LinePainter::draw(const Camera& camera, std::span<const WorldLine> lines, float hidden_opacity) {
  constexpr float nearest_m = 0.12F;
  const Cutaway in_front{
      {{-camera.forward(), -glm::dot(camera.forward(), camera.eye_for(camera.pivot())) - nearest_m}}};
  std::vector<GlVertices::Vertex> edges;
  std::vector<GlVertices::Vertex> cores;
  for (const auto& [ends, color, width_px] : lines) {
    const std::optional<Line> seen = on_screen(camera, in_front, ends);
    if (!seen) continue;
    add_quad(*seen, Color(0, 0, 0, edge_color.a * color.a / 255), width_px + 2, edges);
    add_quad(*seen, color, width_px, cores);
  }
  program_.use();
  program_.set("size_px", camera.size_px);
  program_.set("opacity", 1.0F);
  vertices_.upload(edges);
  vertices_.draw(GL_TRIANGLES);
  vertices_.upload(cores);
  vertices_.draw(GL_TRIANGLES);
  if (hidden_opacity == 0) return;
  program_.set("opacity", hidden_opacity);
  glDepthFunc(GL_GREATER);
  vertices_.draw(GL_TRIANGLES);
  glDepthFunc(GL_LEQUAL);
}

}  // namespace earshot
