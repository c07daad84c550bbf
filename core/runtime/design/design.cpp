#include "core/runtime/design/design.h"

#include <fmt/format.h>
#include <algorithm>
#include "core/base/text.h"
#include "core/runtime/design/mix_steps.h"

namespace earshot {

/// The combined effect of the volumes that apply to a sound. Each value is blended independently of the others.
struct Design::Overrides {
  void blend_in(const Volume& volume, std::optional<size_t> reverb_set, float weight) {
    if (volume.decay_s) {
      decay.blend_to({0, *volume.decay_s * volume.decay_scale.value_or(1)}, weight);
    } else if (volume.decay_scale) {
      decay.blend_to({*volume.decay_scale, 0}, weight);
    }
    if (volume.outdoorness) outdoorness.blend_to({0, *volume.outdoorness}, weight);
    wet_db += weight * (volume.wet_db.value_or(wet_db) - wet_db);
    dry_db += weight * (volume.dry_db.value_or(dry_db) - dry_db);
    occlusion_db += weight * (volume.occlusion_db.value_or(occlusion_db) - occlusion_db);
    const ByTrait<std::optional<float>> values{
        {volume.decay_tilt, volume.transmission_loss_db, volume.reverb_focus, volume.late_echo_db}};
    const ByTrait<std::optional<float>> scales{
        {volume.decay_tilt_scale, volume.transmission_db, volume.reverb_focus_scale, volume.late_echo_gain_db}};
    for (const Trait trait : trait_names.all()) {
      if (const std::optional<float> value = values[trait]) trait_values[trait].blend_to({0, *value}, weight);
      trait_scales[trait] += weight * (scales[trait].value_or(trait_scales[trait]) - trait_scales[trait]);
    }
    if (reverb_set) {
      for (float& share : set_shares) share *= 1 - weight;
      set_shares[*reverb_set] += weight;
    }
  }

