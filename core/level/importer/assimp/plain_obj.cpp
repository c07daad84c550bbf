#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/limits.h"
#include "core/base/os/files.h"
#include "core/base/text_encoding.h"
#include "core/level/importer/assimp/plain_files.h"

namespace earshot {
namespace {

/// Removes the first word from `line` and returns it.
std::string_view take_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = trimmed(line.substr(word.size()));
  return word;
}

/// Adds the colour and the colour map of each material in an MTL file.
void read_material_file(std::string_view text, std::map<std::string, MaterialLook>& looks) {
  MaterialLook* look = nullptr;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = trimmed(line);
    const std::string keyword = ascii_lowercase(take_word(line));
    if (keyword == "newmtl") look = &looks[std::string(line)];
    if (look == nullptr) continue;
    // A map's options come before its file's name.
    if (keyword == "map_kd")
      look->texture = texture_name_of(line.starts_with('-') ? line.substr(line.find_last_of(" \t") + 1) : line);
    if (keyword == "kd") {
      Vec3& color = look->color.emplace(0);
      for (int channel = 0; channel < 3; ++channel)
        color[channel] = static_cast<float>(parse_number(take_word(line)).value_or(color.r));
    }
  }
}

class ObjRewriter {
 public:
  ObjRewriter(std::filesystem::path folder, SourceFiles& sources, Warnings& warnings)
      : folder_(std::move(folder)), sources_(sources), warnings_(warnings) {}

  void add_line(std::string_view line, size_t number) {
    line_number_ = number;
    const std::string_view keyword = take_word(line);
    const std::string_view values = trimmed(line.substr(0, line.find('#')));
    if (keyword == "v") add_vertex(values);
    if (keyword == "f") add_face(values);
    if (keyword == "usemtl") material_ = line;
    if (keyword == "mtllib") read_material_files(line);
    if (keyword == "g") group_ = line;
    if (keyword == "o") {
      object_ = line;
      group_.clear();
    }
    if (keyword == "surf") fail("free-form surfaces cannot be read; export it as polygons");
  }

  [[nodiscard]] PlainObj result() const {
    if (faces_.empty()) throw Error("has no triangles; export the level's meshes as polygons");
    if (highest_.vertex > vertex_count_) {
      throw Error(fmt::format("line {}: a face uses vertex {}, but the file has only {}", highest_.line,
                              highest_.vertex, vertex_count_));
    }
    return {vertices_ + faces_, looks_};
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const { throw Error(fmt::format("line {}: {}", line_number_, cause)); }

  void add_vertex(std::string_view values) {
    vertices_ += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      std::string word(take_word(values));
      std::ranges::replace(word, ',', '.');
      const auto value = parse_number(word);
      if (!value) fail("a vertex needs three finite numbers");
      fmt::format_to(std::back_inserter(vertices_), " {}", static_cast<float>(*value));
    }
    vertices_ += '\n';
    ++vertex_count_;
  }

  void add_face(std::string_view values) {
    // Write both names as a group name, because Assimp truncates an object's name at its first space, but not a
    // group's.
    const std::string names =
        fmt::format("g {}/{}\nusemtl {}\n", object_, group_, material_.empty() ? "DefaultMaterial" : material_);
    if (names != written_names_) faces_ += written_names_ = names;
    faces_ += 'f';
    int corners = 0;
    for (; !values.empty(); ++corners) {
      const std::string_view corner = take_word(values);
      double vertex = parse_number(corner.substr(0, corner.find('/'))).value_or(0);
      if (vertex < 0) vertex += vertex_count_ + 1;
      if (vertex < 1 || vertex != std::floor(vertex)) fail(fmt::format("\"{}\" is not a vertex's number", corner));
      if (vertex > highest_.vertex) highest_ = {vertex, line_number_};
      fmt::format_to(std::back_inserter(faces_), " {:.0f}", vertex);
    }
    faces_ += '\n';
    if (corners < 3 && !std::exchange(has_short_face_, true)) {
      warnings_.push_back(fmt::format("line {}: a face with fewer than three corners is left out", line_number_));
    }
  }

  /// `names` is one file's name, which may contain spaces, or else a list of names.
  void read_material_files(std::string_view names) {
    const auto read = [&](std::string_view written) {
      std::string name(written);
      std::ranges::replace(name, '\\', '/');
      try {
        const std::optional<std::string> text =
            sources_.read_if_present(folder_ / utf8_to_path(name), max_text_file_bytes);
        if (!text) return false;
        read_material_file(decode_stored_text(*text), looks_);
      } catch (const Error& problem) {
        warnings_.push_back(fmt::format("{}; materials keep their names", problem.what()));
      }
      return true;
    };
    if (read(names)) return;
    bool has_any = false;
    for (std::string_view rest = names; !rest.empty();) has_any |= read(take_word(rest));
    if (!has_any)
      warnings_.push_back(fmt::format("its material file \"{}\" is missing; materials keep their names", names));
  }

  struct Mention {
    double vertex = 0;
    size_t line = 0;
  };

  std::filesystem::path folder_;
  SourceFiles& sources_;
  Warnings& warnings_;
  size_t line_number_ = 0;
  double vertex_count_ = 0;
  Mention highest_;
  bool has_short_face_ = false;
  std::string object_;
  std::string group_;
  std::string material_;
  std::string written_names_;
  std::string vertices_;
  std::string faces_;
  std::map<std::string, MaterialLook> looks_;
};

}  // namespace

PlainObj plain_obj(std::string_view text, const std::filesystem::path& folder, SourceFiles& sources,
                   Warnings& warnings) {
  ObjRewriter rewriter(folder, sources, warnings);
  std::string joined;
  for (size_t start = 0, number = 1; start <= text.size(); ++number) {
    const size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    joined += trimmed(text.substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    if (joined.ends_with('\\') && !joined.starts_with('#') && start <= text.size()) {
      joined.back() = ' ';
    } else {
      rewriter.add_line(joined, number);
      joined.clear();
    }
  }
  return rewriter.result();
}

}  // namespace earshot
