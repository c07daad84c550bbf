// Four floats at once, through the compiler's vector types, for the inner loops of the query.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/base/space.h"

namespace earshot {

using Float4 = float __attribute__((vector_size(16)));
/// What comparing two gives: all bits set where it holds.
using Mask4 = int __attribute__((vector_size(16)));

inline Float4 all4(float value) {
  return Float4{value, value, value, value};
}
inline Float4 larger(Float4 one, Float4 other) {
  return one > other ? one : other;
}
inline Float4 smaller(Float4 one, Float4 other) {
  return one < other ? one : other;
}
inline Float4 root(Float4 value) {
  return Float4{std::sqrt(value[0]), std::sqrt(value[1]), std::sqrt(value[2]), std::sqrt(value[3])};
}
inline float largest(Float4 value) {
  const Float4 pairs = larger(value, __builtin_shufflevector(value, value, 2, 3, 0, 1));
  return larger(pairs, __builtin_shufflevector(pairs, pairs, 1, 0, 3, 2))[0];
}
inline bool any_of(Mask4 mask) {
  std::array<uint64_t, 2> halves{};
  std::memcpy(halves.data(), &mask, sizeof mask);
  return (halves[0] | halves[1]) != 0;
}

/// X, Y, Z and Z again.
inline Float4 lanes_of(Vec3 point) {
  return Float4{point.x, point.y, point.z, point.z};
}

/// A bit for each lane in which `one` is not above `other`.
inline unsigned lanes_at_most(Float4 one, Float4 other) {
#ifdef __SSE__
  return __builtin_ia32_movmskps(std::bit_cast<Float4>(one <= other));
#else
  const auto holds = one <= other;
  return (holds[0] & 1) | (holds[1] & 2) | (holds[2] & 4) | (holds[3] & 8);
#endif
}

struct Box4 {
  Float4 min;
  Float4 max;

  static Box4 of(const Box& box) {
    Box4 loaded{};
    std::memcpy(&loaded.min, &box, sizeof(Float4));
    std::memcpy(&loaded.max, reinterpret_cast<const char*>(&box) + sizeof(Box) - sizeof(Float4), sizeof(Float4));
    return {__builtin_shufflevector(loaded.min, loaded.min, 0, 1, 2, 2),
            __builtin_shufflevector(loaded.max, loaded.max, 1, 2, 3, 3)};
  }
  static Box4 around(Float4 a, Float4 b, Float4 c) { return {smaller(a, smaller(b, c)), larger(a, larger(b, c))}; }

  /// Along the axis where it is widest. Negative if they overlap.
  [[nodiscard]] float gap_to(const Box4& other) const { return largest(larger(min - other.max, other.min - max)); }
};

}  // namespace earshot
