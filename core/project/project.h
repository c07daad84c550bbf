// The contents of a .earshot project file, as one plain value.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/space.h"
#include "core/project/export_preset.h"
#include "core/project/review.h"
#include "core/project/room_edit.h"
#include "core/project/tuning.h"
#include "core/runtime/format/quality.h"

namespace earshot {

enum class UpAxis : uint8_t { y, z };
inline constexpr Names<UpAxis, 2> up_axis_names{{"y", "z"}};

inline constexpr float min_unit_m = 1e-6F;
inline constexpr float max_unit_m = 1e4F;
inline constexpr float max_mesh_scale = 1e4F;

/// The role of a mesh, or of one of its parts, in the bake.
enum class MeshUse : uint8_t {
  solid,
  left_out,
  walkable,    ///< Probes are placed on the mesh, but the mesh does not block sound.
  navigation,  ///< The game's navigation mesh. Probes are placed on it and on no other surface.
};
inline constexpr Names<MeshUse, 4> mesh_use_names{{"solid", "left_out", "walkable", "navigation"}};

/// A mesh file and its placement in the level.
struct MeshReference {
  /// The mesh file. Like every path in a Project, it is absolute in memory and relative in the project file.
  std::filesystem::path file;
  std::optional<float> unit_m;  ///< Overrides the unit length that the mesh file declares.
  std::optional<UpAxis> up;     ///< Overrides the up axis that the mesh file declares.
  /// The mesh is first converted to metres with Y up. It is then scaled, rotated about Z, X and Y in that order, and
  /// moved to `position`.
  Vec3 position{0};
  Vec3 rotation_deg{0};
  Vec3 scale{1};
  MeshUse use = MeshUse::solid;
  std::optional<MaterialChoice> material;  ///< Overrides all of the mesh's own materials.
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const MeshReference&) const = default;
};

/// What a mesh file can say about one of its parts.
enum class PartFlag : uint8_t {
  hidden,
  lower_detail,  ///< The part is in a group of levels of detail, and is not the most detailed level.
};
inline constexpr Names<PartFlag, 2> part_flag_names{{"hidden", "lower_detail"}};

/// Overrides the use or the material of the triangles, in any mesh file, that meet all of the rule's conditions. Where
/// several rules match a triangle, the later rule wins.
struct PartRule {
  /// A pattern for the name of the part or of one of its groups, which may contain the wildcards * and ?. It may be
  /// empty if the rule has another condition.
  std::string match;
  std::optional<MeshUse> use;
  std::optional<MaterialChoice> material;
  ObjectId id;
  UnknownKeys unknown;
  std::string match_material;  ///< A pattern for the name of the mesh file's material, or empty for any material.
  std::optional<PartFlag> match_flag;

  /// Returns the conditions in a few words, such as "Sofa*" or "hidden parts, material common/*".
  [[nodiscard]] std::string title() const;
  bool operator==(const PartRule&) const = default;
};

inline constexpr float min_probe_spacing_m = 1;
inline constexpr float max_probe_spacing_m = 10;
inline constexpr float max_clutter = 0.9F;
inline constexpr float max_extra_height_m = 200;

enum class BakeVolumeKind : uint8_t {
  include,  ///< If the project has include volumes, automatic probes are placed only inside them.
  exclude,
  spacing,
  clutter,
  quality,  ///< Raises the bake quality inside the volume, and never lowers it.
};
inline constexpr Names<BakeVolumeKind, 5> bake_volume_kind_names{
    {"include", "exclude", "spacing", "clutter", "quality"}};

/// A box that overrides a bake setting in part of the level. Where two volumes of the same kind overlap, the later
/// volume wins.
struct BakeVolume {
  std::string name;
  BakeVolumeKind kind = BakeVolumeKind::exclude;
  TurnedBox box;
  /// Of `spacing_m`, `clutter` and `quality`, only the member that `kind` names has an effect.
  float spacing_m = 4;
  float clutter = 0.15F;
  Quality quality = Quality::fine;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const BakeVolume&) const = default;
};

enum class BakeEngine : uint8_t { waves, hybrid };
inline constexpr Names<BakeEngine, 2> bake_engine_names{{"waves", "hybrid"}};

struct BakeSettings {
  Quality quality = Quality::standard;
  bool auto_probes = true;
  float probe_spacing_m = 2;  ///< The probe spacing in rooms. The spacing elsewhere is derived from this value.
  std::vector<float> extra_heights_m;  ///< The heights above the floor of additional layers of probes.
  std::vector<Vec3> pinned_probes;
  int absorption_hz = 500;  ///< The octave whose absorption the wave engine bakes: one of octaves_hz.
  /// Added absorption for objects that are not modelled: the fraction that they absorb of what the surfaces would
  /// reflect.
  float clutter = 0;
  std::vector<BakeVolume> volumes;
  UnknownKeys unknown;
  std::optional<BakeEngine> engine;  ///< A project that names no engine uses the default one.
  bool transmission = false;         ///< Whether sound passes through walls. Only the hybrid engine simulates that.

  [[nodiscard]] BakeEngine engine_in_use() const { return engine.value_or(BakeEngine::hybrid); }

  /// Returns the last volume of the given kind that contains `point`, or null if there is none.
  [[nodiscard]] const BakeVolume* volume_at(BakeVolumeKind kind, Vec3 point) const;
  bool operator==(const BakeSettings&) const = default;
};

/// A polyline along which a source or a listener moves at a constant speed.
struct Path {
  std::vector<Vec3> points;  ///< The waypoints. A path has at least one.
  float speed_m_s = 1.4F;
  bool closed = false;  ///< A closed path is travelled in a loop, and an open path back and forth.
  UnknownKeys unknown;

