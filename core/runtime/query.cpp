#include "core/runtime/query.h"

namespace earshot {
namespace {

/// A weighted mean of samples, in decibels and log decay time.
class SampleMean {
 public:
  explicit SampleMean(Vec3 straight_direction) : straight_direction_(straight_direction) {}

  void add(const FieldSample& sample, float weight, float reflected_loss_db) {
    reached_weight_ += weight;
    // A silent sample counts with the lowest level, so that sound fades toward it, and has nothing else to give.
    initial_ += weight * static_cast<float>(sample.initial);
    reflected_ += weight * (static_cast<float>(sample.reflected) - reflected_loss_db / FieldSample::level_step_db);
    if (!sample.is_audible()) return;
    audible_weight_ += weight;
    early_decay_ += weight * static_cast<float>(sample.early_decay);
    late_decay_ += weight * static_cast<float>(sample.late_decay);
    detour_s_ += weight * sample.detour_s();
    direction_ += weight * (sample.reach == Reach::in_sight ? straight_direction_ : sample.unit_direction());
  }

  [[nodiscard]] bool is_reached() const { return reached_weight_ > 0; }

  /// Turns silence along the straight line into the mean.
  void apply_to(Acoustics& acoustics) const {
    if (audible_weight_ <= 0) return;
    acoustics.initial_db = FieldSample::level_db(initial_ / reached_weight_);
    acoustics.reflected_db = std::max(FieldSample::level_db(reflected_ / reached_weight_), silence_db);
    acoustics.early_decay_s = FieldSample::decay_s(early_decay_ / audible_weight_);
    acoustics.late_decay_s = FieldSample::decay_s(late_decay_ / audible_weight_);
    acoustics.delay_s += detour_s_ / audible_weight_;
    acoustics.direction = unit_or(direction_ / audible_weight_, straight_direction_);
  }

 private:
  Vec3 straight_direction_;
  float reached_weight_ = 0;
  float audible_weight_ = 0;
  float initial_ = 0;
  float reflected_ = 0;
  float early_decay_ = 0;
  float late_decay_ = 0;
  float detour_s_ = 0;
  Vec3 direction_{0};
};

/// How much of the way from `inside` to `outside` lies in the box.
float share_inside(const Box& box, Vec3 inside, Vec3 outside) {
  const Vec3 nearest = glm::clamp(outside, box.min, box.max);
  float share = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const float way_m = outside[axis] - inside[axis];
    if (nearest[axis] != outside[axis] && way_m != 0) share = std::min(share, (nearest[axis] - inside[axis]) / way_m);
  }
  return std::max(share, 1e-9F);
}

/// Adds one probe's samples, with weights that sum to `weight`.
void add_samples(TileCache& tiles, const BakedProbe& probe, const SourceStencil& source, float weight,
                 float reflected_loss_db, SampleMean& mean) {
  Blend<FieldSample, 8> samples;
  float total = 0;
  for (const auto& [point, share] : source.emitters) {
    if (!probe.summary().emitters.contains(point)) continue;
    const FieldSample sample = tiles.sample(probe, point);
    if (sample.reach == Reach::none) continue;
    samples.add(sample, share);
    total += share;
  }
  for (const auto& [sample, share] : samples) mean.add(sample, weight * share / total, reflected_loss_db);
}

}  // namespace

Status listener_status(const Bake& bake, const ListenerStencil& listener) {
  if (listener.probes.empty()) return Status::no_probe;
  const auto is_baked = [&](const auto& part) { return bake.probes[part.item] != nullptr; };
  return std::ranges::any_of(listener.probes, is_baked) ? Status::ok : Status::not_baked;
}

float outdoorness_at(const Bake& bake, const ListenerStencil& listener) {
  float sum = 0;
  float total = 0;
  for (const auto& [probe, weight] : listener.probes) {
    if (!bake.probes[probe]) continue;
    sum += weight * bake.probes[probe]->summary().outdoorness;
    total += weight;
  }
  return total > 0 ? std::min(sum / total, 1.0F) : 0;
}

void Query::set_bake(const Bake& bake) {
  const auto is_kept = [](const ProbePointer& before, const ProbePointer& after) { return !before || before == after; };
  if (!std::ranges::equal(bake_.probes, bake.probes, is_kept)) tiles_.clear();
  bake_ = bake;
}

Answer Query::answer(Vec3 source, Vec3 listener) {
  return answer(source_stencil(bake_, source), listener_stencil(bake_, listener));
}

Answer Query::answer(const SourceStencil& source, const ListenerStencil& listener) {
  Answer answer{listener_status(bake_, listener), {}, glm::distance(source.position, listener.position)};
  Acoustics& acoustics = answer.acoustics;
  acoustics.delay_s = answer.straight_m / speed_of_sound_m_s;
  acoustics.direction = unit_or(source.position - listener.position, acoustics.direction);
  acoustics.outdoorness = outdoorness_at(bake_, listener);

  SampleMean mean(acoustics.direction);
  bool is_outside = false;
  bool is_simulated = false;
  for (const auto& [index, weight] : listener.probes) {
    const ProbePointer& probe = bake_.probes[index];
    if (!probe) continue;
    const ProbeSummary& summary = probe->summary();
    const Box region = bake_.emitter_lattice.bounds_of(summary.emitters);
    if (region.contains(source.position)) {
      is_simulated = true;
      add_samples(tiles_, *probe, source, weight, 0, mean);
    } else if (!summary.enclosed) {
      // The source is taken to be where the line to it leaves the region, and to go on from there in free field.
      is_outside = true;
      const float share = share_inside(region, summary.position, source.position);
      const SourceStencil at_edge = source_stencil(bake_, glm::mix(summary.position, source.position, share));
      add_samples(tiles_, *probe, at_edge, weight, -20 * std::log10(share), mean);
    }
  }
  if (is_outside && !is_simulated) answer.status = Status::extrapolated;

  if (mean.is_reached()) {
    mean.apply_to(acoustics);
  } else if (bake_.geometry->is_clear(ray_origin(listener.position), ray_origin(source.position))) {
    // With nothing simulated to go by, a source in plain sight is heard as in free field.
    acoustics.initial_db = 0;
    if (answer.status == Status::ok) answer.status = Status::extrapolated;
  } else if (answer.status == Status::ok) {
    answer.status = Status::unreachable;
  }
  return answer;
}

}  // namespace earshot
