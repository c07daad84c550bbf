#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "core/runtime/baked_probe.h"
#include "core/runtime/geometry.h"

namespace earshot {

/// What a bake was made from, to tell when it is stale.
struct BakeInputs {
  uint64_t geometry_hash = 0;
  uint64_t materials_hash = 0;
  uint64_t settings_hash = 0;

  /// In words for the user, such as "geometry".
  [[nodiscard]] std::vector<std::string> differences_from(const BakeInputs& other) const;
  bool operator==(const BakeInputs&) const = default;
};

/// Where the probes stand, with an index to find those near a point.
class ProbeLayout {
 public:
  explicit ProbeLayout(std::vector<Vec3> positions);

  [[nodiscard]] const std::vector<Vec3>& positions() const { return positions_; }

  /// Calls `visit(probe, distance_m)`, in no particular order.
  template <typename Visit>
  void for_each_within(Vec3 point, float radius_m, const Visit& visit) const {
    const Box reach = Box::around(point, radius_m);
    tree_.search([&](const Box& box) { return box.overlaps(reach); },
                 [&](uint32_t place) {
                   const float distance_m = glm::distance(point, positions_[order_[place]]);
                   if (distance_m <= radius_m) visit(order_[place], distance_m);
                   return false;
                 });
  }

  /// The probe that stands exactly there.
  [[nodiscard]] std::optional<uint32_t> find(Vec3 position) const;

 private:
  std::vector<Vec3> positions_;
  std::vector<uint32_t> order_;
  BoxTree tree_;
};

/// A level's acoustics, whole or in part. Copies share everything large, so a copy is a cheap snapshot.
struct Bake {
  BakeInputs inputs;
  Lattice emitter_lattice;
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<const ProbeLayout> layout;
  std::vector<ProbePointer> probes;  ///< One for each position in the layout; null until it is baked.

  [[nodiscard]] size_t probes_done() const { return probes.size() - std::ranges::count(probes, nullptr); }
  [[nodiscard]] size_t probes_done_at(Quality quality) const;

  /// The baked probe that stands exactly there, or null.
  [[nodiscard]] ProbePointer probe_at(Vec3 position) const;
};

}  // namespace earshot
