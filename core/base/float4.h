// Arithmetic on four floats at once, for the inner loops of the query and the mixer. SIMDe maps each operation to SSE,
// NEON or plain C++, so this file needs no compiler's own vector types.
#pragma once

#include <simde/x86/sse2.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/base/space.h"

namespace earshot {

/// The result of comparing two Float4s, lane by lane.
struct Mask4 {
  simde__m128 lanes;

  /// Returns a bit for each lane in which the comparison holds. Lane 0 is the lowest bit.
  [[nodiscard]] unsigned bits() const { return static_cast<unsigned>(simde_mm_movemask_ps(lanes)); }

  friend Mask4 operator&(Mask4 one, Mask4 other) { return {simde_mm_and_ps(one.lanes, other.lanes)}; }
  friend Mask4 operator|(Mask4 one, Mask4 other) { return {simde_mm_or_ps(one.lanes, other.lanes)}; }
};

/// Four floats, called lanes. In arithmetic with a Float4, a plain float applies to every lane.
struct Float4 {
  simde__m128 lanes = simde_mm_setzero_ps();

  Float4() = default;
  explicit Float4(simde__m128 all) : lanes(all) {}
  explicit Float4(float first, float second = 0, float third = 0, float fourth = 0)
      : lanes(simde_mm_setr_ps(first, second, third, fourth)) {}

  /// Reads four consecutive floats, which need no alignment.
  static Float4 load(const float* values) { return Float4(simde_mm_loadu_ps(values)); }

  /// Reads four consecutive bytes as the numbers 0 to 255.
  static Float4 load_bytes(const uint8_t* bytes) {
    int32_t packed = 0;
    std::memcpy(&packed, bytes, sizeof packed);
    const simde__m128i zero = simde_mm_setzero_si128();
    const simde__m128i words = simde_mm_unpacklo_epi8(simde_mm_cvtsi32_si128(packed), zero);
    return Float4(simde_mm_cvtepi32_ps(simde_mm_unpacklo_epi16(words, zero)));
  }

  /// Writes the lanes to four consecutive floats, which need no alignment.
  void store(float* values) const { simde_mm_storeu_ps(values, lanes); }

  float operator[](size_t lane) const { return std::bit_cast<std::array<float, 4>>(lanes)[lane]; }

  /// Returns the lanes with these numbers, in this order.
  template <int First, int Second, int Third, int Fourth>
  [[nodiscard]] Float4 shuffled() const {
    return Float4(simde_mm_shuffle_ps(lanes, lanes, SIMDE_MM_SHUFFLE(Fourth, Third, Second, First)));
  }
};

inline Float4 all4(float value) {
  return Float4(simde_mm_set1_ps(value));
}

inline Float4 operator+(Float4 one, Float4 other) {
  return Float4(simde_mm_add_ps(one.lanes, other.lanes));
}
inline Float4 operator-(Float4 one, Float4 other) {
  return Float4(simde_mm_sub_ps(one.lanes, other.lanes));
}
inline Float4 operator*(Float4 one, Float4 other) {
  return Float4(simde_mm_mul_ps(one.lanes, other.lanes));
}
inline Float4 operator/(Float4 one, Float4 other) {
  return Float4(simde_mm_div_ps(one.lanes, other.lanes));
}
inline Float4 operator-(Float4 value) {
  return Float4(simde_mm_xor_ps(value.lanes, all4(-0.0F).lanes));
}

inline Float4 operator+(Float4 one, float other) {
  return one + all4(other);
}
inline Float4 operator+(float one, Float4 other) {
  return all4(one) + other;
}
inline Float4 operator-(Float4 one, float other) {
  return one - all4(other);
}
inline Float4 operator-(float one, Float4 other) {
  return all4(one) - other;
}
inline Float4 operator*(Float4 one, float other) {
  return one * all4(other);
}
inline Float4 operator*(float one, Float4 other) {
  return all4(one) * other;
}
inline Float4 operator/(Float4 one, float other) {
  return one / all4(other);
}
inline Float4 operator/(float one, Float4 other) {
  return all4(one) / other;
}
inline Float4& operator+=(Float4& one, Float4 other) {
  return one = one + other;
}
inline Float4& operator*=(Float4& one, Float4 other) {
  return one = one * other;
}

inline Mask4 operator<(Float4 one, Float4 other) {
  return {simde_mm_cmplt_ps(one.lanes, other.lanes)};
}
inline Mask4 operator>(Float4 one, Float4 other) {
  return other < one;
}
inline bool any_of(Mask4 mask) {
  return mask.bits() != 0;
}

/// Returns a bit for each lane in which `one` is not above `other`.
inline unsigned lanes_at_most(Float4 one, Float4 other) {
  return Mask4{simde_mm_cmple_ps(one.lanes, other.lanes)}.bits();
}

inline Float4 larger(Float4 one, Float4 other) {
  return Float4(simde_mm_max_ps(one.lanes, other.lanes));
}
inline Float4 smaller(Float4 one, Float4 other) {
  return Float4(simde_mm_min_ps(one.lanes, other.lanes));
}
inline Float4 root(Float4 value) {
  return Float4(simde_mm_sqrt_ps(value.lanes));
}

/// Returns the largest of the four lanes.
inline float largest(Float4 value) {
  const Float4 pairs = larger(value, value.shuffled<2, 3, 0, 1>());
  return larger(pairs, pairs.shuffled<1, 0, 3, 2>())[0];
}

/// Returns the point's X, Y and Z, with Z repeated in the fourth lane.
inline Float4 lanes_of(Vec3 point) {
  return Float4{point.x, point.y, point.z, point.z};
}

/// Returns the X, the Y and the Z of four points that have the layout of lanes_of(), with one point in each lane.
inline std::array<Float4, 3> coordinates_of(Float4 first, Float4 second, Float4 third, Float4 fourth) {
  SIMDE_MM_TRANSPOSE4_PS(first.lanes, second.lanes, third.lanes, fourth.lanes);
  return {first, second, third};
}

/// Treats four Float4s as the rows of a matrix, and returns its columns.
inline std::array<Float4, 4> transposed(std::array<Float4, 4> rows) {
  SIMDE_MM_TRANSPOSE4_PS(rows[0].lanes, rows[1].lanes, rows[2].lanes, rows[3].lanes);
  return rows;
}

/// An axis-aligned box whose corners have the layout of lanes_of().
struct Box4 {
  Float4 min;
  Float4 max;

  static Box4 of(const Box& box) {
    static_assert(sizeof(Box) == 6 * sizeof(float));
    const auto* floats = reinterpret_cast<const float*>(&box);
    return {Float4::load(floats).shuffled<0, 1, 2, 2>(), Float4::load(floats + 2).shuffled<1, 2, 3, 3>()};
  }
  static Box4 around(Float4 a, Float4 b, Float4 c) { return {smaller(a, smaller(b, c)), larger(a, larger(b, c))}; }

  /// Returns the gap between the two boxes along the axis where it is widest. The gap is negative if they overlap.
  [[nodiscard]] float gap_to(const Box4& other) const { return largest(larger(min - other.max, other.min - max)); }
};

}  // namespace earshot
