#include "core/maps/picture.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/maps/label_font.h"

namespace earshot {
namespace {

constexpr int picture_pixels_per_cell = 4;
constexpr int margin_px = 24;
constexpr int title_px = 84;
constexpr int footer_px = 56;
constexpr int legend_px = 160;
constexpr int color_bar_px = 300;
constexpr Color paper{30, 32, 37, 255};
constexpr Color ink{232, 234, 238, 255};
constexpr Color faint_ink{160, 166, 176, 255};
constexpr Color outline{0, 0, 0, 255};

std::string caption_of(const Heatmap& map) {
  constexpr std::array<std::string_view, 4> slices{"Slice at y", "Ear height over the floors below y", "Slice at x",
                                                   "Slice at z"};
  std::string caption = fmt::format("{} = {:.2f} m", slices.at(static_cast<size_t>(map.slice.kind)),
                                    map.slice.corner[axis_of(map.slice.kind)]);
  if (const std::string version = map.version_title(); !version.empty()) caption += ", " + version;
  if (!is_of_a_pair(map.field)) return caption;
  const Viewpoint& viewpoint = map.viewpoint;
  std::string who = viewpoint.kind == Viewpoint::Kind::source ? "a source" : "a listener";
  if (viewpoint.kind == Viewpoint::Kind::probe) who = fmt::format("probe {}", viewpoint.probe);
  return fmt::format("{}, for {} at {:.2f}, {:.2f}, {:.2f}", caption, who, viewpoint.position.x, viewpoint.position.y,
                     viewpoint.position.z);
}

Image map_with_level(const Heatmap& map, const MapStyle& style, const Bake& bake) {
  const Slice& slice = map.slice;
  Image image = paint_heatmap(map, style, picture_pixels_per_cell);
  const auto pixel_of = [&](Vec3 position) { return slice.place_of(position) * float{picture_pixels_per_cell}; };
  for (const auto& [from, to] : cross_section(slice, *bake.geometry)) {
    image.draw_line(pixel_of(from), pixel_of(to), 2, ink);
  }
  const auto draw_dot = [&](Vec3 position, float diameter_px) {
    image.draw_line(pixel_of(position), pixel_of(position), diameter_px * 1.3F + 1, outline);
    image.draw_line(pixel_of(position), pixel_of(position), diameter_px, ink);
  };
  if (is_of_a_pair(map.field)) {
    draw_dot(map.viewpoint.position, 13);
    return image;
  }
  for (const Vec3 probe : bake.layout->positions()) {
    const glm::ivec2 cell(glm::floor(slice.place_of(probe)));
    if (!slice.contains(cell)) continue;
    const HeatmapCell& near = map.cells[slice.offset_of(cell)];
    if (near.state != CellState::no_floor && glm::distance(near.position, probe) < 1.5F) draw_dot(probe, 5);
  }
  return image;
}

void draw_legend(const Heatmap& map, const ColorScale& scale, glm::ivec2 corner, Image& picture) {
  constexpr int swatch_px = 22;
  for (int row = 0; row < color_bar_px; ++row) {
    picture.fill_rectangle(corner + glm::ivec2(0, row), {swatch_px, 1},
                           scale.color_at(1 - static_cast<float>(row) / (color_bar_px - 1)));
  }
  for (const float tick : scale.ticks()) {
    const Vec2 start = Vec2(corner) + Vec2(swatch_px, (1 - scale.share_of(tick)) * (color_bar_px - 1) + 0.5F);
    picture.draw_line(start, start + Vec2(5, 0), 1, ink);
    draw_label(picture, start + Vec2(10, 0), fmt::format("{:.4g} {}", tick, info_of(map.field).unit), 14, ink);
  }
  corner.y += color_bar_px;
  for (const CellState state : states_in(map)) {
    corner.y += swatch_px + 8;
    picture.fill_rectangle(corner - 1, glm::ivec2(swatch_px + 2), faint_ink);
    picture.fill_rectangle(corner, glm::ivec2(swatch_px), paper);
    for (int index = 0; index < swatch_px * swatch_px; ++index) {
      const glm::ivec2 pixel(index % swatch_px, index / swatch_px);
      picture.blend(corner + pixel, state_pattern(state, pixel));
    }
    draw_label(picture, Vec2(corner) + Vec2(swatch_px + 10, swatch_px / 2), cell_state_names.of(state), 14, ink);
  }
}

void draw_scale_bar(const Slice& slice, Vec2 start, Image& picture) {
  const float length_m = round_step_below(slice.cell_m * static_cast<float>(std::max(slice.size.x, slice.size.y)) / 4);
  const Vec2 end = start + Vec2(length_m / slice.cell_m * picture_pixels_per_cell, 0);
  picture.draw_line(start, end, 2, ink);
  for (const Vec2 point : {start, end}) picture.draw_line(point - Vec2(0, 5), point + Vec2(0, 5), 2, ink);
  const float width_px = draw_label(picture, end + Vec2(10, 0), fmt::format("{:g} m", length_m), 14, ink);
  const std::string axes = fmt::format("{} to the right, {}", slice.right.x > 0 ? "+X" : "+Z",
                                       slice.down.z > 0 ? "+Z downward" : "+Y upward");
  draw_label(picture, end + Vec2(width_px + 40, 0), axes, 14, faint_ink);
}

}  // namespace

Image draw_picture(const Heatmap& map, const MapStyle& style, const Bake& bake) {
  const Image level = map_with_level(map, style, bake);
  const glm::ivec2 body = glm::max(level.size(), glm::ivec2(680, color_bar_px + 120));
  Image picture(body + glm::ivec2(2 * margin_px + legend_px, title_px + footer_px), paper);
  const FieldInfo& info = info_of(map.field);
  const float width_px = draw_label(picture, {margin_px, 30}, info.title, 22, ink);
  draw_label(picture, {margin_px + width_px + 16, 33}, info.meaning, 14, faint_ink);
  draw_label(picture, {margin_px, 60}, caption_of(map), 14, ink);
  picture.draw_image({margin_px, title_px}, level);
  draw_legend(map, style.scale, {2 * margin_px + body.x, title_px + 8}, picture);
  draw_scale_bar(map.slice, Vec2(margin_px, title_px + level.size().y + footer_px / 2), picture);
  return picture;
}

}  // namespace earshot
