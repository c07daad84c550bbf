#include "core/bake/air/air_graph_builder.h"

#include <algorithm>
#include <optional>

#include "core/bake/air/air_blocks.h"
#include "core/level/cache.h"
#include "core/level/parallel.h"

namespace earshot {
namespace {

/// A pocket with at least this many cells is roomy. A smaller pocket gets fewer and shorter shortcuts.
constexpr int roomy_cells = 24;

/// An unobstructed step from a cell of one pocket to a cell of another.
struct Crossing {
  AirGraph::Pair hubs;
  std::array<Vec3, 2> ends;
};

/// A connection between two hubs through intermediate nodes. It has no nodes if the hubs are linked directly.
struct Gate {
  AirGraph::Pair hubs;
  std::vector<Vec3> nodes;
};

class AirGraphBuilder {
 public:
  explicit AirGraphBuilder(const Geometry& geometry) : geometry_(geometry) {
    const std::vector<Box> cubes = air_cubes(geometry);
    cube_tree_ = BoxTree::build(cubes, 1, cube_order_);
    blocks_.resize(cubes.size());
    for_each_in_parallel(cubes.size(), [&](size_t block) { blocks_[block] = AirBlock(geometry, cubes[block]); });
    for (const AirBlock& block : blocks_) {
      first_hubs_.push_back(static_cast<uint32_t>(nodes_.size()));
      for (const AirBlock::Pocket& pocket : block.pockets()) {
        nodes_.push_back({pocket.hub, block.cube().size().x, pocket.cell_count >= roomy_cells, first_hubs_.size()});
      }
    }
  }

  AirGraph build() {
    std::vector<std::vector<Gate>> gates(blocks_.size());
    for_each_in_parallel(blocks_.size(), [&](size_t block) { gates[block] = gates_of(block); });
    for (const std::vector<Gate>& some : gates) {
      for (const Gate& gate : some) add_gate(gate);
    }
    add_shortcuts();
    return renumbered();
  }

 private:
  struct Node {
    Vec3 position;
    float cube_m;
    bool is_roomy;
    size_t rank;  ///< The position of the node's block in the block order, by which the nodes are sorted.
  };

  [[nodiscard]] std::optional<size_t> block_at(Vec3 point) const {
    std::optional<size_t> found;
    cube_tree_.search([&](const Box& box) { return box.contains(point); },
                      [&](uint32_t place) {
                        found = cube_order_[place];
                        return true;
                      });
    return found;
  }

  /// Adds the crossings that leave a block through one face. To avoid duplicates, only the smaller of two adjacent
  /// blocks adds them, or the one at the lower coordinate if their sizes are equal.
  void add_crossings_out(size_t number, int axis, int way, std::vector<Crossing>& crossings) const {
    const AirBlock& block = blocks_[number];
    Vec3 step(0);
    step[axis] = static_cast<float>(way) * block.cell_m();
    IndexBox face = AirBlock::cells();
    face.origin[axis] = way > 0 ? AirBlock::cells_per_side - 1 : 0;
    face.size[axis] = 1;
    const std::optional<size_t> beside = block_at(block.center_of(face.origin) + step);
    if (!beside) return;
    const AirBlock& other = blocks_[*beside];
    if (other.cell_m() < block.cell_m() || (other.cell_m() == block.cell_m() && way < 0)) return;
    if (block.is_empty() && other.is_empty()) face.size = Int3(1);
    face.for_each([&](Int3 cell) {
      const Vec3 from = block.center_of(cell);
      const Int3 next = other.cell_at(from + step);
      const Vec3 to = other.is_empty() ? from + step : other.center_of(next);
      if (!geometry_.is_clear(from, to)) return;
      crossings.push_back(
          {{first_hubs_[number] + block.pocket_of(cell), first_hubs_[*beside] + other.pocket_of(next)}, {from, to}});
    });
  }

  void add_crossings_within(size_t number, std::vector<Crossing>& crossings) const {
    const AirBlock& block = blocks_[number];
    if (block.pockets().size() < 2) return;
    AirBlock::cells().for_each([&](Int3 cell) {
      for (int axis = 0; axis < 3; ++axis) {
        std::array cells{cell, cell};
        if (++cells[1][axis] == AirBlock::cells_per_side || block.pocket_of(cells[0]) == block.pocket_of(cells[1]))
          continue;
        if (block.pocket_of(cells[0]) > block.pocket_of(cells[1])) std::swap(cells[0], cells[1]);
        const std::array ends{block.center_of(cells[0]), block.center_of(cells[1])};
        if (!geometry_.is_clear(ends[0], ends[1])) continue;
        crossings.push_back(
            {{first_hubs_[number] + block.pocket_of(cells[0]), first_hubs_[number] + block.pocket_of(cells[1])}, ends});
      }
    });
  }

  [[nodiscard]] float length_through(const Crossing& crossing) const {
    return glm::distance(nodes_[crossing.hubs[0]].position, crossing.ends[0]) +
           glm::distance(crossing.ends[0], crossing.ends[1]) +
           glm::distance(crossing.ends[1], nodes_[crossing.hubs[1]].position);
  }

  [[nodiscard]] Gate gate_through(const Crossing& crossing, bool may_go_straight) const {
    const Vec3 from = nodes_[crossing.hubs[0]].position;
    const Vec3 to = nodes_[crossing.hubs[1]].position;
    if (may_go_straight && geometry_.is_clear(from, to)) return {crossing.hubs};
    if (geometry_.is_clear(crossing.ends[0], to)) return {crossing.hubs, {crossing.ends[0]}};
    if (geometry_.is_clear(from, crossing.ends[1])) return {crossing.hubs, {crossing.ends[1]}};
    return {crossing.hubs, {crossing.ends[0], crossing.ends[1]}};
  }

