#include "core/level/importer/fbx/fbx_records.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstring>

#include "core/base/error.h"
#include "core/base/text_encoding.h"
#include "core/level/importer/common/shape.h"

namespace earshot {
namespace {

constexpr int max_record_depth = 32;

bool is_wanted_array(std::string_view name) {
  constexpr std::array wanted{"Vertices", "PolygonVertexIndex", "Materials",   "Indexes",
                              "Weights",  "Transform",          "FullWeights", "Hole"};
  return std::ranges::find(wanted, name) != wanted.end();
}

[[noreturn]] void fail_cut_short() {
  throw Error("is cut short; copy or export it again");
}

[[noreturn]] void fail_damaged_fbx(std::string_view detail) {
  throw Error(fmt::format("is damaged: {}; export it again", detail));
}

void require_version(int64_t version) {
  if (version < 7000) {
    throw Error(fmt::format("is FBX {:.1f}, which is too old to be read; export it as FBX 2011 or later",
                            static_cast<double>(version) / 1000));
  }
}

class BinaryFbxParser {
 public:
  explicit BinaryFbxParser(std::string_view bytes) : bytes_(bytes) {}

  FbxRecord parse() {
    if (take(23).back() != 0) throw Error("is big-endian FBX, which cannot be read; export it again");
    const auto version = get<uint32_t>();
    require_version(version);
    has_wide_offsets_ = version >= 7500;
    FbxRecord root;
    while (read_record(root, 0)) {
    }
    return root;
  }

 private:
  std::string_view take(uint64_t count) {
    if (count > bytes_.size() - place_) fail_cut_short();
    place_ += count;
    return bytes_.substr(place_ - count, count);
  }

  template <typename T>
  T get() {
    T value{};
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  uint64_t get_offset() { return has_wide_offsets_ ? get<uint64_t>() : get<uint32_t>(); }

  template <typename T>
  void read_array(FbxRecord& record) {
    const size_t count = get<uint32_t>();
    const bool is_deflated = get<uint32_t>() != 0;
    const std::string_view stored = take(get<uint32_t>());
    if (!is_wanted_array(record.name) || count == 0) return;
    constexpr size_t best_deflate_ratio = 1032;
    if (count * sizeof(T) > stored.size() * (is_deflated ? best_deflate_ratio : 1))
      fail_damaged_fbx("an array is shorter than it says");
    std::vector<T> items(count);
    uLongf size = count * sizeof(T);
    if (!is_deflated) {
      stored.copy(reinterpret_cast<char*>(items.data()), size);
    } else if (uncompress(reinterpret_cast<Bytef*>(items.data()), &size, reinterpret_cast<const Bytef*>(stored.data()),
                          stored.size()) != Z_OK ||
               size != count * sizeof(T)) {
      fail_damaged_fbx("an array cannot be decompressed");
    }
    record.array.assign(items.begin(), items.end());
  }

  void read_value(FbxRecord& record) {
    switch (get<char>()) {
      case 'B':
      case 'C':
      case 'Z':
        record.values.emplace_back(int64_t{get<uint8_t>()});
        break;
      case 'Y':
        record.values.emplace_back(int64_t{get<int16_t>()});
        break;
      case 'I':
        record.values.emplace_back(int64_t{get<int32_t>()});
        break;
      case 'L':
        record.values.emplace_back(get<int64_t>());
        break;
      case 'F':
        record.values.emplace_back(double{get<float>()});
        break;
      case 'D':
        record.values.emplace_back(get<double>());
        break;
      case 'S':
        record.values.emplace_back(std::string(take(get<uint32_t>())));
        break;
      case 'R':
        take(get<uint32_t>());
        break;
      case 'b':
      case 'c':
        read_array<uint8_t>(record);
        break;
      case 'i':
        read_array<int32_t>(record);
        break;
      case 'l':
        read_array<int64_t>(record);
        break;
      case 'f':
        read_array<float>(record);
        break;
      case 'd':
        read_array<double>(record);
        break;
      default:
        fail_damaged_fbx(fmt::format("the value at byte {} has no known type", place_));
    }
  }

  /// Adds the next record to `parent`. Returns false at the empty record that ends a list.
  bool read_record(FbxRecord& parent, int depth) {
    if (depth == 0 && place_ == bytes_.size()) fail_cut_short();
    const uint64_t end = get_offset();
    const uint64_t value_count = get_offset();
    get_offset();
    const std::string_view name = take(get<uint8_t>());
    if (end == 0) return false;
    if (end > bytes_.size()) fail_cut_short();
    FbxRecord& record = parent.children.emplace_back(FbxRecord{std::string(name)});
    for (uint64_t value = 0; value < value_count; ++value) read_value(record);
    while (depth < max_record_depth && place_ < end && read_record(record, depth + 1)) {
    }
    if (place_ > end) fail_damaged_fbx(fmt::format("the record before byte {} is longer than it says", place_));
    place_ = end;
    return true;
  }

  std::string_view bytes_;
  size_t place_ = 0;
  bool has_wide_offsets_ = false;
};

class TextFbxParser {
 public:
  explicit TextFbxParser(std::string text) : text_(std::move(text)) {}

