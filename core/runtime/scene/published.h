#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>

#include "core/base/bytes.h"

namespace earshot {

/// A value that one thread writes and any number of threads read, without locks. The writer alternates between two
/// copies, so a reader never waits for a writer that has been suspended. A reader only starts again if the value is
/// written twice during its read.
template <PlainData Value>
class Published {
 public:
  Published() { write({}); }

  void write(const Value& value) {
    Words words{};
    std::memcpy(words.data(), &value, sizeof value);
    const uint64_t number = begun_.load(std::memory_order_relaxed) + 1;
    begun_.store(number, std::memory_order_relaxed);
    // A reader that sees any of these words also sees that the write has begun.
    for (size_t word = 0; word < words.size(); ++word)
      copies_[number % 2][word].store(words[word], std::memory_order_release);
    finished_.store(number, std::memory_order_release);
  }

  [[nodiscard]] Value read() const {
    Words words;
    for (bool is_whole = false; !is_whole;) {
      const uint64_t number = finished_.load(std::memory_order_acquire);
      for (size_t word = 0; word < words.size(); ++word)
        words[word] = copies_[number % 2][word].load(std::memory_order_acquire);
      is_whole = begun_.load(std::memory_order_relaxed) <= number + 1;
    }
    Value value;
    std::memcpy(static_cast<void*>(&value), words.data(), sizeof value);
    return value;
  }

 private:
  static constexpr size_t word_count = (sizeof(Value) + 7) / 8;
  using Words = std::array<uint64_t, word_count>;

  std::array<std::array<std::atomic<uint64_t>, word_count>, 2> copies_{};
  std::atomic<uint64_t> begun_ = 0;
  std::atomic<uint64_t> finished_ = 0;
};

}  // namespace earshot
