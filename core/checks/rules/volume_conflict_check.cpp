#include <fmt/format.h>
#include <map>

#include "core/checks/checks.h"
#include "core/runtime/design/volume_index.h"

namespace earshot {
namespace {

/// A smaller overlap is not reported, because the volumes of neighbouring rooms often overlap slightly.
constexpr double least_overlap_m2 = 2;

bool can_apply_together(const Volume& one, const Volume& other, const Design& design) {
  if (!one.state.empty() && one.state == other.state && one.while_off != other.while_off) return false;
  return std::ranges::any_of(design.categories(), [&](const FullCategory& category) {
    return category.is_among(one.categories) && category.is_among(other.categories);
  });
}

/// Returns the name of a value that the two volumes set differently, or an empty string if there is none.
std::string_view disputed_value(const Volume& one, const Volume& other) {
  const auto decay_of = [](const Volume& volume) { return std::pair(volume.decay_s, volume.decay_scale); };
  if ((one.decay_s || one.decay_scale) && (other.decay_s || other.decay_scale) && decay_of(one) != decay_of(other))
    return "decay";
  for (const VolumeEffect& effect : volume_effects) {
    if (one.*effect.value && other.*effect.value && one.*effect.value != other.*effect.value) return effect.key;
  }
  return !one.reverb_set.empty() && !other.reverb_set.empty() && one.reverb_set != other.reverb_set ? "reverb set" : "";
}

Finding finding_for_conflict(const Volume& earlier, const Volume& later, Vec3 position, double area_m2) {
  const auto bulk_m3 = [](const Volume& volume) {
    const Vec3 size = volume.own_bounds().size();
    return size.x * size.y * size.z;
  };
  const Volume& smaller = bulk_m3(earlier) < bulk_m3(later) ? earlier : later;
  return {
      .topic = std::min(earlier.id, later.id) + " " + std::max(earlier.id, later.id),
      .position = position,
      .message = fmt::format(
          R"(The volumes "{0}" and "{1}" set different values of {2} on {3:.0f} m² of floor, and have the same priority. "{1}" wins only because it is later in the list.)",
          earlier.name, later.name, disputed_value(earlier, later), area_m2),
      .advice = "Give the volume that should win a higher priority.",
      .badness = area_m2,
      .spot = {.listener = position},
      .object = smaller.id,
      .fix = Fix{fmt::format("Let \"{}\" win", smaller.name),
                 [id = smaller.id, priority = smaller.priority + 1](Project& project) {
                   if (Volume* raised = find_object(project.volumes, id)) raised->priority = priority;
                 }}};
}

struct Overlap {
  double area_m2 = 0;
  std::vector<Vec3> ears;
};

}  // namespace

Findings check_volume_conflicts(Inspection& inspection) {
  const VolumeIndex& index = inspection.subject.listening.design->volume_index();
  const std::vector<Volume>& volumes = index.volumes();
  std::map<std::pair<size_t, size_t>, Overlap> overlaps;
  std::vector<size_t> inside;
  for (const CoveredSquare& square : inspection.coverage.squares) {
    inside.clear();
    index.for_each_near(square.ear, square.ear, [&](size_t later) {
      if (index.weight_of(later, square.ear, square.ear) < 1) return;
      for (const size_t earlier : inside) {
        if (volumes[earlier].priority != volumes[later].priority ||
            disputed_value(volumes[earlier], volumes[later]).empty())
          continue;
        Overlap& overlap = overlaps[{earlier, later}];
        overlap.area_m2 += square.floor.area_m2();
        overlap.ears.push_back(square.ear);
      }
      inside.push_back(later);
    });
  }
  Findings findings;
  for (const auto& [pair, overlap] : overlaps) {
    const Volume& earlier = volumes[pair.first];
    const Volume& later = volumes[pair.second];
    if (overlap.area_m2 < least_overlap_m2 || !can_apply_together(earlier, later, *inspection.subject.listening.design))
      continue;
    const Vec3 middle = earlier.reach().clipped_to(later.reach()).center();
    const Vec3 position = std::ranges::min(overlap.ears, {}, [&](Vec3 ear) { return glm::distance(ear, middle); });
    findings.push_back(finding_for_conflict(earlier, later, position, overlap.area_m2));
  }
  return findings;
}

}  // namespace earshot
