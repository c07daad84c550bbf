#pragma once

#include "core/maps/color_scale.h"
#include "core/runtime/acoustics.h"

namespace earshot {

/// What a heatmap can show.
enum class Field : uint8_t {
  initial,
  reflected,
  total,
  wetness,
  obstruction,
  early_decay,
  late_decay,
  delay,
  direction,
  muffling,
  predelay,
  outdoorness,
  coverage,
};

inline constexpr Names<Field, 13> field_names{{"initial", "reflected", "total", "wetness", "obstruction", "early-decay",
                                               "late-decay", "delay", "direction", "muffling", "predelay",
                                               "outdoorness", "coverage"}};

struct FieldInfo {
  std::string_view title;
  std::string_view unit;
  std::string_view meaning;
  int decimals;
  ColorScale scale;
};

const FieldInfo& info_of(Field field);

/// Outdoorness and coverage belong to a place; the others to a source and a listener.
inline bool is_of_a_pair(Field field) {
  return field < Field::outdoorness;
}

/// In the field's unit. Direction is a yaw: 0 is -Z, and positive is to the left.
float value_of(Field field, const Answer& answer);

/// With its unit.
std::string format_value(Field field, float value);

}  // namespace earshot
