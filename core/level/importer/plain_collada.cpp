#include <algorithm>

#include "core/level/importer/plain_files.h"

namespace earshot {

std::string plain_collada(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  std::string plain;
  for (size_t start = text.find('<'); start != std::string::npos;) {
    const size_t end = text.find('>', start);
    if (end == std::string::npos) throw Error("is cut short");
    std::string tag = text.substr(start, end + 1 - start);
    if (tag.starts_with("<unit")) std::ranges::replace(tag, ',', '.');
    // The declaration names an encoding that the text no longer has.
    if (!tag.starts_with("<?xml")) plain += tag;
    start = text.find('<', end);
    plain += trimmed(std::string_view(text).substr(end + 1, start - end - 1));
  }
  return plain;
}

}  // namespace earshot
