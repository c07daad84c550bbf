#include "core/base/axes.h"

#include "core/base/text.h"

namespace earshot {

std::optional<glm::mat3> parse_axes(std::string_view text) {
  glm::mat3 axes(0);
  for (int row = 0; row < 3; ++row) {
    const size_t comma = text.find(',');
    if ((comma == std::string_view::npos) != (row == 2)) return std::nullopt;
    const std::string word = ascii_lowercase(trimmed(text.substr(0, comma)));
    const bool is_negated = word.starts_with('-');
    if (word.size() != (is_negated ? 2 : 1) || word.back() < 'x' || word.back() > 'z') return std::nullopt;
    axes[word.back() - 'x'][row] = is_negated ? -1 : 1;
    text.remove_prefix(comma + 1);
  }
  return glm::determinant(axes) != 0 ? std::optional(axes) : std::nullopt;
}

}  // namespace earshot