  FbxRecord parse() {
    if (text_.find("FBXHeaderExtension") == std::string::npos && text_.find("; FBX ") == std::string::npos)
      throw Error("cannot be read as a mesh, because it is not an FBX file; check its extension, or export it again");
    FbxRecord root;
    read_children(root, 0);
    require_version(index_from(root["FBXHeaderExtension"]["FBXVersion"].number(0, 7000)));
    return root;
  }

 private:
  /// Returns the next token: a brace, a quoted text, a name with its colon, or a word. Commas count as white space.
  std::string_view next_token() {
    place_ = text_.find_first_not_of(" \t\r\n,", place_);
    while (place_ < text_.size() && text_[place_] == ';')
      place_ = text_.find_first_not_of(" \t\r\n,", text_.find_first_of("\r\n", place_));
    if (place_ >= text_.size()) return {};
    const size_t start = place_;
    if (text_[start] == '"') {
      place_ = text_.find('"', start + 1);
      if (place_ == std::string::npos) fail_cut_short();
    } else if (text_[start] != '{' && text_[start] != '}') {
      place_ = std::min(text_.find_first_of(" \t\r\n,;{}:", start), text_.size());
      if (text_[place_] != ':') --place_;
    }
    return std::string_view(text_).substr(start, ++place_ - start);
  }

  /// The whole part, the fraction and the power of ten are each rounded to single precision. That rounding is part of
  /// the hashes in released bakes.
  static double number_of(std::string_view word) {
    if (word.find_first_of(".eE") == std::string_view::npos) return parse_number(word).value_or(NAN);
    const size_t power = word.find_first_of("eE");
    double whole = 0;
    const double fraction = std::modf(parse_number(word.substr(0, power)).value_or(NAN), &whole);
    const double exponent = power == std::string_view::npos ? 0 : parse_number(word.substr(power + 1)).value_or(NAN);
    return (static_cast<float>(whole) + static_cast<float>(fraction)) * std::pow(10.0F, static_cast<float>(exponent));
  }

  static void add_value(std::string_view token, FbxRecord& record) {
    int64_t integer = 0;
    const char* end = token.data() + token.size();
    if (token.starts_with('"')) {
      record.values.emplace_back(std::string(token.substr(1, token.size() - 2)));
    } else if (std::from_chars(token.data(), token.data() + token.size(), integer).ptr == end) {
      record.values.emplace_back(integer);
    } else {
      record.values.emplace_back(number_of(token));
    }
  }

  void read_children(FbxRecord& parent, int depth) {
    if (depth > max_record_depth) fail_damaged_fbx("its records are nested too deeply");
    const bool keeps_array = is_wanted_array(parent.name);
    bool is_in_array = false;
    for (std::string_view token = next_token(); token != "}"; token = next_token()) {
      if (token.empty() && depth == 0) return;
      if (token.empty()) fail_cut_short();
      if (token.ends_with(':')) {
        is_in_array = token == "a:";
        if (!is_in_array) parent.children.push_back({std::string(token.substr(0, token.size() - 1))});
      } else if (is_in_array) {
        if (keeps_array) parent.array.push_back(number_of(token));
      } else if (parent.children.empty()) {
        fail_at_line("a value has no name");
      } else if (token == "{") {
        read_children(parent.children.back(), depth + 1);
      } else {
        add_value(token, parent.children.back());
      }
    }
    if (depth == 0) fail_at_line("a brace closes nothing");
  }

  [[noreturn]] void fail_at_line(std::string_view problem) const {
    fail_damaged_fbx(
        fmt::format("{} on line {}", problem, 1 + std::count(text_.begin(), text_.begin() + place_, '\n')));
  }

  std::string text_;
  size_t place_ = 0;
};

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child_name) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child_name, &FbxRecord::name);
  return found != children.end() ? *found : none;
}

std::string_view FbxRecord::text(size_t index) const {
  const auto* value = index < values.size() ? std::get_if<std::string>(&values[index]) : nullptr;
  return value != nullptr ? *value : std::string_view();
}

int64_t FbxRecord::integer(size_t index) const {
  const auto* value = index < values.size() ? std::get_if<int64_t>(&values[index]) : nullptr;
  return value != nullptr ? *value : 0;
}

double FbxRecord::number(size_t index, double fallback) const {
  if (index >= values.size() || std::holds_alternative<std::string>(values[index])) return fallback;
  const auto* value = std::get_if<double>(&values[index]);
  return value != nullptr ? *value : static_cast<double>(integer(index));
}

FbxRecord parse_fbx(std::string_view bytes) {
  if (bytes.starts_with("Kaydara FBX Binary")) return BinaryFbxParser(bytes).parse();
  return TextFbxParser(decode_stored_text(bytes)).parse();
}

}  // namespace earshot
