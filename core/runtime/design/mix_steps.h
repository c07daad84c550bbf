#pragma once

#include "core/runtime/design/design.h"
#include "core/runtime/design/trait.h"

namespace earshot {

/// Builds a Mix step by step, from the physics to the final values. Call the steps in the order of their declarations.
class MixSteps {
 public:
  MixSteps(const Answer& answer, DesignTrace* trace);

  /// Applies the category's fallback if the bake has no answer.
  void fall_back(const FullCategory& category);
  /// Applies the attenuation and the filtering of the doors between the source and the listener.
  void pass_doors(const FullCategory& category);
  /// If the category falls back to `through_walls`, raises the sound by air to the level of that fallback.
  void raise_to_floor(const FullCategory& category);
  /// Applies the volumes' occlusion and outdoorness, to the mix and to the inputs of the curves.
  void override_inputs(float more_occlusion_db, float outdoorness);
  void apply_settings(const FullCategory& category);
  void apply_curves(const FullCategory& category);
  void scale_traits(const FullCategory& category);
  /// Applies the sound's own gain, filters and facing, and then the category's send range and maximum distance.
  void add_source(const Emission& emission, const FullCategory& category);

  /// The steps above use these three functions, and so do the volumes.
  void add_to_direct(float gain_db);
  void set_trait(Trait trait, Affine change);
  void scale_trait(Trait trait, float scale);

  /// Returns the mix in progress, whose values are not clamped yet.
  Mix& mix() { return mix_; }
  /// Returns the mix with its values clamped to their limits. A level that the physics left silent stays silent,
  /// whatever gain was added to it.
  [[nodiscard]] Mix result() const;

  /// Appends the current result to the trace, if there is a trace.
  void record_step(DesignTrace::Kind kind, size_t number = 0) const {
    if (trace_ != nullptr) trace_->steps.push_back({kind, number, result()});
  }

 private:
  void start_from_answer();
  /// Adds gain to every path that the sound takes.
  void add_to_all(float gain_db);
  /// Updates the curves' inputs after the direct sound has become louder. The obstruction is lowered first.
  void lower_direct_loss(float by_db);
  void compress_losses(float range_db);
  void muffle(const FullCategory& category);
  /// `share_of_mean` is 1 for the first curve with an output, 1/2 for the second, and so on. The curves that replace a
  /// value are thereby averaged.
  void apply_curve(const Curve& curve, float share_of_mean);
  void record_step(Setting setting) const { record_step(DesignTrace::Kind::setting, static_cast<size_t>(setting)); }

  Answer answer_;
  std::optional<Gap> gap_;
  DesignTrace* trace_;
  CurveInputs inputs_;
  Mix mix_;
  /// The levels before any curve or gain, which are those that a trait's value replaces. The first two are relative to
  /// free field.
  float airborne_db_ = silence_db;
  float transmitted_db_ = silence_db;
  float late_echo_db_ = silence_db;
  Tone door_tone_;  ///< The part of the dry sound's tone that is due to doors, which muffling does not scale.
  /// The echo send relative to the dry level. Unset, so that nothing is sent, unless a curve sets it.
  std::optional<float> echo_over_dry_db_;
};

/// Returns the dry level that a category gives to a sound at this distance in free field.
float free_field_level_db(const FullCategory& category, float distance_m);

}  // namespace earshot
