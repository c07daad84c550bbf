#include "core/bake/rays/particle_tracer.h"

#include <numeric>

#include "core/bake/rays/air_absorption.h"
#include "core/bake/rays/branching_noise.h"
#include "core/bake/rays/reflector.h"
#include "core/bake/rays/splitting_zones.h"
#include "core/base/denormals.h"
#include "core/base/hash.h"
#include "core/runtime/geometry/sight.h"

namespace earshot {
namespace {

/// A particle adds its energy to the point that it is near once in this distance.
constexpr float deposit_spacing_m = 2;
/// All particles advance by this distance before they are shared out again.
constexpr float round_m = 6;
/// The last echogram bin must be complete at a point whose first arrival takes half a second.
constexpr float longest_path_m = (Echogram::bin_ends_s.back() + 0.5F) * speed_of_sound_m_s;
/// After this time, the number of particles falls in inverse proportion to time, because the bins grow longer.
constexpr float full_count_s = 0.3F;
/// Where the mean free path is shorter than this, fewer particles are kept, because the cost follows the hits.
constexpr float cheap_free_path_m = 6;
constexpr float inaudible_energy = 1e-8F;
constexpr float most_copies = 8;
/// A particle starts another behind a wall at least this often, however little energy passes.
constexpr float least_passing_chance = 0.1F;
/// At most this share of the particles is kept behind walls where they have met no sample point. In the cavities of a
/// hollow wall they would otherwise multiply without limit.
constexpr float share_in_cavities = 0.05F;

struct Particle : Flight {
  static constexpr uint32_t no_zone = ~uint32_t{0};

  float deposit_m = 0;  ///< The path length from the probe to the next deposit.
  RayHit hit;           ///< The surface at the flight's end, unless the particle escapes.
  BranchingNoise noise;
  uint32_t zone = no_zone;
  bool escapes = false;
  bool is_reflected = false;
  bool is_over = false;

  [[nodiscard]] bool is_in_cavity() const { return has_passed_wall && zone == no_zone; }
};

class ParticleTracer {
 public:
  ParticleTracer(const TraceRequest& request, size_t particles)
      : request_(request),
        launched_(particles),
        zones_(request.points),
        reflector_(request.scene, request.probe),
        echograms_(request.points.size()),
        echoes_(request.points, request.arrivals_m, request.caster, request.probe) {}

  TraceResult run(const std::stop_token& stop) {
    launch();
    float path_m = 0;
    while (path_m < longest_path_m && !stop.stop_requested()) {
      path_m += round_m;
      // Advancing a particle may append copies of it, which are advanced in the same round.
      for (size_t number = 0; number < particles_.size(); ++number) advance(number, path_m);
      keep_live_particles_by_zone();
      if (share_out(path_m) < inaudible_energy) break;
    }
    const double lost = escaped_ + absorbed_;
    return {std::move(echograms_), echoes_.echoes(), lost > 0 ? static_cast<float>(escaped_ / lost) : 0};
  }

 private:
  void launch() {
    const Float4 share = all4(1 / static_cast<float>(launched_));
    BranchingNoise seeds(hash_bytes(bytes_of(std::span(&request_.probe, 1))));
    particles_.reserve(2 * launched_);
    for (size_t number = 0; number < launched_; ++number) {
      const Vec3 direction = even_direction(number, launched_);
      Particle particle{{.energy = {share, share},
                         .launch = direction,
                         .origin = ray_origin(request_.probe),
                         .direction = direction}};
      particle.noise = seeds.branch();
      start_flight(particle);
      particles_.push_back(particle);
    }
  }

  /// Drops the particles that are over, and puts those of each zone together. Neighbours in the list then meet the same
  /// triangles and echograms, which stay in the processor's cache.
  void keep_live_particles_by_zone() {
    const auto place_of = [&](const Particle& particle) { return std::min<size_t>(particle.zone, zones_.size()); };
    std::vector<uint32_t> starts(zones_.size() + 2);
    for (const Particle& particle : particles_) starts[place_of(particle) + 1] += particle.is_over ? 0 : 1;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(starts.back());
    for (const Particle& particle : particles_) {
      if (!particle.is_over) sorted_[starts[place_of(particle)]++] = particle;
    }
    std::swap(particles_, sorted_);
  }

