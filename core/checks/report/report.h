#pragma once

#include <span>
#include <string>

#include "core/checks/checks.h"
#include "core/rooms/room_table.h"

namespace earshot {

struct Report {
  Findings findings;  ///< Sorted with errors first, then in the order of the checks, then with the worst first.
  Coverage coverage;
  std::shared_ptr<const Geometry> geometry;
  std::vector<Expectation> expectations;
  std::vector<const Check*> checks;   ///< The checks that ran.
  std::vector<const Check*> skipped;  ///< The checks that did not run because no probe is baked and up to date.
  std::optional<Bake> saved;          ///< The saved bake file, which the game loads.
  RoomTable rooms;

  /// Counts the findings of this severity that are not accepted.
  [[nodiscard]] size_t count(Severity severity) const;
  [[nodiscard]] size_t accepted_count() const;
  /// Returns the counts as text, such as "2 errors, 1 warning, 3 accepted".
  [[nodiscard]] std::string summary() const;
  /// Returns sentences that say which bake was checked, and how much floor was not checked.
  [[nodiscard]] std::string scope() const;
};

/// Runs the checks named in `only`, or all checks if `only` is empty. Throws an Error if a stop is requested.
Report run_checks(const CheckInputs& subject, const Progress& progress = {}, std::span<const std::string> only = {});

}  // namespace earshot