  Affine decay;
  Affine outdoorness;
  float wet_db = 0;
  float dry_db = 0;
  float occlusion_db = 0;
  std::array<float, max_reverb_sets> set_shares{1};
  ByTrait<Affine> trait_values;
  ByTrait<float> trait_scales = neutral_trait_scales;
};

CurveInputs curve_inputs_of(const Answer& answer) {
  return {{answer.straight_m, answer.occlusion_db(), answer.obstruction_db(), answer.wetness_db(),
           answer.acoustics.late_decay_s, answer.acoustics.outdoorness, answer.diversion()}};
}

void Emission::apply_cone(Vec3 axis, float inner_deg, float outer_deg, float outer_db, float outer_lowpass_hz) {
  const float cosine = std::clamp(glm::dot(axis, unit_or(listener - source, axis)), -1.0F, 1.0F);
  const float outside =
      std::clamp((2 * glm::degrees(std::acos(cosine)) - inner_deg) / std::max(outer_deg - inner_deg, 1.0F), 0.0F, 1.0F);
  facing_db = outside * outer_db;
  facing_lowpass_hz = open_lowpass_hz * std::pow(outer_lowpass_hz / open_lowpass_hz, outside);
}

Design::Design(const DesignData& data, const std::shared_ptr<const RoomMap>& rooms)
    : states_(data.states),
      reverb_sets_{data.reverb_set},
      index_(data.volumes, rooms),
      doors_(data.doors),
      echoes_(data.echoes) {
  categories_ = {full_category(data.categories, std::string(default_category)),
                 full_category({}, std::string(physical_category))};
  for (const auto& [name, category] : data.categories) {
    if (name != default_category && name != physical_category) {
      categories_.push_back(full_category(data.categories, name));
    }
  }
  for (const Volume& volume : volumes()) {
    if (!volume.state.empty()) states_.try_emplace(volume.state);
  }
  for (const Door& door : doors_) {
    if (!door.state.empty()) states_.try_emplace(door.state);
  }
  door_states_.resize(doors_.size());
  std::ranges::transform(doors_, door_states_.begin(), [&](const Door& door) { return find_state(door.state); });
  links_.reserve(volumes().size());
  for (const Volume& volume : volumes()) links_.push_back(link(volume));
  std::vector<ReverbSet> sets(reverb_sets_.size());
  std::ranges::transform(reverb_sets_, sets.begin(),
                         [&](const auto& name) { return reverb_set_named(data.reverb_sets, name); });
  reverb_ = ReverbRouting(std::move(sets));
}

Design::Links Design::link(const Volume& volume) {
  Links links;
  for (size_t number = 0; number < categories_.size() && !volume.categories.empty(); ++number) {
    links.categories.push_back(categories_[number].is_among(volume.categories));
  }
  links.state = find_state(volume.state);
  const size_t set = std::ranges::find(reverb_sets_, volume.reverb_set) - reverb_sets_.begin();
  if (!volume.reverb_set.empty() && set < max_reverb_sets) {
    if (set == reverb_sets_.size()) reverb_sets_.push_back(volume.reverb_set);
    links.reverb_set = set;
  }
  return links;
}

std::optional<size_t> Design::find_category(std::string_view name) const {
  const auto found = std::ranges::find(categories_, name.empty() ? default_category : name, &FullCategory::name);
  return found != categories_.end() ? std::optional<size_t>(found - categories_.begin()) : std::nullopt;
}

std::optional<size_t> Design::find_state(const std::string& name) const {
  const auto found = name.empty() ? states_.end() : states_.find(name);
  return found != states_.end() ? std::optional<size_t>(std::distance(states_.begin(), found)) : std::nullopt;
}

std::string Design::name_of(const ReverbBus& bus) const {
  constexpr Names<ReverbPart, 3> endings{{"", "_early", "_late"}};
  return fmt::format("Earshot_{}_{}_{}{}", to_identifier(reverb_sets_.at(bus.set)),
                     reverb_row_names[bus.outdoor ? 1 : 0], bus.place + 1, endings.of(bus.part));
}

float Design::door_openness(size_t door, float open, std::span<const float> state_levels) const {
  const std::optional<size_t> state = door_states_.at(door);
  return state && *state < state_levels.size() ? std::lerp(open, doors_[door].open_in_state, state_levels[*state])
                                               : open;
}

Design::Overrides Design::overrides_for(const Emission& emission, std::span<const float> state_levels,
                                        DesignTrace* trace) const {
  Overrides overrides;
  index_.for_each_near(emission.listener, emission.source, [&](size_t number) {
    const float by_place = index_.weight_of(number, emission.listener, emission.source);
    const Links& links = links_[number];
    if (by_place == 0 || (!links.categories.empty() && !links.categories[emission.category])) return;
    const Volume& volume = volumes()[number];
    float by_state = 1;
    if (links.state) {
      const float level = *links.state < state_levels.size() ? state_levels[*links.state] : 0;
      by_state = volume.while_off ? 1 - level : level;
    }
    overrides.blend_in(volume, links.reverb_set, by_place * by_state);
    if (trace != nullptr) trace->volumes.push_back({number, by_place, by_state});
  });
  return overrides;
}

Mix Design::mix(const Answer& answer, const Emission& emission, std::span<const float> state_levels,
                DesignTrace* trace) const {
  using Kind = DesignTrace::Kind;
  const FullCategory& category = categories_.at(emission.category);
  MixSteps steps(answer, trace);
  steps.fall_back(category);
  steps.pass_doors(category);
  steps.raise_to_floor(category);

  const Overrides overrides = overrides_for(emission, state_levels, trace);
  steps.override_inputs(overrides.occlusion_db, overrides.outdoorness.of(answer.acoustics.outdoorness));
  steps.apply_settings(category);
  steps.apply_curves(category);
  steps.scale_traits(category);

  Mix& mix = steps.mix();
  mix.decay_s = overrides.decay.of(mix.decay_s);
  mix.early_decay_s = overrides.decay.of(mix.early_decay_s);
  steps.add_to_direct(overrides.dry_db);
  mix.wet_db += overrides.wet_db;
  mix.set_shares = overrides.set_shares;
  for (const Trait trait : trait_names.all()) {
    steps.set_trait(trait, overrides.trait_values[trait]);
    steps.scale_trait(trait, overrides.trait_scales[trait]);
  }
  steps.record_step(Kind::volume_outputs);

  steps.add_source(emission, category);
  return steps.result();
}

}  // namespace earshot
