#include "core/checks/report/plan_picture.h"

#include <fmt/format.h>

#include "core/maps/label_font.h"
#include "core/maps/slice.h"

namespace earshot {
namespace {

/// Draws the storey's floors. Where they overlap, the worse cover is drawn on top.
void draw_floors(const Coverage& coverage, size_t storey, const Slice& slice, Image& image) {
  for (const Cover cover : cover_names.all()) {
    for (const CoveredSquare& square : coverage.squares) {
      if (square.cover != cover) continue;
      const Int2 first(glm::floor(slice.place_of(square.floor.middle - square.floor.size_m / 2)));
      const Int2 end(glm::ceil(slice.place_of(square.floor.middle + square.floor.size_m / 2)));
      const bool is_in_picture = end.x > 0 && end.y > 0 && first.x < slice.size.x && first.y < slice.size.y;
      if (is_in_picture && coverage.storey_at(square.floor.middle.y) == storey) {
        image.fill_rectangle(first, end - first, cover_colors.at(static_cast<size_t>(cover)));
      }
    }
  }
}

}  // namespace

Color color_of(const Finding& finding) {
  if (finding.acceptance) return {190, 196, 206, 255};
  return finding.severity == Severity::error ? Color(255, 130, 120, 255) : Color(255, 214, 110, 255);
}

Slice plan_slice(const Box& area, int size_px) {
  const Vec2 size_m(area.size().x, area.size().z);
  const float pixel_m = std::max(size_m.x, size_m.y) / static_cast<float>(size_px);
  return {.corner = {area.min.x, area.center().y, area.min.z},
          .cell_m = pixel_m,
          .size = glm::max(Int2(glm::round(size_m / pixel_m)), 80)};
}

void draw_walls(const Slice& slice, const Geometry& geometry, Image& image) {
  for (const auto& [from, to] : cross_section(slice, geometry)) {
    image.draw_line(slice.place_of(from), slice.place_of(to), 1.5F, plan_ink);
  }
}

void draw_scale_bar(const Slice& slice, Image& image) {
  const float bar_m = round_step_below(slice.cell_m * static_cast<float>(slice.size.x) / 4);
  const Vec2 start(8, slice.size.y - 11);
  const Vec2 end = start + Vec2(bar_m / slice.cell_m, 0);
  image.fill_rectangle({0, slice.size.y - 22}, {static_cast<int>(end.x) + 54, 22}, plan_paper);
  image.draw_line(start, end, 2, plan_ink);
  draw_label(image, end + Vec2(6, 0), fmt::format("{:g} m", bar_m), 13, plan_ink);
}

Image draw_plan(const Coverage& coverage, size_t storey, const Geometry& geometry, const Box& area, int size_px,
                std::span<const PlanMark> marks) {
  const Slice slice = plan_slice(area, size_px);
  Image image(slice.size, plan_paper);
  draw_floors(coverage, storey, slice, image);
  draw_walls(slice, geometry, image);
  for (const PlanMark& mark : marks) {
    const Vec2 pixel = slice.place_of(mark.position);
    image.draw_line(pixel, pixel, 24, {0, 0, 0, 255});
    image.draw_line(pixel, pixel, 20, mark.color);
    draw_label(image, pixel - Vec2(3.6F * static_cast<float>(mark.label.size()), 0), mark.label, 13, {0, 0, 0, 255});
  }
  draw_scale_bar(slice, image);
  return image;
}

}  // namespace earshot
