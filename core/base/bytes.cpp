#include "core/base/bytes.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace earshot {

void fail_damaged(const std::filesystem::path& file, std::string_view detail) {
  throw Error(file, fmt::format("the file is damaged ({})", detail));
}

std::string_view ByteReader::get_bytes(size_t count) {
  require(count <= rest_.size(), "it is cut short");
  const std::string_view bytes = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return bytes;
}

}  // namespace earshot
