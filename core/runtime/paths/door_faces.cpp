#include "core/runtime/paths/door_faces.h"

#include <algorithm>

#include "core/runtime/paths/route_sums.h"

namespace earshot {
namespace {

/// Beyond this distance from a door, the straight-line distance is used instead of searching for a path.
constexpr float searched_m = 80;
/// A lobby between two doors may be too small to hold a node. It is taken to be at most this long.
constexpr float lobby_m = 5;

std::vector<Vec3> face_positions_of(std::span<const Doorway> doorways) {
  std::vector<Vec3> positions;
  for (const Doorway& doorway : doorways) {
    for (const float side : {-0.5F, 0.5F})
      positions.push_back(doorway.center + side * DoorFaces::thickness_m * facing(doorway.yaw_deg));
  }
  return positions;
}

}  // namespace

DoorFaces::DoorFaces(const Airways& airways, std::span<const Doorway> doorways)
    : airways_(airways), positions_(face_positions_of(doorways)), faces_(2 * doorways.size()) {
  for (uint32_t face = 0; face < count(); ++face) {
    faces_[face].entry_nodes = airways.entry_nodes_of(position_of(face));
    for (const uint32_t node : faces_[face].entry_nodes) {
      std::vector<uint32_t>& in_region = faces_by_region_[airways.region_of(node)];
      if (in_region.empty() || in_region.back() != face) in_region.push_back(face);
    }
  }
}

std::vector<uint32_t> DoorFaces::faces_around(Vec3 point, const Airways::EntryNodes& entry_nodes) const {
  std::vector<uint32_t> found;
  for (const uint32_t node : entry_nodes) {
    const auto in_region = faces_by_region_.find(airways_.region_of(node));
    if (in_region == faces_by_region_.end()) continue;
    std::vector<uint32_t> more;
    std::ranges::set_union(found, in_region->second, std::back_inserter(more));
    found = std::move(more);
  }
  const size_t joined_count = found.size();
  positions_.for_each_within(point, lobby_m, [&](uint32_t face, float /*distance_m*/) {
    if (!std::ranges::binary_search(std::span(found).first(joined_count), face) &&
        airways_.is_clear(position_of(face), point))
      found.push_back(face);
  });
  if (found.size() > joined_count) std::ranges::sort(found);
  return found;
}

PathTree& DoorFaces::tree_of(uint32_t face) {
  auto& [entry_nodes, tree, links] = faces_[face];
  return tree ? *tree : tree.emplace(airways_, position_of(face), std::span(entry_nodes.begin(), entry_nodes.count));
}

std::optional<PathTree::Way> DoorFaces::way_from(uint32_t face, const Airways::EntryNodes& entry_nodes, Vec3 to) {
  const Vec3 from = position_of(face);
  const Airways::EntryNodes& own_nodes = faces_[face].entry_nodes;
  const PathTree::Way straight{glm::distance(from, to), to, from};
  PathTree::Way shortest{infinity};
  for (const uint32_t node : entry_nodes) {
    const auto is_joined = [&](uint32_t own) { return airways_.region_of(own) == airways_.region_of(node); };
    if (std::ranges::none_of(own_nodes, is_joined)) continue;
    if (straight.length_m > searched_m) return straight;
    if (const PathTree::Way way = tree_of(face).way(from, node, to); way.length_m < shortest.length_m) shortest = way;
  }
  if (shortest.length_m > straight.length_m && straight.length_m < lobby_m && airways_.is_clear(from, to))
    return straight;
  return shortest.length_m < infinity ? std::optional(shortest) : std::nullopt;
}

const std::vector<DoorFaces::Link>& DoorFaces::links_from(uint32_t face) {
  std::optional<std::vector<Link>>& known = faces_[face].links;
  if (known) return *known;
  std::vector<Link> links;
  for (const uint32_t other : faces_around(position_of(face), faces_[face].entry_nodes)) {
    if (other / 2 == face / 2) continue;
    if (const auto way = way_from(face, faces_[other].entry_nodes, position_of(other)))
      links.push_back({other ^ 1U, way->length_m + thickness_m, weight_of_length(way->length_m + thickness_m)});
  }
  return known.emplace(std::move(links));
}

}  // namespace earshot
