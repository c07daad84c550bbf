#include "core/base/json_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"

namespace earshot {
namespace {

/// Copying and writing JSON recurse, so a file must not choose the depth of the stack.
constexpr int max_json_depth = 64;

void append_json(std::string& text, const Json& value, int depth) {
  if (!value.is_structured() || value.empty()) {
    text += format_json_line(value);
    return;
  }
  const bool one_line = value.is_array() && std::ranges::all_of(value, &Json::is_primitive);
  const auto new_line = [&](int indent) { return fmt::format("\n{:{}}", "", 2 * indent); };
  text += value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item) {
    if (item != value.begin()) text += one_line ? ", " : ",";
    // Git cannot merge changes to lines that touch, so the members of a section, such as two materials, do not.
    if (depth == 1 && !one_line && value.is_object() && item != value.begin()) text += '\n';
    if (!one_line) text += new_line(depth + 1);
    if (value.is_object()) text += format_json_line(item.key()) + ": ";
    append_json(text, *item, depth + 1);
  }
  if (!one_line) text += new_line(depth);
  text += value.is_array() ? ']' : '}';
}

}  // namespace

Json parse_json(std::string_view bytes, const std::filesystem::path& file) {
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > max_json_depth) throw Error(file, fmt::format("the JSON is nested more than {} deep", max_json_depth));
    return true;
  };
  try {
    return Json::parse(decode_text(bytes), limit_depth);
  } catch (const Json::exception& problem) {
    if (bytes.find("\n<<<<<<< ") != std::string_view::npos) {
      throw Error(file, "has an unresolved merge conflict, marked with <<<<<<<");
    }
    const std::string_view message = problem.what();
    throw Error(file, fmt::format("is not valid JSON: {}", message.substr(message.find("] ") + 2)));
  }
}

std::string format_json(const Json& value) {
  std::string text;
  append_json(text, value, 0);
  return text + '\n';
}

std::string format_json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json to_json(float value) {
  if (value == std::round(value) && std::abs(value) < 1e9F) return static_cast<int>(value);
  return parse_number(fmt::format("{}", value)).value_or(value);
}

Json to_json(Vec3 point) {
  return list_to_json(std::array{point.x, point.y, point.z});
}

}  // namespace earshot
