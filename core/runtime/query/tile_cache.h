#pragma once

#include <list>
#include <unordered_map>

#include "core/runtime/format/baked_probe.h"

namespace earshot {

/// An LRU cache of decompressed tiles. A cache hit allocates nothing. Not thread-safe. The probes must outlive the
/// cache.
class TileCache {
 public:
  /// A newly read tile is kept even if it alone exceeds the budget.
  explicit TileCache(size_t budget_bytes) : budget_bytes_(budget_bytes) {}

  /// Returns the probe's sample at a point of the refined lattice. The point must be within the probe's region.
  const FieldSample& sample(const BakedProbe& probe, Int3 point) { return sample(probe, probe.place_of(point)); }

  const FieldSample& sample(const BakedProbe& probe, const BakedProbe::Place& place) {
    const Key key{&probe, place.tile};
    if (entries_.empty() || entries_.front().key != key) bring_to_front(key);
    return entries_.front().tile.sample_at(place.point);
  }

  void clear() { *this = TileCache(budget_bytes_); }
  void set_budget(size_t budget_bytes);
  /// Decompresses a tile into the cache ahead of its use.
  void fetch(const BakedProbe& probe, uint32_t tile) { bring_to_front({&probe, tile}); }
  [[nodiscard]] bool has(const BakedProbe& probe, uint32_t tile) const { return by_key_.contains({&probe, tile}); }
  [[nodiscard]] size_t budget_bytes() const { return budget_bytes_; }
  [[nodiscard]] size_t size_bytes() const { return size_bytes_; }

 private:
  using Key = std::pair<const BakedProbe*, uint32_t>;
  struct KeyHash {
    size_t operator()(const Key& key) const { return reinterpret_cast<uintptr_t>(key.first) * 1021 + key.second; }
  };
  struct Entry {
    Key key;
    FieldTile tile;

    /// Returns the entry's memory use, including an estimate for its list node and hash map node.
    [[nodiscard]] size_t size_bytes() const {
      return sizeof(Entry) + 96 + tile.half_steps.capacity() * sizeof(FieldTile::HalfStepSample);
    }
  };

  void bring_to_front(const Key& key);
  void finish_decoding();
  void drop_to_budget();

  size_t budget_bytes_;
  size_t size_bytes_ = 0;
  std::list<Entry> entries_;  ///< Most recently used first.
  std::unordered_map<Key, std::list<Entry>::iterator, KeyHash> by_key_;
  /// The tile whose decoding a time limit has stopped, and its decoder. The list is otherwise empty.
  std::list<Entry> unfinished_;
  std::unique_ptr<TileDecoder> decoder_;
};

}  // namespace earshot