  void start_flight(Particle& particle) {
    const std::optional<RayHit> hit = request_.cast(particle);
    if (particle.is_reflected)
      request_.far.add(particle, (particle.deposit_m - particle.start_m) / deposit_spacing_m, air_);
    particle.escapes = !hit;
    particle.hit = hit.value_or(RayHit());
    if (hit) {
      flown_m_ += hit->distance_m;
      ++hits_;
    } else {
      particle.end_m = request_.near_end_m(particle);
      if (!particle.has_passed_wall) escaped_ += particle.energy.mid();
    }
  }

  void advance(size_t number, float until_m) {
    Particle particle = particles_[number];
    while (!particle.is_over) {
      if (particle.is_reflected) deposit_until(std::min(particle.end_m, until_m), particle);
      if (particle.end_m > until_m) break;
      if (particle.escapes) {
        particle.is_over = true;
      } else {
        meet_surface(particle);
      }
    }
    particles_[number] = particle;
  }

  void deposit_until(float end_m, Particle& particle) {
    for (; particle.deposit_m < end_m; particle.deposit_m += deposit_spacing_m) {
      const Vec3 position = particle.position_at(particle.deposit_m);
      const uint32_t point = request_.points.owner_of(position);
      if (point == SamplePoint::none) {
        if (!request_.points.bounds().contains(position)) particle.zone = SplittingZones::outside;
        continue;
      }
      particle.zone = zones_.zone_of(point);
      const OctaveLanes energy = particle.deposit(air_.kept_after(particle.deposit_m), deposit_spacing_m);
      echograms_[point].deposit(particle, energy,
                                (particle.deposit_m - request_.arrivals_m[point]) * (1 / speed_of_sound_m_s));
      if (echoes_.is_active()) echoes_.add(point, particle, energy.mid());
    }
  }

  /// Reflects the particle at the end of its flight. This may end it, copy it, or start another behind the wall.
  void meet_surface(Particle& particle) {
    const RayHit hit = particle.hit;
    if (request_.scene.has_transmission) pass_through(particle);
    const float before = particle.energy.mid();
    reflector_.absorb(hit, particle);
    if (!particle.has_passed_wall) absorbed_ += before - particle.energy.mid();
    particle.is_reflected = true;

    const float scattering = request_.scene.surfaces[hit.material].scattering;
    const int copies = split(particle);
    particle.is_over = copies == 0;
    particle.independence = std::min(2 * particle.independence, 1.0F) / static_cast<float>(std::max(copies, 1));
    if (copies == 1) reflect(hit, particle.noise.chance(scattering), particle);
    if (copies <= 1) return;
    // Mirrored copies would all fly the same way, so one particle carries all the mirrored energy.
    const OctaveLanes whole = particle.energy * static_cast<float>(copies);
    particle.energy = whole * (scattering / static_cast<float>(copies - 1));
    for (int copy = 1; copy < copies && scattering > 0; ++copy) reflect(hit, true, copy_of(particle));
    particle.energy = whole * (1 - scattering);
    reflect(hit, false, particle);
  }

  Particle& copy_of(Particle& particle) {
    Particle& copy = particles_.emplace_back(particle);
    copy.noise = particle.noise.branch();
    return copy;
  }

  /// Returns how many particles go on in place of this one, and scales its energy so that the mean is unchanged.
  int split(Particle& particle) {
    const float energy = particle.energy.mean();
    if (energy < 1e-20F) return 0;
    float wanted = particle.zone != Particle::no_zone ? zones_.wanted_energy(particle.zone) : 0;
    if (particle.is_in_cavity()) wanted = std::max(energy, least_energy_in_cavities_);
    const float ratio = wanted > 0 ? std::min(energy / wanted, most_copies) : 1;
    if (ratio > 0.5F && ratio < 2) return 1;
    particle.energy = particle.energy * (1 / std::max(ratio, 1e-9F));
    return static_cast<int>(ratio + particle.noise.fraction());
  }

