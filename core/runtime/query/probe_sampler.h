#pragma once

#include "core/runtime/query/sample_mean.h"
#include "core/runtime/query/stencil.h"
#include "core/runtime/query/tile_cache.h"

namespace earshot {

/// Blends what one probe hears of a source, and caches what that needs. Not thread-safe. The probes must outlive the
/// cached values.
class ProbeSampler {
 public:
  explicit ProbeSampler(size_t cache_bytes) : tiles_(cache_bytes) {}

  [[nodiscard]] TileCache& tiles() { return tiles_; }
  [[nodiscard]] const TileCache& tiles() const { return tiles_; }

  /// Forgets the estimates for points beyond the regions, which depend on the level's geometry.
  void forget_estimates() {
    estimates_.clear();
    far_stencils_ = {};
  }

  /// Returns the listener's probes without those that count little and whose tile for the source is not decoded yet.
  [[nodiscard]] Blend<uint32_t, 4> affordable_probes(const Bake& bake, const SourceStencil& source,
                                                     const ListenerStencil& listener) const;

  /// Blends the probe's samples for a source in its region. Points that no air connects to the probe are skipped.
  SampleMean inside_region(const BakedProbe& probe, const SourceStencil& source);

  /// Blends the probe's far samples and the extrapolation from its region, for a source beyond that region.
  SampleMean beyond_region(const Bake& bake, const BakedProbe& probe, const SourceStencil& source);

 private:
  /// The estimate for one point of the refined emitter lattice.
  struct Estimate {
    const BakedProbe* probe = nullptr;
    Int3 point{0};
    SampleMean mean;
  };
  const SampleMean& cached_estimate(const Bake& bake, const BakedProbe& probe, Int3 point);
  const Blend<Int3, 8>& cached_far_stencil(const Bake& bake, Vec3 source);
  SampleMean estimate_at(const Bake& bake, const BakedProbe& probe, Vec3 source);
  /// Adds the far samples around the source. Returns the weight that it added, which fades from 1 to 0 toward the
  /// probe's region and where the source sees few samples.
  float add_far_samples(const Bake& bake, const BakedProbe& probe, Vec3 source, SampleMean& mean);
  /// Adds the sound that is continued from the samples on the region's boundary.
  void add_extrapolation(const Bake& bake, const BakedProbe& probe, Vec3 source, float weight, SampleMean& mean);

  TileCache tiles_;
  std::vector<Estimate> estimates_;  ///< A hash table in which a new estimate replaces the one in its slot.
  /// The latest results of far_stencil(). Each of a listener's probes asks for those of the same few points.
  struct FarStencils {
    static constexpr size_t capacity = 16;
    std::array<Vec3, capacity> sources{};
    std::array<Blend<Int3, 8>, capacity> stencils{};
    size_t made = 0;
  };
  FarStencils far_stencils_;
};

}  // namespace earshot
