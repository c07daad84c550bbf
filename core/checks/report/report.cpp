#include "core/checks/report/report.h"

#include <fmt/format.h>

#include <utility>

#include "core/bake/job/bake_warnings.h"
#include "core/checks/probing/sweep.h"
#include "core/runtime/design_json/design_file.h"

namespace earshot {

namespace {

/// Fills in the positions that the check did not set in the finding's spot. The listener goes to a nearby walkable
/// position. The source goes to the finding, or just below the listener if the finding is within 1 m.
void complete_spot(const Inspection& inspection, Finding& finding) {
  Spot& spot = finding.spot;
  const Vec3 listener =
      spot.listener
          ? *spot.listener
          : inspection.coverage.ear_near(finding.position, inspection.geometry, 1.5F).value_or(finding.position);
  const bool is_apart = glm::distance(listener, finding.position) > 1;
  spot.source = round_to(spot.source.value_or(is_apart ? finding.position : own_sound_of(listener)), 1000);
  spot.listener = round_to(listener, 1000);
}

/// Returns the room of the finding, or that of its listener if the finding is in a wall. A finding about the whole
/// level stands at the level's centre, and has no room.
std::string room_name_of(const Finding& finding, const RoomMap& map) {
  if (finding.position == round_to(map.geometry->bounds().center(), 100) && finding.count == 1 &&
      !finding.fix.value_or(Fix()).apply)
    return {};
  uint32_t room = map.room_at(finding.position);
  if (room == no_room) room = map.room_at(finding.spot.listener.value_or(finding.position));
  return room != no_room ? map.rooms[room].name : "";
}

}  // namespace

size_t Report::count(Severity severity) const {
  return std::ranges::count_if(
      findings, [&](const Finding& finding) { return finding.severity == severity && !finding.acceptance; });
}

size_t Report::accepted_count() const {
  return findings.size() - count(Severity::error) - count(Severity::warning);
}

std::string Report::summary() const {
  std::string text = "No findings";
  if (accepted_count() < findings.size()) {
    text =
        fmt::format("{}, {}", counted(count(Severity::error), "error"), counted(count(Severity::warning), "warning"));
  }
  return accepted_count() > 0 ? fmt::format("{}, {} accepted", text, accepted_count()) : text;
}

std::string Report::scope() const {
  std::string text = saved ? fmt::format("Bake {}: {}.", format_bake_hash(saved->file_hash), describe_probes(*saved))
                           : "There is no bake.";
  if (coverage.left_out_m2 > 0) {
    text += fmt::format(" Only part of the level was checked: bake volumes leave out {:.0f} of its {:.0f} m² of floor.",
                        coverage.left_out_m2, coverage.left_out_m2 + coverage.areas.total_m2());
  }
  return text;
}

Report run_checks(const CheckInputs& subject, const Progress& progress, std::span<const std::string> only) {
  Inspection inspection(subject, progress);
  Report report;
  report.geometry = subject.bake.geometry;
  report.saved = subject.saved;
  report.expectations = subject.project.expectations;
  inspection.begin("Rooms", 0.05F, 0.15F);
  const std::shared_ptr<const RoomMap> map = current_rooms(subject.scene, subject.saved);
  report.rooms = {map, find_room_materials(*map, *subject.scene.level, subject.project),
                  measure_rooms(*map, inspection.query.bake(), subject.listening)};
  float done = 0.15F;
  for (const Check& check : all_checks) {
    const float start = std::exchange(done, std::min(done + check.effort, 1.0F));
    if (!only.empty() && std::ranges::find(only, check.name) == only.end()) continue;
    if (check.needs_capture && subject.captures.empty()) continue;
    if (check.needs_bake && inspection.query.bake().probes_done() == 0) {
      report.skipped.push_back(&check);
      continue;
    }
    inspection.begin(check.title, start, done);
    Findings findings = check.run(inspection);
    std::ranges::stable_sort(findings, std::greater(), &Finding::badness);
    for (Finding& finding : findings) {
      finding.check = check.name;
      finding.position = round_to(finding.position, 100);
      complete_spot(inspection, finding);
      finding.room = room_name_of(finding, *map);
      report.findings.push_back(std::move(finding));
    }
    report.checks.push_back(&check);
  }
  std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
  apply_acceptances(subject.project.accepted, report.findings);
  report.coverage = std::move(inspection.coverage);
  return report;
}

}  // namespace earshot
