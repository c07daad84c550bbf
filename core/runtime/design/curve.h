#pragma once

#include <cstdint>
#include <vector>
#include "core/base/names.h"
#include "core/base/stored.h"

namespace earshot {

enum class CurveInput : uint8_t { distance, occlusion, obstruction, wetness, decay, outdoorness, diversion };
inline constexpr Names<CurveInput, 7> curve_input_names{
    {"distance", "occlusion", "obstruction", "wetness", "decay", "outdoorness", "diversion"}};

enum class CurveOutput : uint8_t {
  gain_db,
  dry_db,
  wet_db,
  decay_s,
  early_decay_s,
  predelay_s,
  lowpass_hz,
  highpass_hz,
  spread,
  focus,
  pitch,
  echo_db,
  decay_tilt,
  transmission_loss_db,
  reverb_focus,
  late_echo_db
};
inline constexpr Names<CurveOutput, 16> curve_output_names{
    {"gain_db", "dry_db", "wet_db", "decay_s", "early_decay_s", "predelay_s", "lowpass_hz", "highpass_hz", "spread",
     "focus", "pitch", "echo_db", "decay_tilt", "transmission_loss_db", "reverb_focus", "late_echo_db"}};

enum class SegmentShape : uint8_t {
  linear,
  step,  ///< Holds the value of the segment's first point until the next point.
  s_curve,
  smooth,  ///< A cubic that takes its slopes from the segments on either side.
};
inline constexpr Names<SegmentShape, 4> segment_shape_names{{"linear", "step", "s_curve", "smooth"}};

struct CurvePoint {
  float x = 0;
  float y = 0;
  SegmentShape shape = SegmentShape::linear;  ///< The shape of the segment that starts at this point.

  bool operator==(const CurvePoint&) const = default;
};

/// Evaluates a curve at `x`. The value always lies between those of the two points around `x`, and is constant beyond
/// the first and last point. `points` must not be empty, and must be sorted by rising x.
float value_at(const std::vector<CurvePoint>& points, float x);

/// A designer's mapping from one acoustic input to one mix parameter.
struct Curve {
  CurveInput input = CurveInput::distance;
  CurveOutput output = CurveOutput::gain_db;
  std::vector<CurvePoint> points;  ///< At least one point, sorted by rising x.
  bool off = false;                ///< If set, the curve has no effect, but still replaces an inherited curve.
  UnknownKeys unknown;

  [[nodiscard]] float at(float x) const { return value_at(points, x); }
  [[nodiscard]] bool maps_same_as(const Curve& other) const { return input == other.input && output == other.output; }
  bool operator==(const Curve&) const = default;
};

struct Span {
  float low = 0;
  float high = 1;
};

/// The label, tooltip and ranges of one axis of a curve.
struct CurveAxis {
  std::string_view title;
  std::string_view unit;
  std::string_view meaning;
  int decimals = 1;
  Span usual;    ///< The smallest range that a plot shows.
  Span allowed;  ///< The range in which the curve's points must lie.
};

const CurveAxis& axis_of(CurveInput input);
const CurveAxis& axis_of(CurveOutput output);

struct CurveAxes {
  const CurveAxis* across = nullptr;
  const CurveAxis* up = nullptr;

  bool operator==(const CurveAxes&) const = default;
};
inline CurveAxes axes_of(const Curve& curve) {
  return {&axis_of(curve.input), &axis_of(curve.output)};
}

}  // namespace earshot
