// Each check has its own file in rules/. docs/qa.md says what each check reports.
#pragma once

#include <span>

#include "core/checks/inspection.h"

namespace earshot {

Findings check_scale(Inspection& inspection);
Findings check_materials(Inspection& inspection);
Findings check_unheard_parts(Inspection& inspection);
Findings check_coverage(Inspection& inspection);
Findings check_unreached_floors(Inspection& inspection);
Findings check_buried_probes(Inspection& inspection);
Findings check_unbaked(Inspection& inspection);
Findings check_stale(Inspection& inspection);
Findings check_doors(Inspection& inspection);
Findings check_leaks(Inspection& inspection);
Findings check_sealed_openings(Inspection& inspection);
Findings check_jumps(Inspection& inspection);
Findings check_tone(Inspection& inspection);
Findings check_decay(Inspection& inspection);
Findings check_reciprocity(Inspection& inspection);
Findings check_buried_sources(Inspection& inspection);
Findings check_sounds(Inspection& inspection);
Findings check_idle_volumes(Inspection& inspection);
Findings check_volume_conflicts(Inspection& inspection);
Findings check_reverb_range(Inspection& inspection);
Findings check_expectations(Inspection& inspection);
Findings check_route_coverage(Inspection& inspection);
Findings check_route_jumps(Inspection& inspection);

struct Check {
  std::string_view name;  ///< The id that reports and saved projects use, so it must never change.
  std::string_view title;
  Findings (*run)(Inspection&);
  bool needs_bake = false;
  float effort = 0;  ///< The check's approximate share of the total running time, for the progress display.
  bool needs_capture = false;
};

/// The checks in report order. A check for a cause comes before the checks for its symptoms.
inline constexpr std::array<Check, 23> all_checks{{
    {"scale", "Scale", check_scale},
    {"materials", "Materials", check_materials},
    {"unheard-parts", "Hidden parts and tool materials", check_unheard_parts},
    {"coverage", "Probe coverage", check_coverage, false, 0.02F},
    {"unreached-floor", "Floors without probes", check_unreached_floors, false, 0.02F},
    {"buried-probe", "Probes in solids", check_buried_probes},
    {"unbaked", "Unbaked probes", check_unbaked},
    {"stale", "Stale probes", check_stale},
    {"door", "Doors", check_doors},
    {"leak", "Leaks", check_leaks, false, 0.25F},
    {"sealed-opening", "Sealed openings", check_sealed_openings, true},
    {"jump", "Jumps", check_jumps, true, 0.24F},
    {"tone", "Sudden changes of tone", check_tone, true, 0.06F},
    {"decay", "Decay versus room size", check_decay, true, 0.1F},
    {"reciprocity", "Swapped source and listener", check_reciprocity, true, 0.1F},
    {"buried-source", "Sources in walls", check_buried_sources},
    {"sounds", "Missing sounds and names", check_sounds},
    {"idle-volume", "Volumes with no effect", check_idle_volumes},
    {"volume-conflict", "Volumes in conflict", check_volume_conflicts},
    {"reverb-range", "Decay outside the reverb range", check_reverb_range, true, 0.08F},
    {"expectation", "Expectations", check_expectations},
    {"route-coverage", "Routes without probes", check_route_coverage, false, 0, true},
    {"route-jump", "Jumps along routes", check_route_jumps, true, 0, true},
}};

/// Returns the check with that name, or null if there is none.
inline const Check* find_check(std::string_view name) {
  const auto* found = std::ranges::find(all_checks, name, &Check::name);
  return found != all_checks.end() ? found : nullptr;
}

}  // namespace earshot
