// Everything that a .earshot file says, as one plain value.
#pragma once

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

enum class UpAxis : uint8_t { y, z };
inline constexpr Names<UpAxis, 2> up_axis_names{{"y", "z"}};

inline constexpr float min_unit_m = 1e-6F;
inline constexpr float max_unit_m = 1e4F;

struct MeshReference {
  std::filesystem::path file;   ///< Absolute in memory, like every path here, and relative in the project's file.
  std::optional<float> unit_m;  ///< Replaces what the mesh's file declares, as `up` does.
  std::optional<UpAxis> up;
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

struct Listener {
  std::string name;
  Vec3 position{0};
  float yaw_deg = 0;
  UnknownKeys unknown;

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
  UnknownKeys unknown;

  [[nodiscard]] Vec3 position_at(double time_s) const { return path ? path->position_at(time_s) : position; }

  /// Its path moves with it.
  void move_by(Vec3 offset);
  bool operator==(const Source&) const = default;
};

struct Project {
  std::vector<MeshReference> meshes;
  std::map<std::string, MaterialChoice> materials;  ///< By the name in the mesh. Those left out are guessed.
  BakeSettings bake;
  std::vector<Listener> listeners;
  std::vector<Source> sources;
  UnknownKeys unknown;
  UnknownKeys unknown_in_level;

  bool operator==(const Project&) const = default;
};

}  // namespace earshot
