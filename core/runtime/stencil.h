// Which stored values stand for a listener or a source. Only those in plain sight count, so that interpolation
// never looks through a wall. Stencils cost rays, and can be kept for as long as their point does not move.
#pragma once

#include <array>

#include "core/runtime/bake.h"

namespace earshot {

/// A few things with weights, without allocation.
template <typename Item, size_t Capacity>
class Blend {
 public:
  struct Part {
    Item item{};
    float weight = 0;
  };

  void add(Item item, float weight) { parts_.at(count_++) = {item, weight}; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] bool full() const { return count_ == Capacity; }
  [[nodiscard]] const Part* begin() const { return parts_.data(); }
  [[nodiscard]] const Part* end() const { return parts_.data() + count_; }

 private:
  std::array<Part, Capacity> parts_{};
  size_t count_ = 0;
};

/// A probe further from the listener than this is never used.
inline constexpr float probe_reach_m = 12;

struct ListenerStencil {
  Vec3 position{0};
  Blend<uint32_t, 4> probes;  ///< Nearest first, whether baked or not.
};

struct SourceStencil {
  Vec3 position{0};
  Blend<Int3, 8> emitters;
};

ListenerStencil listener_stencil(const Bake& bake, Vec3 position);

/// A listener who stands on one probe and uses no other.
ListenerStencil probe_stencil(const Bake& bake, uint32_t probe);

/// Depends on the bake's geometry and lattice, but not on its probes.
SourceStencil source_stencil(const Bake& bake, Vec3 position);

/// Where rays from a point start: a hair away, so that a point exactly on a floor is above it and one exactly on a
/// wall is on one side of it.
inline Vec3 ray_origin(Vec3 position) {
  return position + Vec3(0.0007F, 0.002F, 0.0011F);
}

}  // namespace earshot
