#include <fmt/format.h>

#include <utility>

#include "core/checks/checks.h"
#include "core/checks/probing/sweep.h"
#include "core/level/rays.h"
#include "core/runtime/geometry/sight.h"

namespace earshot {
namespace {

/// Eyring's decay time is this constant times the mean free path, divided by -ln(1 - absorption).
constexpr float decay_s_per_m = 13.82F / speed_of_sound_m_s;
/// The range of plausible absorption, from that of an echo chamber to that of an anechoic chamber.
constexpr float least_absorption = 0.018F;
constexpr float most_absorption = 0.9F;
/// Decay times in this range are plausible in a space of any size, and are never reported.
constexpr float shortest_usual_s = 0.4F;
constexpr float longest_usual_s = 3;

struct RoomSize {
  float free_path_m = 0;
  float escaping_share = 0;
};

/// Estimates the mean free path around `point` by tracing diffuse rays. The rays bounce several times, so that an
/// alcove gets the size of the hall that it opens into.
RoomSize room_size_at(const Geometry& geometry, Vec3 point) {
  constexpr int rays = 32;
  constexpr int bounces = 6;
  float length_m = 0;
  float flights = 0;
  float escapes = 0;
  for (int ray = 0; ray < rays; ++ray) {
    Vec3 from = ray_origin(point);
    Vec3 direction = spread_direction(ray, rays);
    for (int bounce = 0; bounce <= bounces; ++bounce) {
      const auto hit = geometry.first_hit(from, from + 300.0F * direction);
      if (!hit) {
        ++escapes;
        break;
      }
      if (bounce > 0) {
        length_m += glm::distance(from, hit->position);
        ++flights;
      }
      // Adding a uniformly distributed direction to the normal gives Lambertian scattering.
      const Vec3 normal = glm::faceforward(hit->normal, direction, hit->normal);
      from = hit->position + 0.01F * normal;
      direction = unit_or(normal + spread_direction((89 * (ray * bounces + bounce)) % 193, 193), normal);
    }
  }
  return {flights > 0 ? length_m / flights : 0, escapes / rays};
}

float eyring_decay_s(const RoomSize& room, float absorption) {
  return decay_s_per_m * room.free_path_m / -std::log1p(-absorption);
}

/// Returns the mid band, unless another band rings clearly longer.
Band longest_ringing_band(const Acoustics& acoustics) {
  const BandValues decays_s = acoustics.bands_of(&Acoustics::late_decay_s);
  const Band outer = decays_s[Band::low] > decays_s[Band::high] ? Band::low : Band::high;
  return decays_s[outer] > 1.5F * decays_s[Band::mid] ? outer : Band::mid;
}

std::string advice_on_decay(const ListenerSample& sample, const Mix& mix) {
  const float ratio = mix.decay_s / std::max(sample.own.acoustics.late_decay_s, 0.01F);
  if (ratio > 1.2F || ratio < 0.8F) {
    return fmt::format(
        "The baked decay is {:.1f} s, so a volume or a curve changes it. The Explain panel shows which one.",
        sample.own.acoustics.late_decay_s);
  }
  return "The decay comes from the bake. Check the room's materials, and add clutter for objects that are not "
         "modelled.";
}

}  // namespace

Findings check_decay(Inspection& inspection) {
  Findings findings;
  std::optional<Vec3> sized_at;
  RoomSize room;
  sweep_own_sounds(
      inspection, 1, [&](const ListenerSample& sample, const Situation& situation, size_t category, const Mix& played) {
        const Band band = longest_ringing_band(sample.own.acoustics);
        const Mix mix = played.in_band(band);
        // A room next to a hall correctly has a long tail but a short early decay, so the early decay limits the value
        // that is tested.
        const float ringing_s = std::min(mix.decay_s, 1.25F * mix.early_decay_s);
        if (mix.wet_db < -40 || (ringing_s <= longest_usual_s && mix.decay_s >= shortest_usual_s)) return;
        if (std::exchange(sized_at, sample.ear()) != sample.ear())
          room = room_size_at(inspection.geometry, sample.ear());
        const float too_long = ringing_s / std::max(eyring_decay_s(room, least_absorption), longest_usual_s);
        const float too_short =
            room.escaping_share > 0 ? 0 : eyring_decay_s(room, most_absorption) / std::max(mix.decay_s, 0.01F);
        if (std::max(too_long, too_short) <= 1) return;
        // A cube's mean free path is two thirds of its side.
        const std::string place = room.escaping_share > 0.7F
                                      ? "the open air"
                                      : fmt::format("a space about {:.0f} m across", 1.5F * room.free_path_m);
        findings.push_back(
            {.topic = too_long > 1 ? "long" : "short",
             .position = sample.ear(),
             .message = fmt::format("A decay of {:.2g} s{}{} is far too {} for {}.", mix.decay_s, words_for(band),
                                    situation.words, too_long > 1 ? "long" : "short", place),
             .advice = advice_on_decay(sample, played),
             .badness = std::max(too_long, too_short),
             .spot = own_spot(sample, situation, category)});
      });
  return merge_neighbours(std::move(findings), 4);
}

}  // namespace earshot
