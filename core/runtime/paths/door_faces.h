#pragma once

#include <optional>
#include <unordered_map>

#include "core/runtime/paths/path_tree.h"

namespace earshot {

/// The points just in front of and behind each doorway, which are called faces, and the paths between them with all
/// doors shut. Door N has the faces 2N and 2N + 1. Paths are searched when they are first needed. Not thread-safe.
class DoorFaces {
 public:
  /// The distance between a door's two faces.
  static constexpr float thickness_m = 0.3F;

  /// `airways` must have the doorways shut, and must outlive this object.
  DoorFaces(const Airways& airways, std::span<const Doorway> doorways);

  [[nodiscard]] const Airways& airways() const { return airways_; }
  [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(faces_.size()); }
  [[nodiscard]] Vec3 position_of(uint32_t face) const { return positions_.positions()[face]; }

  /// Returns, in rising order, the faces that `point` may reach without passing a door. `entry_nodes` are the point's.
  [[nodiscard]] std::vector<uint32_t> faces_around(Vec3 point, const Airways::EntryNodes& entry_nodes) const;

  /// Returns the approximate path from a face to `to`, or nothing if there is no path. `entry_nodes` are those of `to`.
  std::optional<PathTree::Way> way_from(uint32_t face, const Airways::EntryNodes& entry_nodes, Vec3 to);

  /// Searches the paths from a face up to this length, which way_from() otherwise does as it needs them.
  void search_within(uint32_t face, float length_m) { tree_of(face).search_within(length_m); }

  /// A step of a route that starts at a face of one door, crosses the air to a second door and passes through it.
  struct Link {
    uint32_t face = 0;  ///< The face on the far side of the second door.
    float length_m = 0;
    double weight = 0;  ///< The weight_of_length().
  };
  const std::vector<Link>& links_from(uint32_t face);

 private:
  struct Face {
    Airways::EntryNodes entry_nodes;
    std::optional<PathTree> tree;
    std::optional<std::vector<Link>> links;
  };

  PathTree& tree_of(uint32_t face);

  const Airways& airways_;
  PointIndex positions_;
  std::vector<Face> faces_;
  std::unordered_map<uint32_t, std::vector<uint32_t>> faces_by_region_;
};

}  // namespace earshot
