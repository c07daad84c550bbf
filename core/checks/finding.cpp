#include "core/checks/finding.h"

#include <fmt/format.h>
#include <map>
#include <numeric>

#include "core/base/hash.h"
#include "core/runtime/geometry/box_tree.h"

namespace earshot {
namespace {

/// A rebake may move a finding's worst place by this much.
constexpr float accepted_drift_m = 2;

bool is_covered_by(const Finding& finding, const Acceptance& acceptance) {
  return finding.check == acceptance.check && finding.topic == acceptance.topic &&
         finding.severity <= acceptance.severity && finding.radius_m <= 2 * acceptance.radius_m + accepted_drift_m &&
         glm::distance(finding.position, acceptance.position) <= acceptance.radius_m + accepted_drift_m;
}

Finding worst_of(const Findings& findings, std::span<const uint32_t> group) {
  Finding worst = findings[std::ranges::max(
      group, {}, [&](uint32_t one) { return std::pair(findings[one].severity, findings[one].badness); })];
  worst.count = 0;
  for (const uint32_t one : group) {
    worst.count += findings[one].count;
    worst.radius_m =
        std::max(worst.radius_m, glm::distance(worst.position, findings[one].position) + findings[one].radius_m);
  }
  return worst;
}

}  // namespace

std::string Finding::id() const {
  return fmt::format("{:06x}", hash_bytes(fmt::format("{} {} {}", check, topic, format_position(position))) >> 40);
}

std::string Finding::place() const {
  return room.empty() ? format_position(position) : fmt::format("{} ({})", format_position(position), printable(room));
}

std::vector<std::vector<uint32_t>> touching_groups(std::span<const Box> boxes) {
  std::vector<uint32_t> order;
  const BoxTree tree = BoxTree::build(boxes, 8, order);
  std::vector<bool> is_taken(boxes.size());
  std::vector<std::vector<uint32_t>> groups;
  for (uint32_t first = 0; first < boxes.size(); ++first) {
    if (is_taken[first]) continue;
    is_taken[first] = true;
    std::vector<uint32_t>& group = groups.emplace_back(1, first);
    for (size_t next = 0; next < group.size(); ++next) {
      const Box& box = boxes[group[next]];
      tree.search([&](const Box& bounds) { return bounds.overlaps(box); },
                  [&](uint32_t place) {
                    if (const uint32_t other = order[place]; !is_taken[other] && boxes[other].overlaps(box)) {
                      is_taken[other] = true;
                      group.push_back(other);
                    }
                    return false;
                  });
    }
  }
  return groups;
}

Findings merge_neighbours(Findings findings, float apart_m) {
  std::map<std::string, Findings> by_topic;
  for (Finding& finding : findings) by_topic[finding.topic].push_back(std::move(finding));
  Findings merged;
  for (const auto& [topic, alike] : by_topic) {
    if (apart_m == infinity) {
      std::vector<uint32_t> all(alike.size());
      std::iota(all.begin(), all.end(), 0);
      merged.push_back(worst_of(alike, all));
      continue;
    }
    std::vector<Box> boxes(alike.size());
    std::ranges::transform(alike, boxes.begin(),
                           [&](const Finding& finding) { return Box::around(finding.position, apart_m / 2); });
    for (const std::vector<uint32_t>& group : touching_groups(boxes)) merged.push_back(worst_of(alike, group));
  }
  return merged;
}

void apply_acceptances(const std::vector<Acceptance>& accepted, Findings& findings) {
  for (Finding& finding : findings) finding.acceptance.reset();
  // Each acceptance covers only the nearest finding, so that a new problem beside an accepted one is still reported.
  for (const Acceptance& acceptance : accepted) {
    Finding* nearest = nullptr;
    const auto distance_m = [&](const Finding& finding) {
      return glm::distance(finding.position, acceptance.position);
    };
    for (Finding& finding : findings) {
      if (finding.acceptance || !is_covered_by(finding, acceptance)) continue;
      if (nearest == nullptr || distance_m(finding) < distance_m(*nearest)) nearest = &finding;
    }
    if (nearest != nullptr) nearest->acceptance = acceptance;
  }
}

void accept_finding(Project& project, const Finding& finding, const std::string& note) {
  if (Acceptance* earlier = finding.acceptance ? find_object(project.accepted, finding.acceptance->id) : nullptr) {
    earlier->note = note;
    return;
  }
  project.accepted.push_back({finding.check, finding.topic, finding.severity, round_to(finding.position, 100),
                              std::ceil(finding.radius_m * 10) / 10, note, new_object_id()});
}

Fix pin_probes_fix(std::string title, std::vector<Vec3> probes) {
  return {std::move(title), [probes = std::move(probes)](Project& project) {
            std::vector<Vec3>& pinned = project.bake.pinned_probes;
            for (const Vec3 probe : probes) {
              if (std::ranges::find(pinned, probe) == pinned.end()) pinned.push_back(probe);
            }
          }};
}

std::string format_position(Vec3 position) {
  const Vec3 rounded = round_to(position, 10);
  return fmt::format("{}, {}, {}", rounded.x, rounded.y, rounded.z);
}

}  // namespace earshot
