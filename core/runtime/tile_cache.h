#pragma once

#include <list>
#include <map>

#include "core/runtime/baked_probe.h"

namespace earshot {

/// The most recently used tiles, unpacked. A hit allocates nothing. For one thread; the probes must outlive it.
class TileCache {
 public:
  explicit TileCache(size_t budget_bytes);

  /// `point` is on the refined lattice, among the probe's emitters.
  FieldSample sample(const BakedProbe& probe, Int3 point) {
    const BakedProbe::Place place = probe.place_of(point);
    const Key key{&probe, place.tile};
    if (entries_.empty() || entries_.front().key != key) bring_to_front(key);
    return entries_.front().tile.sample_at(place.point);
  }

  void clear() {
    by_key_.clear();
    entries_.clear();
  }
  [[nodiscard]] size_t size_bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  using Key = std::pair<const BakedProbe*, uint32_t>;
  struct Entry {
    Key key;
    FieldTile tile;
  };

  void bring_to_front(const Key& key);

  size_t capacity_;
  std::list<Entry> entries_;  ///< Most recently used first.
  std::map<Key, std::list<Entry>::iterator> by_key_;
};

}  // namespace earshot
