#include "core/base/os/importer.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/os/child_process.h"
#include "core/base/os/input_file.h"
#include "core/base/os/system.h"
#include "core/base/text_encoding.h"

namespace earshot {

std::string run_importer(ImportKind kind, const std::filesystem::path& file, const std::stop_token& stop) {
  check_is_readable(file);
  std::error_code has_no_size;
  const uintmax_t size = std::filesystem::file_size(file, has_no_size);
  const uintmax_t limit_s = 60 + (has_no_size ? 0 : size / 500'000);
  ChildResult result =
      run_child(program_folder() / "earshot-import",
                {path_to_utf8(file), std::to_string(limit_s), std::string(import_kind_names.of(kind))}, stop);
  if (result.exit_status == importer_refusal_status) throw Error(file, valid_utf8(trimmed(result.errors)));
  if (result.exit_status != 0) {
    throw Error(
        file, fmt::format("the importer crashed on it (status {}); the file is probably damaged", result.exit_status));
  }
  return std::move(result.output);
}

}  // namespace earshot
