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
  explicit Shelf(Band outer) : outer_(outer), centre_(std::sqrt(check_tunings[outer] * check_tunings[Band::mid])) {
    for (const Band band : band_names.all())
      beyond_[band] = std::pow(check_tunings[band] / centre_, outer == Band::low ? -4.0F : 4.0F);
  }

  [[nodiscard]] float gain_at(Band band) const {
    return std::sqrt(end_gain_ * (1 + end_gain_ * beyond_[band]) / (end_gain_ + beyond_[band]));
  }

  /// Returns the gain in the mid band divided by the gain in `band`.
  [[nodiscard]] float mid_over(Band band) const {
    const float mid = beyond_[Band::mid];
    return std::sqrt((1 + end_gain_ * mid) * (end_gain_ + beyond_[band]) /
                     ((end_gain_ + mid) * (1 + end_gain_ * beyond_[band])));
  }

  /// Sets the shelf so that its gain in the outer band is `ratio` times its gain in the mid band.
  void fit(float ratio) {
    const float beyond = beyond_[outer_];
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
  Band outer_;
  float centre_;
  BandValues beyond_;   ///< The fourth power of how far each band lies from the centre toward the outer band.
  float end_gain_ = 1;  ///< The gain far beyond the outer band.
};

const Shelf flat_low_shelf(Band::low);
const Shelf flat_high_shelf(Band::high);

void sweep_pair(float low_ratio, float high_ratio, SweptSection& low_section, SweptSection& high_section) {
  if (low_ratio == 1 && high_ratio == 1 && low_section.is_idle() && high_section.is_idle()) return;
  Shelf low = flat_low_shelf;
  Shelf high = flat_high_shelf;
  // Each shelf reaches a little into the far band, which the other shelf then makes up for.
  for (int round = 0; round < 2 && (low_ratio != 1 || high_ratio != 1); ++round) {
    low.fit(low_ratio * high.mid_over(Band::low));
    high.fit(high_ratio * low.mid_over(Band::high));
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
  const Vec2 ratios = mid_gain > 0 ? Vec2(gains_[Band::low].value(), gains_[Band::high].value()) / mid_gain : ratios_;
  // A change of level alone moves the ratios only by rounding. A flat tone has to be reached exactly, to become idle.
  const float tolerance = ratios == Vec2(1) ? 0 : 1e-4F;
  if (glm::all(glm::lessThanEqual(glm::abs(ratios - ratios_), tolerance * ratios_))) {
    std::ranges::for_each(sections, &SweptSection::hold);
    return;
  }
  ratios_ = ratios;
  const auto within_reach = [](float ratio) { return std::clamp(ratio, 1 / shelf_reach, shelf_reach); };
  const float low = ratios.x;
  const float high = ratios.y;
  sweep_pair(within_reach(low), within_reach(high), sections[0], sections[1]);
  sweep_pair(within_reach(low / within_reach(low)), within_reach(high / within_reach(high)), sections[2], sections[3]);
}

Glide::Ramp ToneFilter::step() {
  gains_[Band::low].step();
  gains_[Band::high].step();
  const Glide::Ramp mid = gains_[Band::mid].step();
  sweep_to_gains();
  return mid;
}

}  // namespace earshot
