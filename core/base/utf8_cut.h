#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace earshot {

/// Returns the longest start of UTF-8 text that has at most this many bytes, and that ends between two characters.
inline std::string_view cut_to_bytes(std::string_view text, size_t most_bytes) {
  size_t size = std::min(text.size(), most_bytes);
  while (size > 0 && size < text.size() && (static_cast<uint8_t>(text[size]) & 0xC0U) == 0x80U) --size;
  return text.substr(0, size);
}

}  // namespace earshot
