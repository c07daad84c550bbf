#include <fmt/format.h>

#include "core/checks/checks.h"

namespace earshot {
namespace {

/// Returns when a listener was first at `ear`, such as "at 12.5 s of monday.capture".
std::string moment_of(Vec3 ear, const CaptureReplays& captures) {
  for (const std::shared_ptr<const CaptureReplay>& replay : captures) {
    for (const RoutePoint& point : replay->capture().route()) {
      if (replay->is_in_level(point) && glm::distance(point.position, ear) < RouteMap::cell_m)
        return fmt::format("at {:.1f} s of {}", point.time_s, path_to_utf8(replay->capture().file().filename()));
    }
  }
  return "between two frames";
}

}  // namespace

Findings check_route_coverage(Inspection& inspection) {
  // Unlike `inspection.query`, this bake includes stale probes, because the game plays them too.
  const Bake& bake = inspection.subject.bake;
  const RouteMap map = RouteMap::of(inspection.subject.captures);
  std::vector<const RouteMap::Cell*> bare;
  std::vector<Box> boxes;
  for (const RouteMap::Cell& cell : map.cells) {
    inspection.advance(&cell - map.cells.data(), map.cells.size());
    if (listener_status(bake, listener_stencil(bake, cell.ear)) == Status::ok) continue;
    bare.push_back(&cell);
    boxes.push_back(Box::around(cell.center, 2 * RouteMap::cell_m));
  }
  Findings findings;
  for (const std::vector<uint32_t>& group : touching_groups(boxes)) {
    const Vec3 position = bare[std::ranges::max(group, {}, [&](uint32_t cell) { return bare[cell]->seconds; })]->ear;
    const bool has_probe = !listener_stencil(bake, position).probes.empty();
    Finding finding{.topic = has_probe ? "not baked" : "no probe", .position = position, .spot = {position}};
    for (const uint32_t cell : group) {
      finding.badness += bare[cell]->seconds;
      finding.radius_m = std::max(finding.radius_m, glm::distance(bare[cell]->ear, position));
    }
    finding.severity = finding.badness >= 1 ? Severity::error : Severity::warning;
    finding.message = fmt::format("A player spent {:.1f} s where {}, and got no acoustics, {}.",
                                  std::max<double>(finding.badness, 0.1),
                                  has_probe ? "the probes are not baked" : "no probe is in sight",
                                  moment_of(position, inspection.subject.captures));
    finding.advice = has_probe ? "Bake the level." : "Pin a probe there, or keep players out of the place.";
    finding.fix = has_probe ? Fix{"Bake"} : pin_probes_fix("Pin a probe here", {round_to(position, 100)});
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace earshot
