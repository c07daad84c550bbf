// What is refused as too large. Each is far above real use, and docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace earshot {

/// Projects, libraries, designs and tables.
inline constexpr uint64_t max_text_file_bytes = 250'000'000;
inline constexpr uint64_t max_mesh_file_bytes = 4'000'000'000;

/// Copying and writing JSON recurse, so a file must not choose the depth of the stack.
inline constexpr size_t max_json_depth = 64;
inline constexpr size_t max_json_values = 10'000'000;
/// The keys of all objects that are as wide as a table of materials or cues. Finding a key takes a pass over them.
inline constexpr size_t max_named_entries = 30'000;

/// Of a JSON list, or the rows of a table.
inline constexpr size_t max_list_items = 1'000'000;
inline constexpr size_t max_table_cells = 15'000'000;

inline constexpr size_t max_triangles = 50'000'000;
inline constexpr size_t max_probes = 100'000;
inline constexpr size_t max_categories = 1000;

}  // namespace earshot
