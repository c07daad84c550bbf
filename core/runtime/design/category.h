#pragma once

#include <map>
#include <optional>
#include <string>
#include "core/runtime/design/curve.h"
#include "core/runtime/design/mix.h"

namespace earshot {

inline constexpr std::string_view default_category = "default";
inline constexpr std::string_view physical_category = "physical";

/// How a sound is played when the bake has no answer for it.
enum class Fallback : uint8_t {
  silent,
  in_sight,       ///< A source in plain sight plays as in free field. A hidden source is silent.
  through_walls,  ///< Like in_sight, but no source is more occluded than by the category's fallback occlusion.
  by_path,        ///< The sound gets quieter and duller the more its path through the air exceeds the straight line.
};
inline constexpr Names<Fallback, 4> fallback_names{{"silent", "in_sight", "through_walls", "by_path"}};

/// The cases in which the bake has no answer. A category chooses a Fallback for each.
enum class Gap : uint8_t { unreachable, no_probe, not_baked };
inline constexpr Names<Gap, 3> gap_names{{"unreachable", "no_probe", "not_baked"}};

/// The numeric settings of a category. info_of() describes each.
enum class Setting : uint8_t {
  loss_range_db,
  max_dry_boost_db,
  send_range_db,
  muffling,
  wall_loss_db,
  decay_tilt_scale,
  transmission_db,
  reverb_focus_scale,
  late_echo_gain_db,
  max_distance_m
};
inline constexpr Names<Setting, 10> setting_names{{"loss_range_db", "max_dry_boost_db", "send_range_db", "muffling",
                                                   "wall_loss_db", "decay_tilt_scale", "transmission_db",
                                                   "reverb_focus_scale", "late_echo_gain_db", "max_distance_m"}};

template <typename Value>
using BySetting = ByEnum<Setting, Value, setting_names.names.size()>;

/// The label, tooltip, range and defaults of a Setting.
struct SettingInfo {
  std::string_view title;
  std::string_view unit;
  std::string_view meaning;
  Span allowed;
  /// The default for categories that do not inherit from `default`, which leaves the physics unchanged.
  float physical = 0;
  /// The default for the `default` category and the categories that inherit from it.
  float shipped = 0;
};

const SettingInfo& info_of(Setting setting);

/// The tuning of one kind of sound. Values that are not set are inherited, or else follow the physics.
struct Category {
  std::string inherits;
  std::vector<Curve> curves;
  BySetting<std::optional<float>> settings;
  ByEnum<Gap, std::optional<Fallback>, 3> fallbacks;
  std::optional<EchoKind> echo;  ///< The wall echo instance that the category's echo_db curves send to.
  UnknownKeys unknown;

  bool operator==(const Category&) const = default;
};
using Categories = std::map<std::string, Category>;

/// A category with its inherited settings and curves resolved.
struct FullCategory {
  /// A curve, and the name of the category that defines it.
  struct OwnedCurve {
    Curve curve;
    std::string owner;
    size_t number = 0;  ///< The curve's index in the owner's Category::curves.
  };

  std::vector<std::string> lineage;  ///< The category's own name, then its parent's, and so on.
  std::vector<OwnedCurve> curves;    ///< Own and inherited curves, sorted by input and then by output.
  BySetting<float> settings;
  ByEnum<Gap, Fallback, 3> fallbacks;
  EchoKind echo = EchoKind::loud;
  /// Whether muffling applies to a wave bake too. Its loss of highs is an estimate, which a category has to ask for by
  /// setting `muffling` or by inheriting from `default`.
  bool estimates_muffling = false;

  [[nodiscard]] const std::string& name() const { return lineage.front(); }
  [[nodiscard]] bool sends_echoes() const;
  /// Returns whether `names` contains this category or one of its ancestors. An empty list matches every category.
  [[nodiscard]] bool is_among(const std::vector<std::string>& names) const {
    return names.empty() || std::ranges::find_first_of(lineage, names) != lineage.end();
  }
};

/// Returns the gain with which a sound fades out over the last fifth of a category's maximum distance. A maximum of 0
/// means that there is none.
float range_gain_db(float distance_m, float max_distance_m);

/// Resolves the inheritance of the named category. If the chain of ancestors includes `default`, settings that no
/// category in the chain sets take their shipped values. The chain stops where it would form a loop.
FullCategory full_category(const Categories& categories, const std::string& name);

}  // namespace earshot