  void reflect(const RayHit& hit, bool is_scattered, Particle& particle) {
    if (is_scattered) {
      particle.direction = scattered_direction(hit.normal, Vec2{particle.noise.fraction(), particle.noise.fraction()});
    } else {
      particle.direction = glm::reflect(particle.direction, hit.normal);
    }
    // A new random phase keeps each flight's expected deposits in proportion to its length.
    particle.deposit_m = particle.start_m + particle.noise.fraction() * deposit_spacing_m;
    start_flight(particle);
  }

  /// Sometimes starts a particle that flies straight on behind the partition at the end of this one's flight.
  void pass_through(Particle& particle) {
    const std::vector<Surface>& surfaces = request_.scene.surfaces;
    std::array<float, 6> transmission = surfaces[particle.hit.material].transmission;
    const float highest = std::ranges::max(transmission);
    const float chance = std::max(highest, least_passing_chance);
    if (highest == 0 || !particle.noise.chance(chance)) return;
    const Vec3 inward = -particle.hit.normal;
    const Vec3 entry = particle.origin + particle.hit.distance_m * particle.direction;
    float depth_m = reflector_.clearance_m();
    while (const auto face = request_.caster.first_hit(entry + depth_m * inward, inward,
                                                       std::max(partition_depth_m - depth_m, 0.0F))) {
      depth_m += face->distance_m + reflector_.clearance_m();
      std::ranges::transform(transmission, surfaces[face->material].transmission, transmission.begin(),
                             std::ranges::min);
    }
    if (std::ranges::max(transmission) == 0) return;
    Particle& behind = copy_of(particle);
    behind.energy = particle.energy * OctaveLanes::of(transmission) * (1 / chance);
    behind.origin = entry + depth_m * inward;
    behind.start_m = particle.end_m;
    behind.deposit_m = behind.start_m + behind.noise.fraction() * deposit_spacing_m;
    behind.zone = Particle::no_zone;
    behind.has_passed_wall = true;
    start_flight(behind);
  }

  /// Updates the zones' shares of the particles. Returns the energy that is still travelling.
  float share_out(float path_m) {
    float total = 0;
    float in_cavities = 0;
    float unshared = 0;
    for (const Particle& particle : particles_) {
      const float energy = particle.energy.mean();
      total += energy;
      if (particle.is_in_cavity()) {
        in_cavities += energy;
      } else if (particle.zone == Particle::no_zone) {
        ++unshared;
      } else {
        zones_.count(particle.zone, energy);
      }
    }
    const auto free_path_m = static_cast<float>(flown_m_ / std::max(hits_, 1.0));
    const float wanted = static_cast<float>(launched_) * std::min(full_count_s * speed_of_sound_m_s / path_m, 1.0F) *
                         std::clamp(free_path_m / cheap_free_path_m, 0.25F, 1.0F);
    zones_.share_out(std::max(wanted - unshared, wanted / 2));
    least_energy_in_cavities_ = in_cavities / (share_in_cavities * wanted);
    return total * air_.kept_after(path_m).lower[0];
  }

  const TraceRequest& request_;
  size_t launched_;
  SplittingZones zones_;
  Reflector reflector_;
  AirTable air_{longest_path_m + round_m};
  std::vector<Particle> particles_;
  std::vector<Particle> sorted_;  ///< This is kept only to reuse its memory.
  std::vector<Echogram> echograms_;
  EchoFinder echoes_;
  float least_energy_in_cavities_ = 0;
  double escaped_ = 0;
  double absorbed_ = 0;
  double flown_m_ = 0;
  double hits_ = 0;
};

}  // namespace

TraceResult trace_particles(const TraceRequest& request, size_t particles, const std::stop_token& stop) {
  const FlushDenormals flush;
  return ParticleTracer(request, particles).run(stop);
}

}  // namespace earshot
