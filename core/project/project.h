// Everything that a .earshot file says, as one plain value.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/space.h"
#include "core/runtime/quality.h"

namespace earshot {

/// The keys of one JSON object that this version does not know, as JSON text, so that they survive a save.
using UnknownKeys = std::string;

/// Stays with an object through every edit, so that selections, undo and merges can tell which is which.
using ObjectId = std::string;

enum class UpAxis : uint8_t { y, z };
inline constexpr Names<UpAxis, 2> up_axis_names{{"y", "z"}};

inline constexpr float min_unit_m = 1e-6F;
inline constexpr float max_unit_m = 1e4F;

struct MeshReference {
  std::filesystem::path file;   ///< Absolute in memory, like every path here, and relative in the project's file.
  std::optional<float> unit_m;  ///< Replaces what the mesh's file declares, as `up` does.
  std::optional<UpAxis> up;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const MeshReference&) const = default;
};

inline constexpr std::array octaves_hz{125, 250, 500, 1000, 2000, 4000};
using OctaveAbsorption = std::array<float, octaves_hz.size()>;

/// A library name, one absorption coefficient, or one for each octave.
using MaterialChoice = std::variant<std::string, float, OctaveAbsorption>;

struct BakeSettings {
  Quality quality = Quality::standard;
  bool auto_probes = true;
  float probe_spacing_m = 3;
  std::vector<Vec3> pinned_probes;
  int absorption_hz = 500;  ///< One of octaves_hz.
  UnknownKeys unknown;

  bool operator==(const BakeSettings&) const = default;
};

struct Path {
  std::vector<Vec3> points;  ///< At least one.
  float speed_m_s = 1.4F;
  bool closed = false;  ///< Round and round; otherwise there and back.
  UnknownKeys unknown;

  [[nodiscard]] Vec3 position_at(double time_s) const;
  bool operator==(const Path&) const = default;
};

struct Pose {
  Vec3 position{0};
  float yaw_deg = 0;

  /// From the axes of a head that faces -Z to the world's.
  [[nodiscard]] glm::mat3 axes() const { return yaw_rotation(yaw_deg); }
  bool operator==(const Pose&) const = default;
};

struct Listener {
  std::string name;
  Vec3 position{0};
  float yaw_deg = 0;
  std::optional<Path> path;  ///< Replaces `position`, and the listener faces the way that it goes.
  ObjectId id;
  UnknownKeys unknown;

  [[nodiscard]] Pose pose_at(double time_s) const;
  bool operator==(const Listener&) const = default;
};

struct Source {
  std::string name;
  Vec3 position{0};
  std::filesystem::path sound;  ///< Empty for none.
  std::string category;         ///< Empty for the default.
  float gain_db = 0;
  bool loop = true;
  std::optional<Path> path;  ///< Replaces `position`.
  /// Replaces both: the source keeps to this place beside the listener, in the axes of a head that faces -Z.
  std::optional<Vec3> follow;
  ObjectId id;
  UnknownKeys unknown;

  [[nodiscard]] Vec3 position_at(double time_s) const { return path ? path->position_at(time_s) : position; }
  bool operator==(const Source&) const = default;
};

/// A place to come back to in a review.
struct Bookmark {
  std::string name;
  std::string note;
  Pose camera;
  float camera_pitch_deg = 0;
  bool top_view = false;
  float camera_distance_m = 10;  ///< To what it looks at.
  Pose listener;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const Bookmark&) const = default;
};

struct Project {
  std::vector<MeshReference> meshes;
  std::map<std::string, MaterialChoice> materials;  ///< By the name in the mesh. Those left out are guessed.
  BakeSettings bake;
  std::vector<Listener> listeners;
  std::vector<Source> sources;
  std::vector<Bookmark> bookmarks;
  UnknownKeys unknown;
  UnknownKeys unknown_in_level;

  bool operator==(const Project&) const = default;
};

/// The object with this id, or null.
template <typename Objects>
auto* find_object(Objects& objects, const ObjectId& id) {
  const auto found = std::ranges::find_if(objects, [&](const auto& object) { return object.id == id; });
  return found != objects.end() ? &*found : nullptr;
}

/// One that nobody else will make.
ObjectId new_object_id();

/// Gives an id to each object that has none or shares one. It is made from the object's name, so that two people
/// who open the same hand-written file get the same ids.
void give_missing_ids(Project& project);

}  // namespace earshot
