#include "audio/spatial/sound_field.h"

#include <utility>

#include "core/signal/filter.h"

namespace earshot {
namespace {

constexpr size_t centre_channel = 2;
constexpr size_t lfe_channel = 3;
constexpr float half_energy_gain = std::numbers::sqrt2_v<float> / 2;

}  // namespace

SoundField::SoundField(Layout layout) : layout_(layout) {
  set_head_axes(glm::mat3(1));
  if (channel_count(layout) == 2) {
    pickups_ = {{0, half_energy_gain * Vec3(1, -1, 0)}, {1, half_energy_gain * Vec3(1, 1, 0)}};
    return;
  }
  for (const auto& [channel, azimuth_deg] : ear_level_speakers(layout)) {
    // This ratio concentrates a sound's energy most strongly in its direction.
    const Vec2 toward =
        std::numbers::sqrt2_v<float> * Vec2(std::sin(glm::radians(azimuth_deg)), std::cos(glm::radians(azimuth_deg)));
    if (channel != centre_channel) pickups_.push_back({channel, {1, toward}});
  }
  for (size_t channel = 0; channel < channel_count(layout); ++channel) {
    if (channel == centre_channel || channel == lfe_channel) continue;
    // The delays run in opposite orders, so that no speaker is later than the others.
    const size_t number = diffusers_.size();
    diffusers_.push_back({channel,
                          {std::vector<float>(37 + 6 * number), std::vector<float>(211 - 14 * number),
                           std::vector<float>(263 + 10 * (3 * number % 10))}});
  }
}

void SoundField::set_head_axes(const glm::mat3& axes) {
  const std::array parts{axes[0].x, axes[0].z, -axes[2].x, -axes[2].z};
  for (size_t part = 0; part < parts.size(); ++part) axes_[part].target = parts[part];
  if (!is_sounding_) std::ranges::for_each(axes_, &Glide::arrive);
}

float SoundField::energy_of(float pressure, Vec2 world) const {
  // This is the mean gain of shade_by_head() over the bands.
  const float shade = layout_ == Layout::binaural ? 0.75F : 1;
  const Vec3 heard(pressure, shade * (axes_[0].target * world.x + axes_[1].target * world.y),
                   axes_[2].target * world.x + axes_[3].target * world.y);
  float energy = 0;
  for (const Pickup& pickup : pickups_) energy += glm::dot(pickup.gains, heard) * glm::dot(pickup.gains, heard);
  return energy;
}

Float4 SoundField::gains_for(Vec3 direction) const {
  const Vec2 level(direction.x, direction.z);
  const float focus = std::min(glm::length(level), 1.0F);
  const Vec2 toward = focus > 0 ? level / glm::length(level) : level;
  if (channel_count(layout_) > 2) {
    const float pressure = std::sqrt(focus / energy_of(1, toward));
    return Float4(pressure, pressure * toward.x, pressure * toward.y, std::sqrt(1 - focus));
  }
  // Two speakers play the pressure in the middle and the fourth signal at the sides, which makes them unrelated if the
  // two are equally strong. A sound to one side then gives its speaker a share of (1 + focus) / 2.
  const float diffuse = std::sqrt((1 - focus) / 2);
  const float near_side = std::sqrt((1 + 3 * focus) / 2);
  const float pressure = (near_side + diffuse) / 2;
  const Vec2 directed = (near_side - diffuse) / 2 * toward;
  return Float4(pressure, directed.x, directed.y, diffuse) /
         std::sqrt(energy_of(pressure, directed) + diffuse * diffuse);
}

/// A head delays the lows at the far ear and shades the highs. A high-pass filter on the difference between the ears
/// does both: these values give a sound from the side a delay of 0.8 ms, and a shadow of up to 22 dB.
void SoundField::shade_by_head(Block& rightward) {
  constexpr float gain = 0.85F;
  const float tuning = tuning_for(320);
  for (float& sample : rightward) {
    const float rise = tuning / (1 + tuning) * (sample - shade_state_);
    sample = gain * (sample - shade_state_ - rise);
    shade_state_ += 2 * rise;
  }
}

void SoundField::Diffuser::add_block(Block samples, float gain, Block& output) {
  constexpr float feedback = 0.55F;
  for (size_t stage = 0; stage < lines.size(); ++stage) {
    std::vector<float>& line = lines[stage];
    size_t& place = places[stage];
    for (float& sample : samples) {
      const float stored = sample + feedback * line[place];
      sample = std::exchange(line[place], stored) - feedback * stored;
      if (++place == line.size()) place = 0;
    }
  }
  add_ramped(samples, {gain, gain}, output.data());
}

void SoundField::add_block(const QuadBlock* field, std::span<Block> speakers) {
  std::array<Glide::Ramp, 4> axes;
  std::ranges::transform(axes_, axes.begin(), &Glide::step);
  is_sounding_ = field != nullptr;
  if (field == nullptr) return;
  const auto [pressure, along_x, along_z, diffuse] = signals_of(*field);
  std::array<Block, 3> heard{pressure};
  for (size_t part = 0; part < axes.size(); ++part)
    add_ramped(part % 2 == 0 ? along_x : along_z, axes[part], heard[1 + part / 2].data());
  if (layout_ == Layout::binaural) shade_by_head(heard[1]);
  for (const auto& [channel, gains] : pickups_) {
    for (int part = 0; part < 3; ++part) add_ramped(heard[part], {gains[part], gains[part]}, speakers[channel].data());
  }
  if (diffusers_.empty()) {
    add_ramped(diffuse, {half_energy_gain, half_energy_gain}, speakers[0].data());
    add_ramped(diffuse, {-half_energy_gain, -half_energy_gain}, speakers[1].data());
  }
  for (Diffuser& diffuser : diffusers_)
    diffuser.add_block(diffuse, 1 / std::sqrt(static_cast<float>(diffusers_.size())), speakers[diffuser.channel]);
}

}  // namespace earshot
