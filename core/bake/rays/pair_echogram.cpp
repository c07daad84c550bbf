#include "core/bake/rays/pair_echogram.h"

#include "core/bake/rays/air_absorption.h"
#include "core/bake/rays/reflector.h"
#include "core/base/denormals.h"
#include "core/level/parallel.h"
#include "core/runtime/geometry/sight.h"
#include "core/signal/noise.h"

namespace earshot {
namespace {

constexpr size_t echogram_batches = 8;
constexpr size_t echogram_rays = 48'000;
constexpr float receiver_radius_m = 0.8F;

class PairTracer {
 public:
  PairTracer(const Scene& scene, Vec3 source, Vec3 listener, float duration_s)
      : scene_(scene),
        caster_(scene.level->mesh),
        reflector_(scene, listener),
        source_(ray_origin(source)),
        listener_(ray_origin(listener)),
        longest_m_(duration_s * speed_of_sound_m_s),
        air_(longest_m_) {
    // Only the part of the sphere that the source can see gathers rays.
    constexpr size_t directions = 200;
    for (size_t number = 0; number < directions; ++number) {
      const auto hit = caster_.first_hit(source_, even_direction(number, directions), receiver_radius_m);
      receiver_m3_ +=
          4 * std::numbers::pi_v<float> / 3 / directions * std::pow(hit ? hit->distance_m : receiver_radius_m, 3.0F);
    }
  }

  void trace(size_t ray, Noise& noise, std::vector<OctaveLanes>& bins) const {
    const Float4 share = all4(1 / float{echogram_rays});
    Flight flight{.energy = {share, share}, .origin = listener_, .direction = even_direction(ray, echogram_rays)};
    // The count of reflections is bounded too, because a ray can be caught in a crack.
    for (int order = 0; order < 2000 && flight.start_m < longest_m_ && flight.energy.mean() * echogram_rays > 1e-8F;
         ++order) {
      const std::optional<RayHit> hit = caster_.first_hit(flight.origin, flight.direction, longest_m_);
      if (order > 0) gather(flight, hit ? hit->distance_m : longest_m_, bins);
      if (!hit) return;
      flight.end_m = flight.start_m + hit->distance_m;
      reflector_.absorb(*hit, flight);
      flight.direction = noise.chance(scene_.surfaces[hit->material].scattering)
                             ? scattered_direction(hit->normal, Vec2{noise.between(0, 1), noise.between(0, 1)})
                             : glm::reflect(flight.direction, hit->normal);
    }
  }

 private:
  void gather(const Flight& flight, float length_m, std::vector<OctaveLanes>& bins) const {
    const float along_m = glm::dot(source_ - flight.origin, flight.direction);
    const Vec3 miss = flight.origin + along_m * flight.direction - source_;
    const float half_chord_m = std::sqrt(std::max(receiver_radius_m * receiver_radius_m - glm::dot(miss, miss), 0.0F));
    const float enter_m = std::max(along_m - half_chord_m, 0.0F);
    const float leave_m = std::min(along_m + half_chord_m, length_m);
    const float middle_m = (enter_m + leave_m) / 2;
    if (leave_m <= enter_m || !caster_.is_clear(source_, flight.origin + middle_m * flight.direction)) return;
    const float path_m = flight.start_m + middle_m;
    const auto bin = static_cast<size_t>(path_m / speed_of_sound_m_s / PairEchogram::bin_s);
    if (bin < bins.size()) bins[bin] += flight.deposit(air_.kept_after(path_m), (leave_m - enter_m) / receiver_m3_);
  }

  const Scene& scene_;
  RayCaster caster_;
  Reflector reflector_;
  Vec3 source_;
  Vec3 listener_;
  float longest_m_;
  AirTable air_;
  float receiver_m3_ = 1e-6F;
};

}  // namespace

PairEchogram trace_echogram(const Scene& scene, Vec3 source, Vec3 listener, float duration_s,
                            const std::stop_token& stop) {
  const PairTracer tracer(scene, source, listener, duration_s);
  PairEchogram echogram{std::vector<BandValues>(static_cast<size_t>(duration_s / PairEchogram::bin_s))};
  std::vector batches(echogram_batches, std::vector<OctaveLanes>(echogram.bins.size()));
  for_each_in_parallel(echogram_batches, [&](size_t batch) {
    const FlushDenormals flush;
    Noise noise(static_cast<uint32_t>(batch));
    for (size_t ray = batch; ray < echogram_rays && !stop.stop_requested(); ray += echogram_batches)
      tracer.trace(ray, noise, batches[batch]);
  });
  for (const std::vector<OctaveLanes>& batch : batches) {
    for (size_t bin = 0; bin < batch.size(); ++bin) {
      for (const Band band : band_names.all())
        echogram.bins[bin][band] += batch[bin].band_means()[static_cast<int>(band)];
    }
  }
  return echogram;
}

}  // namespace earshot
