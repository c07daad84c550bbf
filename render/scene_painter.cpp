#include "render/scene_painter.h"

#include <numbers>

namespace earshot {
namespace {

/// Turns on one clipping plane for each plane of the cutaway, and turns the others off.
void enable_cuts(const Cutaway& cutaway) {
  for (GLenum plane = 0; plane < Cutaway::most_planes; ++plane)
    (plane < cutaway.planes.size() ? glEnable : glDisable)(GL_CLIP_DISTANCE0 + plane);
}

void use_program(const GlProgram& program, const SceneView& scene, const Cutaway& cutaway, Vec3 offset = Vec3(0)) {
  std::array<glm::vec4, Cutaway::most_planes> cuts{};
  std::ranges::transform(cutaway.planes, cuts.begin(),
                         [](const CutPlane& plane) { return glm::vec4(plane.normal, plane.distance_m); });
  enable_cuts(cutaway);
  program.use();
  program.set("world_to_clip", scene.camera.world_to_clip());
  program.set("cuts", std::span<const glm::vec4>(cuts));
  program.set("offset", offset);
}

bool have_same_surfaces(const SceneView& one, const SceneView& other) {
  const auto surfaces_of = [](const SceneView& scene) {
    return std::tie(scene.camera, scene.cutaway, scene.level, scene.material_colors, scene.walkable,
                    scene.walkable_colors, scene.grid, scene.background, scene.floor_y, scene.highlighted);
  };
  return surfaces_of(one) == surfaces_of(other);
}

/// Software rendering takes seconds over a large level. It is the only kind that is not multisampled.
bool is_slow_to_draw(const SceneView& scene) {
  constexpr size_t many_triangles = 100'000;
  GLint samples = 0;
  glGetIntegerv(GL_SAMPLES, &samples);
  return samples == 0 && scene.level && scene.level->triangles.size() >= many_triangles;
}

}  // namespace

void ScenePainter::UploadedMesh::draw(const std::shared_ptr<const Mesh>& wanted,
                                      const std::vector<Color>& wanted_colors) {
  if (!wanted) return;
  if (wanted != mesh || wanted_colors != colors) {
    mesh = wanted;
    colors = wanted_colors;
    vertices.upload(*mesh, colors);
  }
  vertices.draw(GL_TRIANGLES);
}

void ScenePainter::draw(const SceneView& scene, std::span<const WorldLine> lines, float pixel_ratio) {
  glClearColor(scene.background.r, scene.background.g, scene.background.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  // The framebuffer stays opaque, or the desktop would show through.
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  show_surfaces(scene);
  glDepthMask(GL_FALSE);
  if (scene.picture) draw_picture(scene, *scene.picture);
  // The outlines come after the picture, so that the stairs and the furniture below a heatmap can still be seen.
  if (scene.has_outlines) draw_outlines(scene, pixel_ratio);
  draw_hidden_highlight(scene);
  draw_cut_lines(scene);
  draw_probes(scene, pixel_ratio);
  lines_.draw(scene.camera, lines, scene.hidden_line_opacity);
  glDepthMask(GL_TRUE);
  glDisable(GL_BLEND);
}

void ScenePainter::draw_outlines(const SceneView& scene, float pixel_ratio) {
  const Camera& camera = scene.camera;
  constexpr float corner_m = 0.5F;
  const Vec2 far_px = 2.0F * camera.size_px;
  depths_.copy_and_bind();
  enable_cuts({});
  outline_program_.use();
  outline_program_.set("size_px", camera.size_px);
  outline_program_.set("depth_per_pixel", camera.depth_per_pixel() / pixel_ratio);
  outline_program_.set("texel", 1.0F / glm::round(camera.size_px * pixel_ratio));
  outline_program_.set("line_px", std::max(std::floor(pixel_ratio), 1.0F));
  // Over a heatmap the shade is faint, or the colours would no longer match the legend.
  outline_program_.set("corner_darkness", scene.picture ? 0.06F : 0.24F);
  // The taps lie on the diagonals, and must fall on whole pixels.
  const float corner_px = std::clamp(corner_m / camera.metres_per_pixel(camera.pivot()), 3.0F, 18.0F) * pixel_ratio;
  outline_program_.set("corner_px",
                       std::round(corner_px / std::numbers::sqrt2_v<float>) * std::numbers::sqrt2_v<float>);
  // One triangle covers the screen at the far plane, where the depth test skips the background.
  constexpr float farthest = 1 - 1e-7F;
  screen_.upload(
      std::array<GlVertices::Vertex, 3>{{{{0, 0, farthest}}, {{far_px.x, 0, farthest}}, {{0, far_px.y, farthest}}}});
  glDepthFunc(GL_GREATER);
  screen_.draw(GL_TRIANGLES);
  glDepthFunc(GL_LEQUAL);
}

void ScenePainter::draw_hidden_highlight(const SceneView& scene) {
  if (!scene.highlighted) return;
  use_program(tint_program_, scene, {});
  tint_program_.set("tint", glm::vec4(Vec3(SceneView::highlight_color) / 255.0F, 0.3F));
  // The stencil tints each pixel once, however many selected surfaces lie behind each other.
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  glDisable(GL_DEPTH_TEST);
  highlighted_.draw(scene.highlighted, {SceneView::highlight_color});
  glEnable(GL_DEPTH_TEST);
  glDisable(GL_STENCIL_TEST);
}

void ScenePainter::draw_cut_lines(const SceneView& scene) {
  if (!scene.cut_lines) return;
  // The lines are thinner from a distance, where they would otherwise close the doorways.
  const float width_px = std::clamp(0.16F / scene.camera.metres_per_pixel(scene.camera.pivot()), 1.2F, 3.0F);
  std::vector<WorldLine> lines(scene.cut_lines->size());
  std::ranges::transform(*scene.cut_lines, lines.begin(), [&](const Line& ends) {
    return WorldLine{ends, {246, 246, 240, 255}, width_px};
  });
  enable_cuts({});
  lines_.draw(scene.camera, lines, 0);
}

void ScenePainter::show_surfaces(const SceneView& scene) {
  if (!kept_scene_ || !have_same_surfaces(*kept_scene_, scene) || !kept_surfaces_.put_back()) {
    draw_surfaces(scene);
    kept_scene_ = is_slow_to_draw(scene) ? std::optional(scene) : std::nullopt;
    if (kept_scene_) kept_surfaces_.keep();
  }
  glEnable(GL_BLEND);
}

void ScenePainter::draw_surfaces(const SceneView& scene) {
  const auto set_look = [&](const Lattice& lines, float line_strength, float back_shade, const Box& hole) {
    surface_program_.set("lines", glm::vec4(lines.origin, lines.spacing_m));
    surface_program_.set("line_strength", line_strength);
    surface_program_.set("back_shade", back_shade);
    surface_program_.set("hole_min", hole.min);
    surface_program_.set("hole_max", hole.max);
  };
  const Box no_hole{Vec3(1), Vec3(-1)};
  use_program(surface_program_, scene, scene.cutaway);
  surface_program_.set("background", scene.background);
  surface_program_.set("floor_y", scene.floor_y);
  set_look({}, 0.08F, 0.62F, scene.grid ? scene.grid_bounds : no_hole);
  level_.draw(scene.level, scene.material_colors);
  highlighted_.draw(scene.highlighted, {SceneView::highlight_color});
  set_look(scene.grid_corners, 0.4F, 1, no_hole);
  grid_.draw(scene.grid, {SceneView::grid_color});
  glEnable(GL_BLEND);
  set_look({}, 0, 1, no_hole);
  walkable_.draw(scene.walkable, scene.walkable_colors);
}

void ScenePainter::draw_picture(const SceneView& scene, const SlicePicture& picture) {
  if (picture.image != picture_image_) {
    picture_image_ = picture.image;
    picture_texture_.upload(picture.image->size(), picture.image->pixels());
  }
  const Slice& slice = picture.slice;
  // Only the planes across the slice clip the picture, so it still shows if it lies beyond the cut.
  Cutaway across = scene.cutaway;
  std::erase_if(across.planes,
                [&](const CutPlane& plane) { return std::abs(plane.normal[axis_of(slice.kind)]) > 0.99F; });
  use_program(picture_program_, scene, across, picture.offset);
  picture_program_.set("opacity", picture.opacity);
  picture_program_.set("corner", slice.corner);
  picture_program_.set("rightward", slice.right / (slice.cell_m * static_cast<float>(slice.size.x)));
  picture_program_.set("downward", slice.down / (slice.cell_m * static_cast<float>(slice.size.y)));
  picture_texture_.bind();
  picture_surface_.draw(picture.surface, {});
}

void ScenePainter::draw_probes(const SceneView& scene, float pixel_ratio) {
  std::vector<GlVertices::Vertex> vertices;
  for (const auto& [position, color] : scene.probes) {
    if (!scene.cutaway.hides(position)) vertices.push_back({position, glm::i8vec4(0), color});
  }
  probes_.upload(vertices);
  use_program(dot_program_, scene, {});
  // Probes are drawn smaller from a distance, where they would otherwise hide the heatmap.
  glPointSize(std::clamp(0.45F / scene.camera.metres_per_pixel(scene.camera.pivot()), 5.0F, 11.0F) * pixel_ratio);
  probes_.draw(GL_POINTS);
}

}  // namespace earshot
