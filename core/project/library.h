// Tuning that is shared between projects.
#pragma once

#include <span>
#include "core/base/error.h"
#include "core/project/project.h"

namespace earshot {

inline constexpr std::string_view library_extension = ".earshot-library";
inline constexpr std::array<std::string_view, 3> preset_names{"realistic", "cinematic", "competitive"};

Library load_library(const std::filesystem::path& file, Warnings& warnings);
void save_library(const Library& library);

/// Null if there are no files.
std::shared_ptr<const std::vector<Library>> load_libraries(std::span<const std::filesystem::path> files,
                                                           Warnings& warnings);

/// Copies the categories of one of preset_names into the project, over those of the same names.
void apply_preset(Project& project, std::string_view name);

/// The last of the project's libraries that has the entry, or null.
template <typename Table>
const Library* library_with(const Project& project, Table Tuning::*table, const std::string& name) {
  const Library* last = nullptr;
  for (size_t index = 0; project.libraries && index < project.libraries->size(); ++index) {
    if (((*project.libraries)[index].tuning.*table).contains(name)) last = &(*project.libraries)[index];
  }
  return last;
}

/// The project's own entry, or else a library's, or null.
template <typename Table>
const typename Table::mapped_type* find_entry(const Project& project, Table Tuning::*table, const std::string& name) {
  if ((project.tuning.*table).contains(name)) return &(project.tuning.*table).at(name);
  const Library* library = library_with(project, table, name);
  return library != nullptr ? &(library->tuning.*table).at(name) : nullptr;
}

/// The entry, to be changed. One from a library is first copied into the project, as an override.
template <typename Table>
typename Table::mapped_type& own_entry(Project& project, Table Tuning::*table, const std::string& name) {
  const auto* current = find_entry(project, table, name);
  return (project.tuning.*table)
      .try_emplace(name, current != nullptr ? *current : typename Table::mapped_type())
      .first->second;
}

/// The project's entries and its libraries' together.
template <typename Table>
Table all_entries(const Project& project, Table Tuning::*table) {
  Table all = project.tuning.*table;
  for (size_t index = project.libraries ? project.libraries->size() : 0; index-- > 0;) {
    const Table& shared = (*project.libraries)[index].tuning.*table;
    all.insert(shared.begin(), shared.end());
  }
  return all;
}

enum class Ownership : uint8_t { own, shared, overridden };

template <typename Table>
Ownership ownership_of(const Project& project, Table Tuning::*table, const std::string& name) {
  if (library_with(project, table, name) == nullptr) return Ownership::own;
  return (project.tuning.*table).contains(name) ? Ownership::overridden : Ownership::shared;
}

/// Throws, naming the file and the place, if a category inherits from itself or from one that is nowhere.
void check_inheritance(const Project& project, const std::filesystem::path& project_file);

DesignData design_data_of(const Project& project);

/// For each category, state, cue, bus or reverb set that something names and nothing defines.
Warnings unknown_names(const Project& project);

}  // namespace earshot
