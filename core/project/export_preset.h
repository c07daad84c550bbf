#pragma once

#include <filesystem>

#include "core/base/axes.h"
#include "core/base/names.h"
#include "core/base/space.h"
#include "core/base/stored.h"

namespace earshot {

enum class ExportTarget : uint8_t { json, csv, unreal, unity, godot, wwise, fmod, soundscape, game };
inline constexpr Names<ExportTarget, 9> export_target_names{
    {"json", "csv", "unreal", "unity", "godot", "wwise", "fmod", "soundscape", "game"}};

struct ExportPreset {
  ExportTarget target = ExportTarget::json;
  std::filesystem::path folder;
  std::string axes;  ///< The axis mapping in the syntax of parse_axes(), or empty for the target's default axes.
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const ExportPreset&) const = default;
};

}  // namespace earshot
