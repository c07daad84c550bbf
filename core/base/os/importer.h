// Files that large third-party libraries read are read by the program earshot-import, so that a damaged file cannot
// crash or hang the editor or the command line.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "core/base/names.h"

namespace earshot {

enum class ImportKind : uint8_t { mesh, hrirs };
inline constexpr Names<ImportKind, 2> import_kind_names{{"mesh", "hrirs"}};

/// The importer's exit status when it refuses a file. Its standard error then holds the cause.
inline constexpr int importer_refusal_status = 2;

/// Returns what the importer writes for `file`. Throws an Error that names the file if the importer refuses it or
/// crashes.
std::string run_importer(ImportKind kind, const std::filesystem::path& file, const std::stop_token& stop = {});

}  // namespace earshot
