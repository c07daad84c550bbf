#include "core/runtime/design/curve.h"

#include <algorithm>
#include <cmath>

namespace earshot {
namespace {

double slope_between(const CurvePoint& from, const CurvePoint& to) {
  return (double{to.y} - from.y) / (double{to.x} - from.x);
}

/// Returns the tangent of a smooth segment at a point: the harmonic mean of the slopes on either side. This mean is
/// less than twice the smaller slope, so the cubic cannot overshoot.
double smooth_slope(const std::vector<CurvePoint>& points, size_t point) {
  if (point == 0) return slope_between(points[0], points[1]);
  const double before = slope_between(points[point - 1], points[point]);
  if (point + 1 == points.size()) return before;
  const double after = slope_between(points[point], points[point + 1]);
  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

}  // namespace

float value_at(const std::vector<CurvePoint>& points, float x) {
  const size_t next = std::ranges::upper_bound(points, x, {}, &CurvePoint::x) - points.begin();
  if (next == 0) return points.front().y;
  const CurvePoint& from = points[next - 1];
  if (next == points.size() || from.shape == SegmentShape::step) return from.y;

  const CurvePoint& to = points[next];
  const double width = double{to.x} - from.x;
  const double along = (double{x} - from.x) / width;
  double y = std::lerp(double{from.y}, double{to.y},
                       from.shape == SegmentShape::linear ? along : along * along * (3 - 2 * along));
  if (from.shape == SegmentShape::smooth) {
    y += width * along * (1 - along) *
         ((1 - along) * smooth_slope(points, next - 1) - along * smooth_slope(points, next));
  }
  return static_cast<float>(y);
}

const CurveAxis& axis_of(CurveInput input) {
  constexpr Span any{-1e6, 1e6};
  static constexpr std::array<CurveAxis, curve_input_names.names.size()> axes{{
      {"Distance", "m", "The straight-line distance from the source to the listener", 1, {0, 50}, any},
      {"Occlusion", "dB", "The loss of total energy, compared with free field", 1, {0, 40}, any},
      {"Obstruction", "dB", "The direct sound's attenuation in addition to the occlusion", 1, {0, 40}, any},
      {"Wetness", "dB", "The reflected energy relative to the initial energy", 1, {-20, 40}, any},
      {"Decay", "s", "The baked late decay time", 2, {0, 6}, any},
      {"Outdoorness", "", "From 0 in a sealed room to 1 in the open", 2, {0, 1}, any},
      {"Diversion",
       "",
       "How much longer the path through the air is than the straight line: 1 means twice as long",
       2,
       {0, 2},
       any},
  }};
  return axes.at(static_cast<size_t>(input));
}

const CurveAxis& axis_of(CurveOutput output) {
  constexpr Span gains{-1000, 120};
  static constexpr std::array<CurveAxis, curve_output_names.names.size()> axes{{
      {"Gain", "dB", "Adds gain to both the dry and the wet level", 1, {-40, 12}, gains},
      {"Dry", "dB", "Adds gain to the dry (direct) level", 1, {-40, 12}, gains},
      {"Wet", "dB", "Adds gain to the wet (reverb) level", 1, {-40, 12}, gains},
      {"Decay", "s", "Replaces the baked late decay time", 2, {0, 6}, {0, 100}},
      {"Early decay", "s", "Replaces the baked early decay time", 2, {0, 6}, {0, 100}},
      {"Pre-delay", "s", "Replaces the baked pre-delay", 3, {0, 0.2F}, {0, 1}},
      {"Low-pass", "Hz", "Sets a cutoff; only the lowest low-pass cutoff applies", 0, {100, 20'000}, {10, 24'000}},
      {"High-pass", "Hz", "Sets a cutoff; only the highest high-pass cutoff applies", 0, {20, 5000}, {0, 24'000}},
      {"Spread", "", "From 0 (a point) to 1 (all around); the largest value applies", 2, {0, 1}, {0, 1}},
      {"Focus", "", "Narrows each channel of a spread sound; the largest value applies", 2, {0, 1}, {0, 1}},
      {"Pitch", "st", "Shifts the pitch in semitones; the shifts of several curves add", 1, {-12, 12}, {-48, 48}},
      {"Echo send", "dB", "The send level to the wall echoes, relative to the dry level", 1, {-40, 12}, gains},
      {"Decay tilt", "", "Replaces the high band's decay time divided by the low band's", 2, {0.1F, 2}, {0.1F, 10}},
      {"Transmission loss", "dB", "Replaces the loss of the sound that passes through walls", 1, {0, 60}, {0, 120}},
      {"Reverb focus",
       "",
       "Replaces how directional the reverb is, from 0 (all round) to 1 (one point)",
       2,
       {0, 1},
       {0, 1}},
      {"Late echo",
       "dB",
       "Replaces the level of the echo from a distant wall, relative to the sound at 1 m",
       1,
       {-70, -10},
       {-120, 0}},
  }};
  return axes.at(static_cast<size_t>(output));
}

}  // namespace earshot
