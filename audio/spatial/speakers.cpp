#include "audio/spatial/speakers.h"

#include <algorithm>
#include <cmath>

namespace earshot {
namespace {

constexpr std::array<Speaker, 5> ring_of_5{{{4, -110}, {0, -30}, {2, 0}, {1, 30}, {5, 110}}};
constexpr std::array<Speaker, 7> ring_of_7{{{4, -145}, {6, -90}, {0, -30}, {2, 0}, {1, 30}, {7, 90}, {5, 145}}};
constexpr std::array<Speaker, 4> upper_ring{{{10, -135}, {8, -45}, {9, 45}, {11, 135}}};
constexpr float upper_ring_deg = 45;

float rising_share(float along) {
  const float gain = std::sin(glm::radians(90.0F) * std::clamp(along, 0.0F, 1.0F));
  return gain * gain;
}

void add_between_neighbours(std::span<const Speaker> ring, float azimuth_deg, float energy, SpeakerShares& shares) {
  const float from_first_deg = glm::mod(azimuth_deg - ring.front().azimuth_deg, 360.0F) + ring.front().azimuth_deg;
  const size_t next = std::ranges::upper_bound(ring.subspan(1), from_first_deg, {}, &Speaker::azimuth_deg) -
                      ring.subspan(1).begin() + 1;
  const Speaker& before = ring[next - 1];
  const Speaker& after = ring[next % ring.size()];
  const float share =
      rising_share((from_first_deg - before.azimuth_deg) / glm::mod(after.azimuth_deg - before.azimuth_deg, 360.0F));
  shares[before.channel] += energy * (1 - share);
  shares[after.channel] += energy * share;
}

/// Pans `energy` over a ring of speakers. `all_round` is the share that has no direction, as for a sound straight
/// above, and is divided equally among the speakers.
void add_to_ring(std::span<const Speaker> ring, float azimuth_deg, float width, float all_round, float energy,
                 SpeakerShares& shares) {
  const int points = width > 0 ? 12 : 1;
  for (int point = 0; point < points; ++point) {
    const float along = (static_cast<float>(point) + 0.5F) / static_cast<float>(points) - 0.5F;
    add_between_neighbours(ring, azimuth_deg + 360 * width * along,
                           energy * (1 - all_round) / static_cast<float>(points), shares);
  }
  for (const Speaker& speaker : ring) shares[speaker.channel] += energy * all_round / static_cast<float>(ring.size());
}

}  // namespace

size_t channel_count(Layout layout) {
  return std::array<size_t, 4>{2, 2, 6, 12}.at(static_cast<size_t>(layout));
}

SpeakerShares pan(Layout layout, Vec3 direction, float width) {
  SpeakerShares shares{};
  if (channel_count(layout) == 2) {
    // Pan by the mean sideways position over the arc that the sound covers.
    const float half_arc = glm::radians(180.0F) * width;
    const float rightward = std::clamp(direction.x * (width > 0 ? std::sin(half_arc) / half_arc : 1), -1.0F, 1.0F);
    return {(1 - rightward) / 2, (1 + rightward) / 2};
  }
  const float azimuth_deg = glm::degrees(std::atan2(direction.x, -direction.z));
  const float elevation_deg = glm::degrees(std::atan2(direction.y, std::hypot(direction.x, direction.z)));
  const float undirected = std::max(1 - glm::length(direction) - 1e-5F, 0.0F);
  const float all_round =
      std::lerp(rising_share((std::abs(elevation_deg) - upper_ring_deg) / (90 - upper_ring_deg)), 1.0F, undirected);
  if (layout == Layout::surround_5_1) {
    add_to_ring(ring_of_5, azimuth_deg, width, all_round, 1, shares);
    return shares;
  }
  const float upper =
      std::lerp(rising_share(elevation_deg / upper_ring_deg), 4.0F / 11, std::max(width * width, undirected));
  add_to_ring(ring_of_7, azimuth_deg, width, all_round, 1 - upper, shares);
  add_to_ring(upper_ring, azimuth_deg, width, all_round, upper, shares);
  return shares;
}

std::span<const Speaker> ear_level_speakers(Layout layout) {
  if (layout == Layout::surround_5_1) return ring_of_5;
  return ring_of_7;
}

}  // namespace earshot
