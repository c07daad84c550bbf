#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/text_encoding.h"

namespace earshot {

std::string path_to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  // GCC's library drops one of the two separators that start the name of a share.
  const auto is_separator = [&](size_t place) {
    return place < path.native().size() &&
           (path.native()[place] == '/' || path.native()[place] == std::filesystem::path::preferred_separator);
  };
  const bool has_lost_one = is_separator(0) && is_separator(1) && !is_separator(2) && !text.starts_with(u8"//");
  return std::string(has_lost_one ? "/" : "").append(text.begin(), text.end());
}

std::filesystem::path utf8_to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  const size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  return lower;
}

std::optional<double> parse_number(std::string_view text) {
  std::string plain(trimmed(text));
  constexpr std::string_view typeset_minus = "\u2212";
  if (plain.starts_with(typeset_minus)) plain.replace(0, typeset_minus.size(), 1, '-');
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, problem] = std::from_chars(plain.data(), end, value);
  if (problem != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool matches_pattern(std::string_view text, std::string_view pattern) {
  const std::string letters = ascii_lowercase(text);
  const std::string wanted = ascii_lowercase(pattern);
  const auto after_character = [&](size_t at) {
    ++at;
    while (at < letters.size() && (letters[at] & 0xC0) == 0x80) ++at;
    return at;
  };
  // A mismatch backtracks only to the most recent star, so no pattern takes exponential time.
  std::optional<std::pair<size_t, size_t>> retry;
  size_t place = 0;
  for (size_t at = 0; at < letters.size();) {
    const char next = place < wanted.size() ? wanted[place] : '\0';
    if (next == '*') {
      retry = {++place, at};
    } else if (place < wanted.size() && (next == '?' || next == letters[at])) {
      at = next == '?' ? after_character(at) : at + 1;
      ++place;
    } else if (retry) {
      place = retry->first;
      at = retry->second = after_character(retry->second);
    } else {
      return false;
    }
  }
  return wanted.find_first_not_of('*', place) == std::string::npos;
}

std::string format_duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 90 * 60) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

std::string to_identifier(std::string_view name) {
  constexpr size_t longest = 40;
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  std::string identifier = ascii_lowercase(name.substr(0, longest));
  std::ranges::replace_if(
      identifier, [&](char c) { return !is_letter(c) && (c < '0' || c > '9'); }, '_');
  if (identifier.empty() || !is_letter(identifier.front())) identifier.insert(identifier.begin(), 'n');
  // "none" gets a hash too, because Unreal treats a table row of that name as no row.
  if (identifier == name && name != "none") return identifier;
  return fmt::format("{}_{:08x}", identifier, static_cast<uint32_t>(hash_bytes(name)));
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string as_sentence(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] += 'A' - 'a';
  return text + '.';
}

std::string printable(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string result;
  for (std::string_view rest = valid; !rest.empty();) {
    const auto first = static_cast<unsigned char>(rest[0]);
    size_t unfit_bytes = first < 0x20 || first == 0x7F ? 1 : 0;
    if (first == 0xC2 && rest.size() > 1 && static_cast<unsigned char>(rest[1]) < 0xA0) unfit_bytes = 2;
    if (rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF")) unfit_bytes = 3;
    result += unfit_bytes > 0 ? ' ' : rest[0];
    rest.remove_prefix(std::max<size_t>(unfit_bytes, 1));
  }
  return result;
}

}  // namespace earshot
