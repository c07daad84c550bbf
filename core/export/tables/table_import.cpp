#include "core/export/tables/table_import.h"

#include <fmt/format.h>

#include "core/project/file/project_file.h"
#include "core/project/library.h"

namespace earshot {
namespace {

/// Throws if the project would fail to load after being saved, so that importing a table never makes a project
/// unreadable.
void require_readable(const Project& project, const std::filesystem::path& table) {
  try {
    parse_loose_project(format_loose_project(project), "with it, the project");
  } catch (const Error& problem) {
    throw Error(table, problem.what());
  }
}

}  // namespace

TableImport import_tables(const Project& project, std::span<const std::filesystem::path> files, bool removes_missing) {
  TableImport result{project};
  for (const std::filesystem::path& file : files) {
    const std::set<std::string> words = Table::words_in(file);
    const auto has = [&](const char* column) { return words.contains(column); };
    if (has("time_s")) {
      import_event_table(file, result);
    } else if ((has("input") && has("output")) || (has("category") && has("x"))) {
      import_curve_table(file, removes_missing, result);
    } else if (has("object") && has("surface")) {
      import_impact_table(file, removes_missing, result);
    } else if (has("x") || has("z")) {
      import_people_table(file, result);
    } else if (has("name")) {
      import_volume_table(file, removes_missing, result);
    } else {
      throw Error(file,
                  "is no table of volumes (with the column name), curves (input and output), impacts (object and "
                  "surface), events (time_s) or people (x, y and z)");
    }
    require_readable(result.project, file);
  }
  const Warnings before = unknown_names(project);
  std::ranges::set_difference(unknown_names(result.project), before, std::back_inserter(result.warnings));
  return result;
}

void warn_of_ignored_cells(const Table& table, const std::filesystem::path& file, TableImport& result) {
  std::ranges::copy(table.warnings(), std::back_inserter(result.warnings));
  for (const std::string& name : table.other_columns()) {
    result.warnings.push_back(
        fmt::format(R"({}: the column "{}" is not known, and has no effect)", path_to_utf8(file), name));
  }
}

}  // namespace earshot
