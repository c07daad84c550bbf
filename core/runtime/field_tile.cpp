#include "core/runtime/field_tile.h"

#include <algorithm>
#include <cstddef>

namespace earshot {
namespace {

// Detours have steps of half a millisecond near 0, growing to 1.6% of themselves; the longest is 1.7 s.
constexpr float detour_knee_s = 0.032F;
constexpr float detour_codes_per_e = 64;
// Directions are folded onto an octahedron, with this many steps from its middle to its edge.
constexpr float direction_steps = 32;

uint8_t to_code(float value) {
  return static_cast<uint8_t>(std::lround(std::clamp(value, 0.0F, 255.0F)));
}

/// Mirrors the lower half of the octahedron to the corners of the square, and back.
Vec2 fold_lower_half(Vec2 flat) {
  return {std::copysign(1 - std::abs(flat.y), flat.x), std::copysign(1 - std::abs(flat.x), flat.y)};
}

constexpr size_t first_direction_plane = offsetof(FieldSample, direction);

bool has_plane(const FieldSample& sample, size_t plane) {
  return plane < first_direction_plane ? sample.is_audible() : sample.reach == Reach::hidden;
}

uint8_t& code_in(FieldSample& sample, size_t plane) {
  return reinterpret_cast<uint8_t*>(&sample)[plane];
}

/// Calls `visit(code, prediction)` for each stored code, in the file's order. A prediction is the median of the
/// three earlier neighbours, or else one of them, or else the code before.
template <typename Visit>
void for_each_code(FieldTile& whole, const Visit& visit) {
  auto& tile = whole.samples;
  for (size_t plane = 1; plane < sizeof(FieldSample); ++plane) {
    uint8_t previous = 0;
    tile_shape.for_each([&](Int3 point) {
      const size_t offset = tile_shape.offset_of(point);
      if (!has_plane(tile[offset], plane)) return;
      std::array<uint8_t, 3> near{previous};
      size_t count = 0;
      for (int axis = 0; axis < 3; ++axis) {
        if (point[axis] == 0) continue;
        FieldSample& neighbour = tile[offset - tile_shape.stride(axis)];
        if (has_plane(neighbour, plane)) near[count++] = code_in(neighbour, plane);
      }
      const uint8_t prediction =
          count == 3 ? std::clamp(near[2], std::min(near[0], near[1]), std::max(near[0], near[1])) : near[0];
      visit(code_in(tile[offset], plane), prediction);
      previous = code_in(tile[offset], plane);
    });
    for (FieldTile::Nook& nook : whole.nooks) {
      if (!has_plane(nook.sample, plane)) continue;
      visit(code_in(nook.sample, plane), previous);
      previous = code_in(nook.sample, plane);
    }
  }
}

}  // namespace

FieldSample FieldSample::quantize(const FieldValues& values) {
  FieldSample sample{values.reach};
  if (!sample.is_audible()) return sample;
  sample.initial = to_code((values.initial_db - lowest_level_db) / level_step_db);
  sample.reflected = to_code((values.reflected_db - lowest_level_db) / level_step_db);
  sample.early_decay = to_code(std::log(values.early_decay_s / shortest_decay_s) / log_decay_step);
  sample.late_decay = to_code(std::log(values.late_decay_s / shortest_decay_s) / log_decay_step);
  sample.predelay = to_code(std::log(values.predelay_s / shortest_predelay_s) / log_predelay_step);
  sample.low_band = to_code(128 + values.low_band_db / band_step_db);
  sample.high_band = to_code(128 + values.high_band_db / band_step_db);
  sample.detour = to_code(std::log1p(std::max(values.detour_s, 0.0F) / detour_knee_s) * detour_codes_per_e);
  if (values.reach == Reach::hidden) {
    const Vec3 on_octahedron = values.direction / glm::dot(glm::abs(values.direction), Vec3(1));
    Vec2 flat(on_octahedron.x, on_octahedron.z);
    if (on_octahedron.y < 0) flat = fold_lower_half(flat);
    sample.direction = {to_code((flat.x + 1) * direction_steps), to_code((flat.y + 1) * direction_steps)};
  }
  return sample;
}

float FieldSample::detour_s() const {
  static const auto table = [] {
    std::array<float, 256> seconds{};
    for (size_t code = 0; code < seconds.size(); ++code) {
      seconds[code] = detour_knee_s * std::expm1(static_cast<float>(code) / detour_codes_per_e);
    }
    return seconds;
  }();
  return table[detour];
}

Vec3 FieldSample::unit_direction() const {
  Vec2 flat = Vec2(direction[0], direction[1]) / direction_steps - 1.0F;
  const float up = 1 - std::abs(flat.x) - std::abs(flat.y);
  if (up < 0) flat = fold_lower_half(flat);
  return glm::normalize(Vec3(flat.x, up, flat.y));
}

std::string encode_tile(const FieldTile& tile) {
  std::string bytes;
  for (const FieldSample& sample : tile.samples) bytes += static_cast<char>(sample.reach);
  const auto put_word = [&](size_t word) { bytes.append({static_cast<char>(word), static_cast<char>(word >> 8)}); };
  put_word(tile.nooks.size());
  for (const auto& [place, sample] : tile.nooks) put_word(place << 2 | static_cast<int>(sample.reach));
  FieldTile codes = tile;
  for_each_code(codes, [&](uint8_t code, uint8_t prediction) { bytes += static_cast<char>(code - prediction); });
  return bytes;
}

bool decode_tile(std::string_view bytes, FieldTile& tile) {
  size_t read = 0;
  const auto next = [&]() -> uint8_t { return read++ < bytes.size() ? bytes[read - 1] : 0; };
  const auto next_word = [&] {
    const int low = next();
    return low | next() << 8;
  };
  for (FieldSample& sample : tile.samples) sample = {static_cast<Reach>(next() & 3)};
  tile.nooks.resize(next_word());
  for (FieldTile::Nook& nook : tile.nooks) {
    const int word = next_word();
    nook = {static_cast<uint16_t>(word >> 2), {static_cast<Reach>(word & 3)}};
  }
  for_each_code(tile, [&](uint8_t& code, uint8_t prediction) { code = prediction + next(); });
  return read == bytes.size();
}

}  // namespace earshot
