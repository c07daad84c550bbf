#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>

#include "core/audition/listening.h"
#include "core/bake/scene.h"
#include "core/checks/coverage/coverage.h"
#include "core/checks/finding.h"
#include "core/live/route_map.h"
#include "core/runtime/query/query.h"

namespace earshot {

/// A snapshot of a level and its acoustics, which a worker thread may keep.
struct CheckInputs {
  Project project;
  Scene scene;
  std::shared_ptr<const FloorMap> floors;  ///< The floors that players can reach.
  Bake bake;                               ///< The project's current probe layout, with any baked probes that match it.
  std::optional<Bake> saved;               ///< The saved bake file, which the game loads.
  Listening listening;
  CaptureReplays captures;  ///< The play sessions whose routes are checked.
};

/// Builds the inputs for checking a project. Probes come only from the saved bake, and not from previews.
CheckInputs check_inputs_of(const Project& project, const Scene& scene, std::optional<Bake> saved, Listening listening);

struct Progress {
  /// Receives the title of the current stage, and the completed fraction of all the work.
  std::function<void(std::string_view, float)> report;
  std::stop_token stop;
};

/// The state that all checks share during one run: the inputs, a query, the coverage and the progress.
class Inspection {
 public:
  Inspection(const CheckInputs& inspected, Progress progress);

  const CheckInputs& subject;
  const Project& project;
  const Geometry& geometry;
  Query query;  ///< Excludes stale probes, which could show problems that the next bake removes.
  Coverage coverage;

  /// Starts a stage that spans the fractions `first_share` to `last_share` of all the work.
  void begin(std::string_view title, float first_share, float last_share);
  /// Reports progress within the current stage. Throws an Error if a stop was requested.
  void advance(size_t done, size_t total) const;

 private:
  Progress progress_;
  std::string_view title_;
  float first_share_ = 0;
  float last_share_ = 0;
};

}  // namespace earshot