  /// Returns one gate for each separate opening between two pockets. A gate uses its opening's shortest crossing.
  [[nodiscard]] std::vector<Gate> gates_of(size_t block) const {
    std::vector<Crossing> crossings;
    add_crossings_within(block, crossings);
    for (int side = 0; side < 6; ++side) add_crossings_out(block, side / 2, side % 2 * 2 - 1, crossings);
    std::ranges::stable_sort(crossings, {},
                             [&](const Crossing& one) { return std::pair(one.hubs, length_through(one)); });
    const float touching_m = 1.8F * blocks_[block].cell_m();
    std::vector<Gate> gates;
    std::vector<bool> is_taken(crossings.size());
    for (size_t first = 0; first < crossings.size(); ++first) {
      if (is_taken[first]) continue;
      const AirGraph::Pair hubs = crossings[first].hubs;
      gates.push_back(gate_through(crossings[first], gates.empty() || gates.back().hubs != hubs));
      std::vector<size_t> opening{first};
      for (size_t next = 0; next < opening.size(); ++next) {
        for (size_t other = first + 1; other < crossings.size() && crossings[other].hubs == hubs; ++other) {
          if (is_taken[other] || glm::distance(crossings[opening[next]].ends[0], crossings[other].ends[0]) > touching_m)
            continue;
          is_taken[other] = true;
          opening.push_back(other);
        }
      }
    }
    return gates;
  }

  void add_gate(const Gate& gate) {
    uint32_t last = gate.hubs[0];
    for (const Vec3 position : gate.nodes) {
      pairs_.push_back({last, static_cast<uint32_t>(nodes_.size())});
      nodes_.push_back({position, nodes_[last].cube_m, false, nodes_[last].rank});
      last = pairs_.back()[1];
    }
    pairs_.push_back({last, gate.hubs[1]});
  }

  [[nodiscard]] std::vector<Vec3> positions() const {
    std::vector<Vec3> all(nodes_.size());
    std::ranges::transform(nodes_, all.begin(), &Node::position);
    return all;
  }

  /// Links each node to the nearby roomy pockets that it can see, so that paths need not zigzag from block to block.
  void add_shortcuts() {
    constexpr size_t most_from_roomy = 26;
    constexpr size_t most_from_small = 6;
    const PointIndex index(positions());
    std::vector<std::vector<uint32_t>> linked(nodes_.size());
    for_each_in_parallel(nodes_.size(), [&](size_t number) {
      const Node& node = nodes_[number];
      std::vector<std::pair<float, uint32_t>> near;
      index.for_each_within(node.position, (node.is_roomy ? 1.8F : 1.25F) * node.cube_m,
                            [&](uint32_t other, float distance_m) {
                              if (nodes_[other].is_roomy && other != number && nodes_[other].cube_m >= node.cube_m)
                                near.emplace_back(distance_m, other);
                            });
      std::ranges::sort(near);
      for (const auto& [distance_m, other] : near) {
        if (linked[number].size() == (node.is_roomy ? most_from_roomy : most_from_small)) break;
        if (geometry_.is_clear(node.position, nodes_[other].position)) linked[number].push_back(other);
      }
    });
    for (uint32_t node = 0; node < linked.size(); ++node) {
      for (const uint32_t other : linked[node]) pairs_.push_back({node, other});
    }
  }

  /// Returns the graph with its nodes numbered block by block. Small pockets without links are dropped, because they
  /// are mostly the insides of objects.
  AirGraph renumbered() {
    std::vector<bool> is_linked(nodes_.size());
    for (const auto& [from, to] : pairs_) is_linked[from] = is_linked[to] = true;
    std::vector<uint32_t> kept;
    for (uint32_t node = 0; node < nodes_.size(); ++node) {
      if (is_linked[node] || nodes_[node].is_roomy) kept.push_back(node);
    }
    std::ranges::stable_sort(kept, {}, [&](uint32_t node) { return nodes_[node].rank; });
    std::vector<uint32_t> numbers(nodes_.size());
    std::vector<Vec3> places(kept.size());
    for (uint32_t number = 0; number < kept.size(); ++number) {
      numbers[kept[number]] = number;
      places[number] = nodes_[kept[number]].position;
    }
    for (AirGraph::Pair& pair : pairs_) pair = {numbers[pair[0]], numbers[pair[1]]};
    return {std::move(places), std::move(pairs_)};
  }

  const Geometry& geometry_;
  BoxTree cube_tree_;
  std::vector<uint32_t> cube_order_;
  std::vector<AirBlock> blocks_;
  std::vector<uint32_t> first_hubs_;  ///< The index in `nodes_` of each block's first hub.
  std::vector<Node> nodes_;
  std::vector<AirGraph::Pair> pairs_;
};

}  // namespace

AirGraph build_air_graph(const Geometry& geometry) {
  return AirGraphBuilder(geometry).build();
}

std::shared_ptr<const AirGraph> air_graph_of(const Level& level) {
  std::call_once(level.air->once, [&] {
    level.air->graph = std::make_shared<AirGraph>(cached("air", level.geometry_hash, level.mesh.triangles.size(),
                                                         [&] { return build_air_graph(*level.geometry); }));
  });
  return level.air->graph;
}

}  // namespace earshot
