#include "core/runtime/design/mix_steps.h"

#include "core/runtime/design/mix_blend.h"

#include <algorithm>

namespace earshot {
namespace {

/// The attenuation of Fallback::by_path once the path is twice as long as the straight line.
constexpr float diverted_loss_db = 60;

/// Compresses a loss so that small losses are nearly unchanged and 100 dB becomes `range_db`.
float compressed_loss_db(float loss_db, float range_db) {
  return range_db > 0 ? loss_db * range_db / (range_db + loss_db * (1 - range_db / 100)) : 0;
}

/// Returns the gain that compression gives to a loss.
float lift_db(float loss_db, float range_db) {
  return loss_db - compressed_loss_db(loss_db, range_db);
}

std::optional<Gap> gap_in(const Answer& answer) {
  if (answer.status == Status::no_probe) return Gap::no_probe;
  if (answer.status == Status::not_baked) return Gap::not_baked;
  const bool is_silent = std::max(answer.acoustics.initial_db, answer.acoustics.reflected_db) <= silence_db;
  return is_silent || answer.status == Status::unreachable ? std::optional(Gap::unreachable) : std::nullopt;
}

}  // namespace

MixSteps::MixSteps(const Answer& answer, DesignTrace* trace) : answer_(answer), gap_(gap_in(answer)), trace_(trace) {
  start_from_answer();
  record_step(DesignTrace::Kind::physics);
}

void MixSteps::start_from_answer() {
  inputs_ = curve_inputs_of(answer_);
  mix_ = physical_mix(answer_);
  airborne_db_ = answer_.acoustics.initial_db;
  transmitted_db_ = answer_.acoustics.through_db[Band::mid];
  late_echo_db_ = mix_.late_echo_db;
  // The dry levels are not clamped to silence_db yet, because compressing the loss may make them audible again.
  mix_.dry_db = airborne_db_ - distance_loss_db(answer_.straight_m);
  mix_.through_db = transmitted_db_ - distance_loss_db(answer_.straight_m);
}

void MixSteps::add_to_direct(float gain_db) {
  mix_.dry_db += gain_db;
  mix_.through_db += gain_db;
}

void MixSteps::add_to_all(float gain_db) {
  add_to_direct(gain_db);
  mix_.wet_db += gain_db;
  mix_.late_echo_db += gain_db;
}

void MixSteps::lower_direct_loss(float by_db) {
  if (by_db <= 0) return;
  const float obstruction_db = inputs_[CurveInput::obstruction] - by_db;
  inputs_[CurveInput::obstruction] = std::max(obstruction_db, 0.0F);
  inputs_[CurveInput::occlusion] = std::max(inputs_[CurveInput::occlusion] + std::min(obstruction_db, 0.0F), 0.0F);
}

void MixSteps::fall_back(const FullCategory& category) {
  if (!gap_) return;
  const Gap gap = *gap_;
  const Fallback fallback = category.fallbacks[gap];
  float& initial_db = answer_.acoustics.initial_db;
  if (fallback == Fallback::silent) initial_db = silence_db;
  if (fallback == Fallback::silent && gap != Gap::unreachable) answer_.acoustics.through_db = Acoustics().through_db;
  if (fallback == Fallback::through_walls && initial_db <= silence_db) {
    initial_db = -category.settings[Setting::wall_loss_db];
  }
  if (fallback == Fallback::by_path && answer_.found_path_m) {
    answer_.acoustics.hidden = std::min(answer_.diversion(), 1.0F);
    initial_db = -diverted_loss_db * answer_.acoustics.hidden;
  }
  start_from_answer();
  mix_.dry_tone = {};
  record_step(DesignTrace::Kind::fallback, static_cast<size_t>(gap));
}

void MixSteps::pass_doors(const FullCategory& category) {
  const DoorEffect& doors = answer_.doors;
  if (doors.loss_db == 0 && doors.lowpass_hz >= open_lowpass_hz) return;
  inputs_[CurveInput::occlusion] += doors.loss_db;
  mix_.wet_db -= doors.loss_db;
  mix_.late_echo_db -= doors.loss_db;
  late_echo_db_ -= doors.loss_db;
  mix_.dry_db -= doors.loss_db;
  airborne_db_ -= doors.loss_db;
  // The sound through walls passes no door, so the direct sound as a whole loses less than the doors' loss.
  if (transmitted_db_ > silence_db)
    lower_direct_loss(sum_db(airborne_db_, transmitted_db_) - (answer_.direct_db() - doors.loss_db));
  // A category that ignores walls ignores doors.
  if (category.settings[Setting::loss_range_db] > 0) {
    mix_.lowpass_hz = mix_.wet_lowpass_hz = doors.lowpass_hz;
    mix_.dry_tone_hz = mix_.wet_tone_hz = cutoff_for(doors.tone);
    door_tone_ = doors.tone;
    for (Tone* tone : {&mix_.dry_tone, &mix_.wet_tone, &mix_.late_echo_tone}) {
      for (const Band band : band_names.all()) (*tone)[band] += doors.tone[band];
    }
  }
  record_step(DesignTrace::Kind::doors, doors.door);
}

void MixSteps::raise_to_floor(const FullCategory& category) {
  if (category.fallbacks[gap_.value_or(Gap::unreachable)] != Fallback::through_walls) return;
  const float floor_db = -category.settings[Setting::wall_loss_db];
  const float raised_db = std::max(airborne_db_, floor_db);
  for (const Band band : band_names.all()) {
    float& gain_db = mix_.dry_tone[band];
    gain_db = std::max(airborne_db_ + gain_db, floor_db) - raised_db;
    door_tone_[band] = std::clamp(door_tone_[band], std::min(gain_db, 0.0F), std::max(gain_db, 0.0F));
  }
  lower_direct_loss(sum_db(raised_db, transmitted_db_) - sum_db(airborne_db_, transmitted_db_));
  mix_.dry_db += raised_db - airborne_db_;
  airborne_db_ = raised_db;
  answer_.acoustics.initial_db = std::max(answer_.acoustics.initial_db, floor_db);
  record_step(Setting::wall_loss_db);
}

void MixSteps::override_inputs(float more_occlusion_db, float outdoorness) {
  const float change_db = std::max(more_occlusion_db, -inputs_[CurveInput::occlusion]);
  inputs_[CurveInput::occlusion] += change_db;
  add_to_all(-change_db);
  mix_.outdoorness = inputs_[CurveInput::outdoorness] = outdoorness;
  if (trace_ != nullptr) trace_->inputs = inputs_;
  record_step(DesignTrace::Kind::volume_inputs);
}

void MixSteps::compress_losses(float range_db) {
  const float wet_loss_db = inputs_[CurveInput::occlusion];
  const float dry_loss_db = wet_loss_db + inputs_[CurveInput::obstruction];
  const float dry_lift_db = lift_db(dry_loss_db, range_db);
  const float wet_lift_db = lift_db(wet_loss_db, range_db);
  add_to_direct(dry_lift_db);
  transmitted_db_ += transmitted_db_ > silence_db ? dry_lift_db : 0;
  mix_.wet_db += wet_lift_db;
  mix_.late_echo_db += wet_lift_db;
  late_echo_db_ += wet_lift_db;
  // The low band has lost less, so it is lifted less. Otherwise it could end up louder than in free field.
  const auto lift_lows = [&](Tone& tone, float loss_db) {
    float& lows_db = tone[Band::low];
    if (lows_db > 0) lows_db += lift_db(std::max(loss_db - lows_db, 0.0F), range_db) - lift_db(loss_db, range_db);
  };
  lift_lows(mix_.dry_tone, dry_loss_db);
  lift_lows(mix_.through_tone, dry_loss_db);
  lift_lows(mix_.wet_tone, wet_loss_db);
}

void MixSteps::muffle(const FullCategory& category) {
  const Acoustics& acoustics = answer_.acoustics;
  const float share = category.settings[Setting::muffling];
  Tone by_air;
  for (const Band band : band_names.all()) {
    by_air[band] = mix_.dry_tone[band] - door_tone_[band];
    mix_.dry_tone[band] -= (1 - share) * by_air[band];
    mix_.through_tone[band] *= share;
  }
  if (share <= 0 || acoustics.hidden <= 0) return;
  const auto partly = [&](float cutoff_hz, float weight) {
    return open_lowpass_hz * std::pow(cutoff_hz / open_lowpass_hz, weight * share * acoustics.hidden);
  };
  if (acoustics.banded > 0) mix_.dry_tone_hz = std::min(mix_.dry_tone_hz, partly(cutoff_for(by_air), 1));
  if (acoustics.banded < 1 && category.estimates_muffling)
    mix_.lowpass_hz = std::min(mix_.lowpass_hz, partly(extrapolated_muffling_hz(acoustics), 1 - acoustics.banded));
}

void MixSteps::apply_settings(const FullCategory& category) {
  if (const float range_db = category.settings[Setting::loss_range_db]; range_db < 100) compress_losses(range_db);
  record_step(Setting::loss_range_db);

  mix_.dry_db -= std::max(answer_.acoustics.initial_db - category.settings[Setting::max_dry_boost_db], 0.0F);
  record_step(Setting::max_dry_boost_db);

  muffle(category);
  record_step(Setting::muffling);
}

void MixSteps::set_trait(Trait trait, Affine change) {
  if (change.kept == 1) return;
  switch (trait) {
    case Trait::decay_tilt: {
      // The value is shared equally between the low and the high band, so that the mid band keeps its decay time.
      const float weight = 1 - change.kept;
      const float added_ratio = std::pow(change.added / weight, weight / 2);
      for (BandValues* ratios : {&mix_.decay_ratios, &mix_.early_decay_ratios}) {
        (*ratios)[Band::low] = std::pow((*ratios)[Band::low], change.kept) / added_ratio;
        (*ratios)[Band::high] = std::pow((*ratios)[Band::high], change.kept) * added_ratio;
      }
      break;
    }
    case Trait::transmission:
      if (transmitted_db_ > silence_db) scale_trait(trait, -change.of(-transmitted_db_) - transmitted_db_);
      break;
    case Trait::reverb_focus: {
      // A reverb that has little direction of its own takes that of the dry sound.
      const Vec3 arrival = answer_.acoustics.direction;
      const Vec3 toward = unit_or(answer_.acoustics.reverb_direction() + 0.2F * arrival, arrival);
      mix_.reverb_direction = change.kept * mix_.reverb_direction + change.added * toward;
      break;
    }
    case Trait::late_echo:
      scale_trait(trait, change.of(late_echo_db_) - late_echo_db_);
      break;
  }
}

void MixSteps::scale_trait(Trait trait, float scale) {
  if (scale == neutral_trait_scales[trait]) return;
  switch (trait) {
    case Trait::decay_tilt:
      for (BandValues* ratios : {&mix_.decay_ratios, &mix_.early_decay_ratios}) {
        for (float& ratio : ratios->values) ratio = std::pow(ratio, scale);
      }
      break;
    case Trait::transmission:
      if (answer_.acoustics.through_db[Band::mid] > silence_db) transmitted_db_ += scale;
      mix_.through_db += scale;
      mix_.wet_db += answer_.acoustics.sealed * scale;
      break;
    case Trait::reverb_focus:
      mix_.reverb_direction *= scale / std::max(scale * glm::length(mix_.reverb_direction), 1.0F);
      break;
    case Trait::late_echo:
      late_echo_db_ += scale;
      mix_.late_echo_db += scale;
      break;
  }
}

void MixSteps::apply_curve(const Curve& curve, float share_of_mean) {
  const float value = curve.at(inputs_[curve.input]);
  const Affine replacement{1 - share_of_mean, share_of_mean * value};
  switch (curve.output) {
    case CurveOutput::gain_db:
      add_to_all(value);
      break;
    case CurveOutput::dry_db:
      add_to_direct(value);
      break;
    case CurveOutput::wet_db:
      mix_.wet_db += value;
      break;
    case CurveOutput::decay_s:
      mix_.decay_s = replacement.of(mix_.decay_s);
      break;
    case CurveOutput::early_decay_s:
      mix_.early_decay_s = replacement.of(mix_.early_decay_s);
      break;
    case CurveOutput::predelay_s:
      mix_.predelay_s = replacement.of(mix_.predelay_s);
      break;
    case CurveOutput::lowpass_hz:
      mix_.lowpass_hz = std::min(mix_.lowpass_hz, value);
      mix_.through_lowpass_hz = std::min(mix_.through_lowpass_hz, value);
      if (curve.input != CurveInput::obstruction) mix_.wet_lowpass_hz = std::min(mix_.wet_lowpass_hz, value);
      break;
    case CurveOutput::highpass_hz:
      mix_.highpass_hz = std::max(mix_.highpass_hz, value);
      break;
    case CurveOutput::spread:
      mix_.spread = std::max(mix_.spread, value);
      break;
    case CurveOutput::focus:
      mix_.focus = std::max(mix_.focus, value);
      break;
    case CurveOutput::pitch:
      mix_.pitch_semitones += value;
      break;
    case CurveOutput::echo_db:
      echo_over_dry_db_ = echo_over_dry_db_.value_or(0) + value;
      break;
    case CurveOutput::decay_tilt:
      set_trait(Trait::decay_tilt, replacement);
      break;
    case CurveOutput::transmission_loss_db:
      set_trait(Trait::transmission, replacement);
      break;
    case CurveOutput::reverb_focus:
      set_trait(Trait::reverb_focus, replacement);
      break;
    case CurveOutput::late_echo_db:
      set_trait(Trait::late_echo, replacement);
      break;
  }
}

void MixSteps::apply_curves(const FullCategory& category) {
  ByEnum<CurveOutput, float, curve_output_names.names.size()> counts;
  for (size_t number = 0; number < category.curves.size(); ++number) {
    const Curve& curve = category.curves[number].curve;
    if (curve.off) continue;
    apply_curve(curve, 1 / ++counts[curve.output]);
    if (curve.output == CurveOutput::echo_db) mix_.echo_kind = category.echo;
    record_step(DesignTrace::Kind::curve, number);
  }
}

void MixSteps::scale_traits(const FullCategory& category) {
  constexpr ByTrait<Setting> settings{
      {Setting::decay_tilt_scale, Setting::transmission_db, Setting::reverb_focus_scale, Setting::late_echo_gain_db}};
  for (const Trait trait : trait_names.all()) {
    scale_trait(trait, category.settings[settings[trait]]);
    record_step(settings[trait]);
  }
}

void MixSteps::add_source(const Emission& emission, const FullCategory& category) {
  add_to_all(emission.gain_db);
  add_to_direct(emission.facing_db);
  for (float* cutoff_hz : {&mix_.lowpass_hz, &mix_.through_lowpass_hz})
    *cutoff_hz = std::min({*cutoff_hz, emission.lowpass_hz, emission.facing_lowpass_hz});
  mix_.wet_lowpass_hz = std::min(mix_.wet_lowpass_hz, emission.lowpass_hz);
  mix_.highpass_hz = std::max(mix_.highpass_hz, emission.highpass_hz);
  record_step(DesignTrace::Kind::source);

  mix_.wet_db += clamped_send_db(emission.gain_db, category.settings[Setting::send_range_db]) - emission.gain_db;
  record_step(Setting::send_range_db);

  add_to_all(range_gain_db(answer_.straight_m, category.settings[Setting::max_distance_m]));
  record_step(Setting::max_distance_m);
}

Mix MixSteps::result() const {
  const auto level_db = [](float value_db, float baked_db) {
    return baked_db > silence_db ? std::clamp(value_db, silence_db, max_gain_db) : silence_db;
  };
  Mix mix = mix_;
  mix.dry_db = level_db(mix.dry_db, answer_.acoustics.initial_db);
  mix.wet_db = level_db(mix.wet_db, answer_.acoustics.reflected_db);
  mix.through_db = level_db(mix.through_db, answer_.acoustics.through_db[Band::mid]);
  mix.late_echo_db = level_db(mix.late_echo_db, mix.late_echo_delay_s > 0 ? 0 : silence_db);
  if (echo_over_dry_db_) mix.echo_db = level_db(mix_.dry_db + *echo_over_dry_db_, answer_.acoustics.initial_db);
  for (float* decay_s : {&mix.decay_s, &mix.early_decay_s})
    *decay_s = std::clamp(*decay_s, 0.0F, longest_played_decay_s);
  mix.predelay_s = std::clamp(mix.predelay_s, 0.0F, max_predelay_s);
  mix.highpass_hz = std::min(mix.highpass_hz, open_lowpass_hz);
  mix.outdoorness = std::clamp(mix.outdoorness, 0.0F, 1.0F);
  mix.pitch_semitones = std::clamp(mix.pitch_semitones, -max_pitch_semitones, max_pitch_semitones);
  return mix;
}

float free_field_level_db(const FullCategory& category, float distance_m) {
  MixSteps steps({Status::ok, {.initial_db = 0, .outdoorness = 1}, distance_m}, nullptr);
  steps.apply_curves(category);
  steps.add_source({}, category);
  return steps.result().dry_db;
}

}  // namespace earshot
