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
  std::function<void(Project&)> apply;  ///< Empty if the fix is to bake.
};

/// The listener, source and game states with which a finding or a change can be heard.
struct Spot {
  std::optional<Vec3> listener;
  std::optional<Vec3> source;
  ObjectId source_id;  ///< Empty if any sound will do.
  std::string category;
  std::vector<std::string> states;  ///< The game states that are on.
};

struct Finding {
  std::string check;
  /// The kind of problem within the check, or the object that has the problem. Findings are merged, or matched to an
  /// acceptance, only if their topics are equal.
  std::string topic;
  Severity severity = Severity::warning;
  Vec3 position{0};
  std::string message;
  std::string advice;
  double badness = 0;  ///< Ranks the findings of one check. Higher is worse.
  size_t count = 1;    ///< The number of places that were merged into this finding.
  float radius_m = 0;  ///< All the merged places lie within this distance of `position`.
  Spot spot;
  ObjectId object;  ///< The object to select in order to fix the problem, if there is one.
  std::optional<Fix> fix;
  std::optional<Acceptance> acceptance;
  std::string room;  ///< The name of the room that the finding is in or beside. It may be empty.

  /// Returns a short id, which stays the same as long as the finding does not move.
  [[nodiscard]] std::string id() const;
  /// Returns the position and the room, such as "1.5, 0, -3.2 (Vestry)".
  [[nodiscard]] std::string place() const;
  /// Returns "error", "warning" or "accepted".
  [[nodiscard]] std::string_view standing() const { return acceptance ? "accepted" : severity_names.of(severity); }
};
using Findings = std::vector<Finding>;

/// Groups the boxes that overlap, directly or through other boxes. Returns the indices of each group's boxes.
std::vector<std::vector<uint32_t>> touching_groups(std::span<const Box> boxes);
/// Merges each cluster of findings into its worst finding. A cluster has one topic, and its findings are linked by
/// steps of at most `apart_m` along each axis.
Findings merge_neighbours(Findings findings, float apart_m);

/// Gives each finding the acceptance that covers it, if any. An acceptance no longer covers a finding that has grown
/// much larger or has become an error.
void apply_acceptances(const std::vector<Acceptance>& accepted, Findings& findings);
/// Adds an acceptance of the finding to the project. If the finding is already accepted, only replaces the note.
void accept_finding(Project& project, const Finding& finding, const std::string& note);

/// Returns a fix that pins `probes`, skipping any that are already pinned.
Fix pin_probes_fix(std::string title, std::vector<Vec3> probes);
/// Formats a position to the nearest 0.1 m, such as "1.5, 0, -3.2".
std::string format_position(Vec3 position);

}  // namespace earshot
