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
void for_each_code(FieldTile& tile, const Visit& visit) {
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
  for (const FieldSample& sample : tile) bytes += static_cast<char>(sample.reach);
  FieldTile codes = tile;
  for_each_code(codes, [&](uint8_t code, uint8_t prediction) { bytes += static_cast<char>(code - prediction); });
  return bytes;
}

bool decode_tile(std::string_view bytes, FieldTile& tile) {
  if (bytes.size() < tile.size()) return false;
  size_t read = 0;
  for (FieldSample& sample : tile) {
    sample = {static_cast<Reach>(bytes[read++])};
    if (sample.reach > Reach::hidden) return false;
  }
  for_each_code(tile, [&](uint8_t& code, uint8_t prediction) {
    if (read < bytes.size()) code = static_cast<uint8_t>(prediction + bytes[read]);
    ++read;
  });
  return read == bytes.size();
}

}  // namespace earshot
