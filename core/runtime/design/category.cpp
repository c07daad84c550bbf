#include "core/runtime/design/category.h"

#include <algorithm>

namespace earshot {

const SettingInfo& info_of(Setting setting) {
  static constexpr std::array<SettingInfo, setting_names.names.size()> settings{{
      {"Maximum occlusion",
       "dB",
       "Occlusion and obstruction are compressed so that a loss of 100 dB becomes this value. At 0, walls are ignored",
       {0, 100},
       100,
       25},
      {"Maximum dry boost", "dB", "Nearby walls can boost the dry sound by at most this much", {0, 60}, 60, 3},
      {"Send range",
       "dB",
       "The reverb send follows the source's gain only within this range. At 300, it follows any gain",
       {0, 300},
       300,
       35},
      {"Muffling", "", "The dry sound loses this share of the highs that it loses in the bake", {0, 1}, 1, 1},
      {"Fallback occlusion",
       "dB",
       "With the fallback Through walls, no source is occluded by more than this",
       {0, 100},
       0,
       0},
      {"Decay tilt scale",
       "",
       "Scales how much the decay time differs between the bands. At 0, all bands decay alike",
       {0, 4},
       1,
       1},
      {"Transmission", "dB", "Adds gain to the sound that passes through walls", {-120, 60}, 0, 0},
      {"Reverb focus scale", "", "Scales how directional the reverb is. At 0, it comes from all round", {0, 4}, 1, 1},
      {"Late echo gain", "dB", "Adds gain to the echo from a distant wall", {-120, 60}, 0, 0},
      {"Maximum distance",
       "m",
       "The sound fades out over the last fifth of this distance. At 0, there is no maximum",
       {0, 100'000},
       0,
       0},
  }};
  return settings.at(static_cast<size_t>(setting));
}

namespace {

/// Overrides the inherited values in `full` with the values and curves that `category` sets itself.
void override_inherited(FullCategory& full, const Category& category, const std::string& name) {
  for (const Setting setting : setting_names.all()) {
    full.settings[setting] = category.settings[setting].value_or(full.settings[setting]);
  }
  for (const Gap gap : gap_names.all()) full.fallbacks[gap] = category.fallbacks[gap].value_or(full.fallbacks[gap]);
  full.estimates_muffling |= category.settings[Setting::muffling].has_value();
  full.echo = category.echo.value_or(full.echo);
  std::erase_if(full.curves, [&](const FullCategory::OwnedCurve& inherited) {
    return std::ranges::any_of(category.curves, [&](const Curve& own) { return own.maps_same_as(inherited.curve); });
  });
  for (size_t number = 0; number < category.curves.size(); ++number) {
    full.curves.push_back({category.curves[number], name, number});
  }
}

}  // namespace

bool FullCategory::sends_echoes() const {
  return std::ranges::any_of(
      curves, [](const OwnedCurve& owned) { return owned.curve.output == CurveOutput::echo_db && !owned.curve.off; });
}

float range_gain_db(float distance_m, float max_distance_m) {
  if (max_distance_m <= 0) return 0;
  const float gain = std::min(5 * (1 - distance_m / max_distance_m), 1.0F);
  return gain > 0 ? 20 * std::log10(gain) : -infinity;
}

FullCategory full_category(const Categories& categories, const std::string& name) {
  FullCategory full{.lineage = {name}, .fallbacks = {{Fallback::silent, Fallback::by_path, Fallback::by_path}}};
  for (auto found = categories.find(name); found != categories.end(); found = categories.find(full.lineage.back())) {
    const std::string& parent = found->second.inherits;
    if (parent.empty() || std::ranges::count(full.lineage, parent) > 0) break;
    full.lineage.push_back(parent);
  }
  const bool is_shipped = std::ranges::count(full.lineage, default_category) > 0;
  full.estimates_muffling = is_shipped;
  for (const Setting setting : setting_names.all()) {
    full.settings[setting] = is_shipped ? info_of(setting).shipped : info_of(setting).physical;
  }
  for (size_t ancestor = full.lineage.size(); ancestor-- > 0;) {
    if (const auto found = categories.find(full.lineage[ancestor]); found != categories.end()) {
      override_inherited(full, found->second, found->first);
    }
  }
  std::ranges::stable_sort(full.curves, {},
                           [](const auto& owned) { return std::pair(owned.curve.input, owned.curve.output); });
  return full;
}

}  // namespace earshot
