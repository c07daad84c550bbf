// Adaptive binary arithmetic coding, for values that need well under one bit each. The encoder and the decoder have the
// same code() method, so that one function can define a format for both.
#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>
#include <string>
#include <string_view>

namespace earshot {

/// An adaptive estimate of the probability that a bit is 1. It adapts quickly at first, because a tile has few bits.
class BitModel {
 public:
  constexpr BitModel() = default;
  constexpr explicit BitModel(float chance) : chance_(static_cast<uint16_t>(chance * 65536)) {}

  /// Returns the size of the part of `range` that encodes a 1.
  [[nodiscard]] uint32_t share_of(uint32_t range) const { return (range >> 12) * ((chance_ >> 4) | 1); }

  void learn(bool bit) {
    const int shift = 2 + seen_ / 4;
    seen_ += static_cast<int>(seen_ < 16);
    chance_ += ((-static_cast<int>(bit) & 65535) - chance_ + (1 << shift) / 2) >> shift;
  }

 private:
  uint16_t chance_ = 32768;
  uint16_t seen_ = 4;
};

class RangeEncoder {
 public:
  bool code(BitModel& model, bool bit) {
    const uint32_t share = model.share_of(range_);
    if (!bit) add(share);
    range_ = bit ? share : range_ - share;
    model.learn(bit);
    for (; range_ < 1U << 24; range_ <<= 8, low_ <<= 8) bytes_ += static_cast<char>(low_ >> 24);
    return bit;
  }

  /// Ends the stream and returns its bytes. The decoder reads zeros past the end, so one final byte is enough and
  /// trailing zeros are dropped.
  std::string finish() {
    add((1U << 24) - 1);
    bytes_ += static_cast<char>(low_ >> 24);
    bytes_.erase(bytes_.find_last_not_of('\0') + 1);
    return bytes_;
  }

 private:
  void add(uint32_t amount) {
    low_ += amount;
    if (low_ >= amount) return;
    for (char& byte : std::views::reverse(bytes_)) {
      byte = static_cast<char>(static_cast<uint8_t>(byte) + 1);
      if (byte != 0) break;
    }
  }

  std::string bytes_;
  uint32_t low_ = 0;
  uint32_t range_ = ~0U;
};

/// Decodes the output of RangeEncoder. It accepts any bytes, so it cannot detect damage.
class RangeDecoder {
 public:
  explicit RangeDecoder(std::string_view bytes) : bytes_(bytes) {
    for (int count = 0; count < 4; ++count) shift_in();
  }

  bool code(BitModel& model, bool /*unknown*/) {
    const uint32_t share = model.share_of(range_);
    const bool bit = value_ < share;
    // Use masks instead of branches, because compressed bits defeat branch prediction.
    const uint32_t unless = static_cast<uint32_t>(bit) - 1;
    value_ -= share & unless;
    range_ = share + ((range_ - 2 * share) & unless);
    model.learn(bit);
    for (; range_ < 1U << 24; range_ <<= 8) shift_in();
    return bit;
  }

 private:
  void shift_in() { value_ = value_ << 8 | (read_ < bytes_.size() ? static_cast<uint8_t>(bytes_[read_++]) : 0); }

  std::string_view bytes_;
  size_t read_ = 0;
  uint32_t value_ = 0;
  uint32_t range_ = ~0U;
};

/// Codes a number from 1 upward as an Elias gamma code: its count of bits, and then every bit but the leading one.
template <typename Coder>
int code_size(Coder& coder, int size, std::span<BitModel> is_larger) {
  size_t bits = 0;
  while (bits < is_larger.size() && coder.code(is_larger[bits], (size >> (bits + 1)) != 0)) ++bits;
  int coded = 1;
  while (bits-- > 0) {
    BitModel even(coded == 1 ? 0.35F : 0.5F);
    coded = 2 * coded + static_cast<int>(coder.code(even, (size >> bits & 1) != 0));
  }
  return coded;
}

}  // namespace earshot
