#include "core/runtime/query/tile_cache.h"

#include "core/runtime/time_limit.h"

namespace earshot {

void TileCache::bring_to_front(const Key& key) {
  if (const auto found = by_key_.find(key); found != by_key_.end()) {
    entries_.splice(entries_.begin(), entries_, found->second);
    return;
  }
  TimeLimit::stop_before_slow_work();
  if (!unfinished_.empty()) {
    finish_decoding();
    if (entries_.front().key == key) return;
  }
  decoder_ = key.first->start_tile(key.second);
  unfinished_.emplace_back().key = key;
  finish_decoding();
}

void TileCache::finish_decoding() {
  do {
    TimeLimit::stop_if_out_of_time();
  } while (decoder_->decode_next_part(unfinished_.front().tile));
  size_bytes_ += unfinished_.front().size_bytes();
  drop_to_budget();
  entries_.splice(entries_.begin(), unfinished_);
  by_key_.emplace(entries_.front().key, entries_.begin());
}

void TileCache::drop_to_budget() {
  while (size_bytes_ > budget_bytes_ && !entries_.empty()) {
    size_bytes_ -= entries_.back().size_bytes();
    by_key_.erase(entries_.back().key);
    entries_.pop_back();
  }
}

void TileCache::set_budget(size_t budget_bytes) {
  budget_bytes_ = budget_bytes;
  drop_to_budget();
}

}  // namespace earshot
