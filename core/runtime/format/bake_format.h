// Reads and writes the .bake file that docs/bake-format.md describes. Both directions are in one source file so that
// they stay consistent.
#pragma once

#include <functional>

#include "core/runtime/format/bake.h"

namespace earshot {

inline constexpr uint32_t bake_format_version = 2;

enum class GeometryReading : uint8_t {
  whole,     ///< A game's queries must not wait for geometry.
  as_needed  ///< Opening is quicker, and the first ray through each part of the level is slower.
};

/// Reads the index, the geometry and the air graph. The probes' fields are read from `source` when a query needs them.
Bake read_bake(const std::shared_ptr<const ByteSource>& source, uint64_t start = 0,
               GeometryReading reading = GeometryReading::whole);

/// Checks the checksum of every tile of every probe, and throws on a mismatch. Returns the bake with probes that notice
/// if their file is overwritten before they are copied to another file.
Bake verify_probes(Bake bake);

/// Reads a bake from a file, with its geometry as needed, and calls verify_probes() on it.
Bake read_verified_bake(const std::filesystem::path& file);

/// Returns whether a newer version of Earshot wrote the bake. Such a bake must not be overwritten.
bool is_newer_bake(const ByteSource& source);

/// Passes the file's bytes to `write` in pieces. Returns the `file_hash` that the bake will have when it is read back.
uint64_t serialize_bake(const Bake& bake, const std::function<void(std::string_view)>& write);

}  // namespace earshot
