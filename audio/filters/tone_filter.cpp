#include "audio/filters/tone_filter.h"

namespace earshot {
namespace {

/// The largest ratio of two neighbouring bands' gains that one shelf makes: half of ToneFilter::widest_step_db.
constexpr float shelf_reach = 10;

/// The tunings of 125 Hz, 700 Hz and 4 kHz.
const BandValues check_tunings{{tuning_for(125), tuning_for(700), tuning_for(4000)}};

/// A two-pole Butterworth shelf, centred between the mid band and an outer band.
class Shelf {
 public:
  explicit Shelf(Band outer) : outer_(outer), centre_(std::sqrt(check_tunings[outer] * check_tunings[Band::mid])) {}

  [[nodiscard]] float gain_at(Band band) const {
    const float beyond = fourth_power_beyond_centre(band);
    return std::sqrt((1 + end_gain_ * beyond) / (1 + beyond / end_gain_));
  }

  /// Sets the shelf so that its gain in the outer band is `ratio` times its gain in the mid band.
  void fit(float ratio) {
    const float beyond = fourth_power_beyond_centre(outer_);
    end_gain_ = (beyond * ratio - 1) / (beyond - ratio);
  }

  [[nodiscard]] SweptSection::Coefficients coefficients(float scale) const {
    const float root = std::sqrt(end_gain_);
    const float shift = std::sqrt(root);
    const auto [first, second, third] = weights_for_tuning(outer_ == Band::low ? centre_ / shift : centre_ * shift);
    const float high = scale * (outer_ == Band::low ? 1 : end_gain_);
    const float low = scale * (outer_ == Band::low ? end_gain_ : 1);
    return {first, second, third, high, butterworth_damping * (scale * root - high), low - high};
  }

 private:
  [[nodiscard]] float fourth_power_beyond_centre(Band band) const {
    const float ratio = outer_ == Band::low ? centre_ / check_tunings[band] : check_tunings[band] / centre_;
    return ratio * ratio * ratio * ratio;
  }

  Band outer_;
  float centre_;
  float end_gain_ = 1;  ///< The gain far beyond the outer band.
};

void sweep_pair(float low_ratio, float high_ratio, SweptSection& low_section, SweptSection& high_section) {
  if (low_ratio == 1 && high_ratio == 1 && low_section.is_idle() && high_section.is_idle()) return;
  Shelf low(Band::low);
  Shelf high(Band::high);
  // Each shelf reaches a little into the far band, which the other shelf then makes up for.
  for (int round = 0; round < 2 && (low_ratio != 1 || high_ratio != 1); ++round) {
    low.fit(low_ratio * high.gain_at(Band::mid) / high.gain_at(Band::low));
    high.fit(high_ratio * low.gain_at(Band::mid) / low.gain_at(Band::high));
  }
  low_section.sweep_to(low.coefficients(1 / low.gain_at(Band::mid)));
  high_section.sweep_to(high.coefficients(1 / high.gain_at(Band::mid)));
}

}  // namespace

void ToneFilter::set_target(float mid_db, const Tone& tone) {
  // If a band is too far above the mid band, the mid band is raised, because the loudest band is the one that is heard.
  const float raised_db = std::max(std::max(tone[Band::low], tone[Band::high]) - widest_step_db, 0.0F);
  const float mid_gain = db_to_gain(mid_db);
  for (const Band band : band_names.all()) {
    const float gain_db = band == Band::mid ? raised_db : std::max(tone[band], raised_db - widest_step_db);
    gains_[band].target = gain_db == 0 ? mid_gain : mid_gain * db_to_gain(gain_db);
  }
}

void ToneFilter::arrive() {
  std::ranges::for_each(gains_.values, &Glide::arrive);
  sweep_to_gains();
}

void ToneFilter::sweep_to_gains() {
  const float mid_gain = gains_[Band::mid].value();
  if (mid_gain == 0) {
    std::ranges::for_each(sections, &SweptSection::hold);
    return;
  }
  const auto within_reach = [](float ratio) { return std::clamp(ratio, 1 / shelf_reach, shelf_reach); };
  const float low = gains_[Band::low].value() / mid_gain;
  const float high = gains_[Band::high].value() / mid_gain;
  sweep_pair(within_reach(low), within_reach(high), sections[0], sections[1]);
  sweep_pair(within_reach(low / within_reach(low)), within_reach(high / within_reach(high)), sections[2], sections[3]);
}

Glide::Ramp ToneFilter::step() {
  const Glide::Ramp low = gains_[Band::low].step();
  const Glide::Ramp mid = gains_[Band::mid].step();
  const Glide::Ramp high = gains_[Band::high].step();
  if (low.from == low.to && mid.from == mid.to && high.from == high.to) {
    std::ranges::for_each(sections, &SweptSection::hold);
  } else {
    sweep_to_gains();
  }
  return mid;
}

}  // namespace earshot
