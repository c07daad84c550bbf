#pragma once

#include <list>
#include <unordered_map>

#include "core/runtime/paths/path_tree.h"
#include "core/runtime/paths/taut_path.h"

namespace earshot {

/// Finds the shortest path through the air. Searches from the last few `from` positions are cached, so pass the end
/// that many pairs share as `from`. A result depends only on the two points, never on the cache, unless a
/// TimeLimit allows shortcuts. Not thread-safe.
class PathFinder {
 public:
  /// The approximate maximum by which estimate() overestimates a path's length.
  static constexpr float estimate_error_m = 3;

  explicit PathFinder(std::shared_ptr<const Airways> airways) : airways_(std::move(airways)) {}
  /// Makes a finder for the same level with the given doorways shut. It reuses the results of the rays that `open` has
  /// cast, so `open` must outlive it.
  PathFinder(PathFinder& open, std::span<const Doorway> shut)
      : airways_(std::make_shared<Airways>(*open.airways_, shut)), open_(&open) {}

  [[nodiscard]] const Airways& airways() const { return *airways_; }

  /// Returns the shortest path, including both end points, or an empty list if there is no path.
  Bends find(Vec3 from, Vec3 to);

  /// Returns `earlier` with its ends moved to the two points and pulled taut, or an empty list if they have moved too
  /// far. The path keeps its side of every obstacle, so a shorter one may exist.
  [[nodiscard]] Bends follow(const Bends& earlier, Vec3 from, Vec3 to) const;

  /// Searches the paths from `from` up to this length, which find() otherwise does as it needs them.
  void prepare(Vec3 from, float length_m);

  /// Returns the graph nodes at which a path from `point` enters the graph. The last result is cached.
  const Airways::EntryNodes& entry_nodes_of(Vec3 point);

  /// Returns a rough path, or nothing if there is none, at a much lower cost than find(). `entry_nodes` are those of
  /// `to`.
  std::optional<PathTree::Way> estimate(Vec3 from, const Airways::EntryNodes& entry_nodes, Vec3 to);

 private:
  /// The cached shortest paths from one graph node.
  struct Search {
    uint32_t node = 0;
    PathTree tree;
    std::unordered_map<uint32_t, Bends> taut_paths;
  };
  struct Candidate {
    Search* search = nullptr;
    uint32_t node = 0;
    PathTree::Way way;
  };

  /// Puts the search from a node at the front of the cache.
  void use_search_from(uint32_t node);
  /// A shortcut for start_from(), with one search that starts near `from` and is kept while it is in sight. Returns
  /// false if no node is in sight.
  bool start_near(Vec3 from);
  void start_from(Vec3 from);
  std::vector<Candidate> candidates(Vec3 from, const Airways::EntryNodes& entry_nodes, Vec3 to);
  Bends tightened(const Candidate& candidate, Vec3 from, Vec3 to);
  /// Tries short detours beside, over and under the first obstacle on the straight line, and replaces `best` if one is
  /// shorter. This finds paths around objects that are too small for the graph.
  void try_sidesteps(Vec3 from, Vec3 to, Bends& best) const;

  std::shared_ptr<const Airways> airways_;
  PathFinder* open_ = nullptr;
  std::optional<Vec3> from_;
  std::optional<Vec3> entry_nodes_point_;
  Airways::EntryNodes entry_nodes_;
  size_t searches_in_use_ = 0;
  /// The cache, most recently used first. The first `searches_in_use_` entries belong to `from_`.
  std::list<Search> searches_;
};

}  // namespace earshot
