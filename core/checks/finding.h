#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/project/project.h"

namespace earshot {

/// A change to the project that removes a finding.
struct Fix {
  std::string title;
  std::function<void(Project&)> apply;  ///< Empty if baking does it.
};

/// Where to stand, and what to play, to hear something.
struct Spot {
  std::optional<Vec3> listener;
  std::optional<Vec3> source;
  ObjectId source_id;  ///< Empty if any sound will do.
  std::string category;
  std::vector<std::string> states;  ///< The game states that are on.
};

struct Finding {
  std::string check;
  /// Which of the check's faults it is, or of what object. Only findings of one topic merge or share an acceptance.
  std::string topic;
  Severity severity = Severity::warning;
  Vec3 position{0};
  std::string message;
  std::string advice;
  double badness = 0;  ///< Orders the findings of one check.
  size_t count = 1;    ///< Of the places that were merged into it.
  float radius_m = 0;  ///< They all lie this near to `position`.
  Spot spot;
  ObjectId object;  ///< What to select to mend it, if anything.
  std::optional<Fix> fix;
  std::optional<Acceptance> acceptance;

  /// Short, and the same for as long as the finding stays where it is.
  [[nodiscard]] std::string id() const;
  /// "error", "warning" or "accepted".
  [[nodiscard]] std::string_view standing() const { return acceptance ? "accepted" : severity_names.of(severity); }
};
using Findings = std::vector<Finding>;

/// The numbers of the boxes in each group that touch one another.
std::vector<std::vector<uint32_t>> touching_groups(std::span<const Box> boxes);
/// Findings of one topic that are linked by steps of up to `apart_m` become the worst of them.
Findings merge_neighbours(Findings findings, float apart_m);

/// Gives each finding the acceptance that covers it, if any. One that has since grown much or become an error has none.
void apply_acceptances(const std::vector<Acceptance>& accepted, Findings& findings);
/// If it is accepted already, that replaces the note.
void accept_finding(Project& project, const Finding& finding, const std::string& note);

/// Does not add one twice.
Fix pin_probes_fix(std::string title, std::vector<Vec3> probes);
/// "1.5, 0, -3.2"
std::string format_position(Vec3 position);

}  // namespace earshot
