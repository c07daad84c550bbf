#pragma once

#include <span>

#include "core/checks/coverage/coverage.h"
#include "core/checks/finding.h"
#include "core/maps/image.h"
#include "core/maps/slice.h"

namespace earshot {

inline constexpr Color plan_paper{30, 32, 37, 255};
inline constexpr Color plan_ink{232, 234, 238, 255};

struct PlanMark {
  Vec3 position{0};
  std::string label;
  Color color{255};
};

/// Returns the marker colour for an error, a warning or an accepted finding. The colours are light, so that they are
/// visible on every colour of a plan.
Color color_of(const Finding& finding);

/// Returns the horizontal slice through the middle of `area` whose longer side has `size_px` cells.
Slice plan_slice(const Box& area, int size_px);
void draw_walls(const Slice& slice, const Geometry& geometry, Image& image);
void draw_scale_bar(const Slice& slice, Image& image);

/// Draws `area` of one storey from above, with its coverage, the walls at ear height, the marks and a scale bar. The
/// image's longer side has `size_px` pixels.
Image draw_plan(const Coverage& coverage, size_t storey, const Geometry& geometry, const Box& area, int size_px,
                std::span<const PlanMark> marks);

}  // namespace earshot