  [[nodiscard]] Vec3 position_at(double time_s) const;
  /// Returns the length from the first point to the last, or of one lap if the path is closed.
  [[nodiscard]] float length_m() const;
  [[nodiscard]] bool moves() const { return speed_m_s > 0 && length_m() > 0; }
  /// Returns the time at which the distance `along_m` is first reached. Requires moves().
  [[nodiscard]] double time_at(float along_m) const { return double{along_m} / speed_m_s; }
  /// Returns the distance from the start of the path at `time_s`. Requires moves().
  [[nodiscard]] double along_m_at(double time_s) const;
  bool operator==(const Path&) const = default;
};

struct Pose {
  Vec3 position{0};
  float yaw_deg = 0;

  /// Returns the rotation from head space, in which forward is -Z, to world space.
  [[nodiscard]] glm::mat3 axes() const { return yaw_rotation(yaw_deg); }
  bool operator==(const Pose&) const = default;
};

struct Listener {
  std::string name;
  Vec3 position{0};
  float yaw_deg = 0;
  std::optional<Path> path;  ///< Overrides `position`. The listener faces its direction of travel.
  /// The offset of a third-person camera in head space, where forward is -Z. If set, sounds are panned from the camera.
  std::optional<Vec3> camera;
  ObjectId id;
  UnknownKeys unknown;

  [[nodiscard]] Pose pose_at(double time_s) const;
  bool operator==(const Listener&) const = default;
};

/// The directivity of a source, which is attenuated and low-pass filtered away from the direction that it faces. The
/// inner and outer angles are full cone angles, not half angles.
struct Cone {
  float yaw_deg = 0;
  float pitch_deg = 0;
  float inner_deg = 90;
  float outer_deg = 270;
  float outer_db = -12;
  float outer_lowpass_hz = 4000;
  UnknownKeys unknown;

  [[nodiscard]] Vec3 axis() const;
  bool operator==(const Cone&) const = default;
};

inline constexpr float min_repeat_s = 0.02F;

struct Source {
  std::string name;
  Vec3 position{0};
  std::filesystem::path sound;  ///< The sound file to play, or empty for none.
  std::string category;         ///< The name of the source's category, or empty for the default category.
  float gain_db = 0;
  bool loop = true;
  float lowpass_hz = open_lowpass_hz;
  float highpass_hz = open_highpass_hz;
  std::optional<Path> path;  ///< Overrides `position`.
  /// A fixed offset from the listener in head space, where forward is -Z. Overrides both `position` and `path`.
  std::optional<Vec3> follow;
  std::string cue;     ///< The name of a cue to play instead of `sound`.
  std::string bus;     ///< The name of the output bus. If empty, the cue's bus is used, or else the master bus.
  float priority = 0;  ///< The voice priority, which is added to the cue's priority.
  float repeat_s = 0;  ///< If above 0, the interval at which a source that does not loop is restarted.
  bool travel_delay = false;
  std::optional<Cone> cone;
  ObjectId id;
  UnknownKeys unknown;

  [[nodiscard]] Vec3 position_at(double time_s) const { return path ? path->position_at(time_s) : position; }
  /// Makes the source stationary at `place`, removing its path and its offset from the listener.
  void stand_at(Vec3 place) {
    position = place;
    path.reset();
    follow.reset();
  }
  bool operator==(const Source&) const = default;
};

/// A saved camera view and listener pose, to return to during a review.
struct Bookmark {
  std::string name;
  std::string note;
  Pose camera;
  float camera_pitch_deg = 0;
  bool top_view = false;
  float camera_distance_m = 10;  ///< The distance from the camera to the point that it looks at.
  Pose listener;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const Bookmark&) const = default;
};

struct Project {
  std::vector<MeshReference> meshes;
  std::vector<PartRule> part_rules;
  std::vector<std::filesystem::path> includes;  ///< The library files that the project includes.
  /// The contents of the files in `includes`, or null until they are loaded. They are not saved in the project file.
  std::shared_ptr<const std::vector<Library>> libraries;
  Tuning tuning;  ///< The project's own entries, which override library entries of the same name.
  BakeSettings bake;
  MixerSettings mixer;
  std::vector<Listener> listeners;
  std::vector<Source> sources;
  std::vector<Volume> volumes;
  std::vector<Door> doors;
  SoundscapeData soundscape;
  std::vector<Bookmark> bookmarks;
  std::vector<Expectation> expectations;
  std::vector<Acceptance> accepted;
  std::vector<ExportPreset> exports;
  UnknownKeys unknown;
  UnknownKeys unknown_in_level;  ///< The unrecognised keys of the file's "level" section.
  std::vector<RoomEdit> room_edits;
  std::map<ObjectId, std::string> folders;  ///< The Outliner's folder for each object that is in one.

  bool operator==(const Project&) const = default;
};

/// Returns the object in `objects` that has this id, or null if there is none.
template <typename Objects>
auto* find_object(Objects& objects, const ObjectId& id) {
  const auto found = std::ranges::find_if(objects, [&](const auto& object) { return object.id == id; });
  return found != objects.end() ? &*found : nullptr;
}

/// Returns the boxes around the door leaves, which are cut out of the level's geometry.
std::vector<TurnedBox> door_leaves(const Project& project);

/// Returns a random id, so that objects that different people create do not share an id.
ObjectId new_object_id();

/// Gives an id to each object whose id is missing or is a duplicate. The id is derived from the object's name, so that
/// two people who open the same hand-written file get the same ids.
void give_missing_ids(Project& project);

}  // namespace earshot
