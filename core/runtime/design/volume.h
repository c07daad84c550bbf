#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>
#include "core/base/names.h"
#include "core/base/space.h"
#include "core/base/stored.h"

namespace earshot {

struct RoomMap;

enum class VolumeShape : uint8_t {
  box,
  sphere,
  polygon,
  room,  ///< The room that holds the volume's centre. The volume fades through openings, and never through walls.
};
inline constexpr Names<VolumeShape, 4> volume_shape_names{{"box", "sphere", "polygon", "room"}};

/// Who must be inside a volume for the volume to apply.
enum class AppliesTo : uint8_t { listener, source, either, both };
inline constexpr Names<AppliesTo, 4> applies_to_names{{"listener", "source", "either", "both"}};

/// The names under which Volume::while_off is stored.
inline constexpr Names<bool, 2> when_names{{"on", "off"}};

inline constexpr size_t max_volumes = 32'768;
/// The shortest fade distance of a volume. Shorter fades are raised to it, so that no value jumps.
inline constexpr float min_fade_m = 0.01F;

/// A part of the level where the physics is overridden.
struct Volume {
  std::string name;
  VolumeShape shape = VolumeShape::box;
  Vec3 center{0};
  Vec3 size{1};  ///< The size of a box. Y is also a polygon's height.
  float radius_m = 1;
  std::vector<Vec2> outline;  ///< A polygon's corners, as X and Z from the centre.
  Vec3 rotation_deg{0};       ///< The rotation about Z (roll), then X (pitch), then Y (yaw).
  float fade_m = 1;
  float priority = 0;
  AppliesTo applies_to = AppliesTo::listener;
  /// The categories that the volume applies to, along with their descendants. Empty means all categories.
  std::vector<std::string> categories;
  std::string state;       ///< If not empty, the volume applies only while this game state is on.
  bool while_off = false;  ///< If set, the volume applies while `state` is off instead.

  std::optional<float> decay_scale;
  std::optional<float> decay_s;
  std::optional<float> wet_db;
  std::optional<float> dry_db;
  std::optional<float> occlusion_db;
  std::optional<float> outdoorness;
  std::string reverb_set;

  ObjectId id;
  UnknownKeys unknown;

  /// The overrides of each Trait: first its value, and then its scale.
  std::optional<float> decay_tilt;
  std::optional<float> decay_tilt_scale;
  std::optional<float> transmission_loss_db;
  std::optional<float> transmission_db;
  std::optional<float> reverb_focus;
  std::optional<float> reverb_focus_scale;
  std::optional<float> late_echo_db;
  std::optional<float> late_echo_gain_db;

  /// The room that a volume of that shape covers. It is not stored: placed_in() sets it, and until then the volume
  /// covers nothing.
  std::shared_ptr<const RoomMap> room_map;
  uint32_t room = 0;

  /// Returns a copy that knows its room in this map, which may be null.
  [[nodiscard]] Volume placed_in(const std::shared_ptr<const RoomMap>& rooms) const;
  /// Returns the rotation from the volume's local axes to the world's.
  [[nodiscard]] glm::mat3 axes() const;
  /// Returns the bounds in local coordinates, without the fade distance.
  [[nodiscard]] Box own_bounds() const;
  /// Returns the bounds in world coordinates, including the fade distance.
  [[nodiscard]] Box reach() const;
  /// Returns the volume's weight at a point: 1 inside, falling linearly to 0 at the fade distance. The point is in
  /// local coordinates, relative to the centre.
  [[nodiscard]] float weight_at_local(Vec3 point) const;
  [[nodiscard]] float weight_at(Vec3 point) const { return weight_at_local((point - center) * axes()); }

  bool operator==(const Volume&) const = default;
};

bool has_room_volume(std::span<const Volume> volumes);

/// Describes one numeric override of a volume: its member, JSON key, label, tooltip and range.
struct VolumeEffect {
  std::optional<float> Volume::*value;
  std::string_view key;
  std::string_view title;
  std::string_view unit;
  std::string_view meaning;
  float lowest;
  float highest;
  float neutral;
};

inline constexpr std::array<VolumeEffect, 14> volume_effects{{
    {&Volume::decay_scale, "decay_scale", "Decay scale", "", "Multiplies the early and late decay times", 0, 100, 1},
    {&Volume::decay_s, "decay_s", "Decay", "s", "Replaces the early and late decay times", 0, 100, 2},
    {&Volume::wet_db, "wet_db", "Wet", "dB", "Adds gain to the wet (reverb) level", -200, 120, 0},
    {&Volume::dry_db, "dry_db", "Dry", "dB", "Adds gain to the dry (direct) level", -200, 120, 0},
    {&Volume::occlusion_db, "occlusion_db", "Occlusion", "dB",
     "Adds to the occlusion, before the category's settings and curves apply", -200, 200, 0},
    {&Volume::outdoorness, "outdoorness", "Outdoorness", "",
     "Replaces the outdoorness, from 0 (a sealed room) to 1 (in the open)", 0, 1, 0},
    {&Volume::decay_tilt, "decay_tilt", "Decay tilt", "",
     "Replaces the high band's decay time divided by the low band's", 0.1F, 10, 1},
    {&Volume::decay_tilt_scale, "decay_tilt_scale", "Decay tilt scale", "",
     "Scales how much the decay time differs between the bands", 0, 4, 1},
    {&Volume::transmission_loss_db, "transmission_loss_db", "Transmission loss", "dB",
     "Replaces the loss of the sound that passes through walls", 0, 120, 30},
    {&Volume::transmission_db, "transmission_db", "Transmission", "dB",
     "Adds gain to the sound that passes through walls", -120, 60, 0},
    {&Volume::reverb_focus, "reverb_focus", "Reverb focus", "",
     "Replaces how directional the reverb is, from 0 (all round) to 1 (one point)", 0, 1, 0},
    {&Volume::reverb_focus_scale, "reverb_focus_scale", "Reverb focus scale", "",
     "Scales how directional the reverb is", 0, 4, 1},
    {&Volume::late_echo_db, "late_echo_db", "Late echo", "dB",
     "Replaces the level of the echo from a distant wall, relative to the sound at 1 m", -120, 0, -40},
    {&Volume::late_echo_gain_db, "late_echo_gain_db", "Late echo gain", "dB",
     "Adds gain to the echo from a distant wall", -120, 60, 0},
}};

}  // namespace earshot
