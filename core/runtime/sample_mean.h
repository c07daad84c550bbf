#pragma once

#include <optional>

#include "core/runtime/acoustics.h"
#include "core/runtime/field_tile.h"

namespace earshot {

/// What happens to a sample's sound on its way from a source that is outside the probe's region.
struct Onward {
  float initial_db = 0;
  float reflected_db = 0;
  float low_band_db = 0;
  float high_band_db = 0;
  float detour_s = 0;
  std::optional<Vec3> bend_direction;  ///< From the listener to the sample, if the way turns there.
};

/// A weighted mean of samples, in decibels and log time.
class SampleMean {
 public:
  explicit SampleMean(Vec3 straight_direction) : straight_direction_(straight_direction) {}

  void add(const FieldSample& sample, float weight, const Onward& onward = {}) {
    reached_weight_ += weight;
    // A silent sample counts with the lowest level, so that sound fades toward it, and has nothing else to give.
    initial_db_ += weight * (FieldSample::level_db(sample.initial) + onward.initial_db);
    reflected_db_ += weight * (FieldSample::level_db(sample.reflected) + onward.reflected_db);
    if (!sample.is_audible()) return;
    audible_weight_ += weight;
    early_decay_ += weight * static_cast<float>(sample.early_decay);
    late_decay_ += weight * static_cast<float>(sample.late_decay);
    predelay_ += weight * static_cast<float>(sample.predelay);
    low_band_db_ += weight * (FieldSample::band_db(sample.low_band) + onward.low_band_db);
    high_band_db_ += weight * (FieldSample::band_db(sample.high_band) + onward.high_band_db);
    detour_s_ += weight * (sample.detour_s() + onward.detour_s);
    const bool is_hidden = sample.reach == Reach::hidden;
    if (is_hidden || onward.bend_direction) hidden_ += weight;
    direction_ += weight * (is_hidden ? sample.unit_direction() : onward.bend_direction.value_or(straight_direction_));
  }

  [[nodiscard]] bool is_reached() const { return reached_weight_ > 0; }

  /// Turns silence along the straight line into the mean.
  void apply_to(Acoustics& acoustics) const {
    if (audible_weight_ <= 0) return;
    acoustics.initial_db = std::max(initial_db_ / reached_weight_, silence_db);
    acoustics.reflected_db = std::max(reflected_db_ / reached_weight_, silence_db);
    acoustics.initial_low_db = std::max(acoustics.initial_db + low_band_db_ / audible_weight_, silence_db);
    acoustics.initial_high_db = std::max(acoustics.initial_db + high_band_db_ / audible_weight_, silence_db);
    acoustics.early_decay_s = FieldSample::decay_s(early_decay_ / audible_weight_);
    acoustics.late_decay_s = FieldSample::decay_s(late_decay_ / audible_weight_);
    acoustics.predelay_s = FieldSample::predelay_s(predelay_ / audible_weight_);
    acoustics.delay_s += detour_s_ / audible_weight_;
    acoustics.hidden = std::min(hidden_ / audible_weight_, 1.0F);
    acoustics.direction = unit_or(direction_ / audible_weight_, straight_direction_);
  }

 private:
  Vec3 straight_direction_;
  float reached_weight_ = 0;
  float audible_weight_ = 0;
  float initial_db_ = 0;
  float reflected_db_ = 0;
  float low_band_db_ = 0;
  float high_band_db_ = 0;
  float early_decay_ = 0;
  float late_decay_ = 0;
  float predelay_ = 0;
  float detour_s_ = 0;
  float hidden_ = 0;
  Vec3 direction_{0};
};

}  // namespace earshot
