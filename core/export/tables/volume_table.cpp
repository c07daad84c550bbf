#include <fmt/format.h>

#include <set>

#include "core/base/formats/json_sections.h"
#include "core/export/tables/table_import.h"

namespace earshot {
namespace {

struct TableCell {
  const Table& table;
  size_t row;
  size_t column;

  [[nodiscard]] bool is_empty() const { return table.is_empty(row, column); }
  [[nodiscard]] std::string text() const { return table.text(row, column); }
};

struct VolumeColumn {
  std::string key;
  std::function<std::string(const Volume&)> write;
  std::function<void(const TableCell&, Volume&)> read;
  bool is_text = false;
};

/// Joins names with "|". A "|" or a backslash within a name is escaped with a backslash.
std::string joined_names(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names) {
    if (&name != names.data()) text += '|';
    for (const char character : name)
      text.append(character == '|' || character == '\\' ? "\\" : "").push_back(character);
  }
  return text;
}

std::vector<std::string> split_names(std::string_view text) {
  std::vector<std::string> names(text.empty() ? 0 : 1);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '|') {
      names.emplace_back();
      continue;
    }
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    names.back() += text[at];
  }
  return names;
}

std::string write_outline(const Volume& volume) {
  std::vector<std::string> corners(volume.shape == VolumeShape::polygon ? volume.outline.size() : 0);
  for (size_t corner = 0; corner < corners.size(); ++corner)
    corners[corner] = fmt::format("{} {}", volume.outline[corner].x, volume.outline[corner].y);
  return joined_names(corners);
}

void read_outline(const TableCell& cell, Volume& volume) {
  if (cell.is_empty()) return;
  volume.outline.clear();
  for (std::string corner : split_names(cell.text())) {
    std::ranges::replace(corner, ',', '.');
    const std::string_view both = trimmed(corner);
    const size_t space = std::min(both.find(' '), both.size());
    const double x = parse_number(both.substr(0, space)).value_or(infinity);
    const double z = parse_number(trimmed(both.substr(space))).value_or(infinity);
    if (std::max(std::abs(x), std::abs(z)) > max_coordinate_m) {
      cell.table.fail(cell.row, cell.column,
                      fmt::format(R"(expected corners such as "0 0|4 0|4 3", found "{}")", both));
    }
    volume.outline.emplace_back(x, z);
  }
}

VolumeColumn text_column(const char* key, std::string Volume::*member) {
  return {key, [=](const Volume& volume) { return volume.*member; },
          [=](const TableCell& cell, Volume& volume) { volume.*member = cell.text(); }, true};
}

template <typename Enum, size_t Count>
VolumeColumn choice_column(const char* key, Enum Volume::*member, Names<Enum, Count> names) {
  return {key, [=](const Volume& volume) { return std::string(names.of(volume.*member)); },
          [=](const TableCell& cell, Volume& volume) {
            if (!cell.is_empty()) volume.*member = cell.table.one_of(cell.row, cell.column, names);
          }};
}

/// Returns a column for the number that `access` points to. If `shapes` is not empty, the cell is written only for
/// volumes of those shapes. Importing an empty cell leaves the number unchanged.
template <typename Access>
VolumeColumn number_column(std::string key, Access access, Span range, const std::set<VolumeShape>& shapes = {}) {
  return {std::move(key),
          [=](const Volume& volume) {
            return shapes.empty() || shapes.contains(volume.shape) ? fmt::to_string(*access(volume)) : "";
          },
          [=](const TableCell& cell, Volume& volume) {
            if (!cell.is_empty()) *access(volume) = cell.table.number(cell.row, cell.column, range.low, range.high);
          }};
}

VolumeColumn effect_column(const VolumeEffect& effect) {
  return {std::string(effect.key),
          [=](const Volume& volume) {
            const std::optional<float> value = volume.*effect.value;
            return value ? fmt::to_string(*value) : "";
          },
          [=](const TableCell& cell, Volume& volume) {
            volume.*effect.value =
                cell.is_empty()
                    ? std::nullopt
                    : std::optional(cell.table.number(cell.row, cell.column, effect.lowest, effect.highest));
          }};
}

std::vector<VolumeColumn> volume_columns() {
  using enum VolumeShape;
  constexpr Span lengths{1e-6F, max_coordinate_m};
  std::vector<VolumeColumn> columns{text_column("name", &Volume::name),
                                    choice_column("shape", &Volume::shape, volume_shape_names)};
  const auto add_three = [&](Vec3 Volume::*member, std::array<const char*, 3> keys, Span range,
                             const std::array<std::set<VolumeShape>, 3>& shapes) {
    for (int axis = 0; axis < 3; ++axis) {
      columns.push_back(number_column(
          keys.at(axis), [=](auto& volume) { return &(volume.*member)[axis]; }, range, shapes.at(axis)));
    }
  };
  add_three(&Volume::center, {"center_x", "center_y", "center_z"}, {-max_coordinate_m, max_coordinate_m}, {});
  add_three(&Volume::size, {"size_x", "size_y", "size_z"}, lengths, {{{box}, {box, polygon}, {box}}});
  columns.push_back(number_column("radius_m", [](auto& volume) { return &volume.radius_m; }, lengths, {sphere}));
  columns.push_back({"points", write_outline, read_outline, true});
  add_three(&Volume::rotation_deg, {"pitch_deg", "yaw_deg", "roll_deg"}, {-max_angle_deg, max_angle_deg}, {});
  columns.push_back(number_column("fade_m", [](auto& volume) { return &volume.fade_m; }, {0, max_coordinate_m}));
  columns.push_back(number_column("priority", [](auto& volume) { return &volume.priority; }, {-1e6, 1e6}));
  columns.push_back(choice_column("applies_to", &Volume::applies_to, applies_to_names));
  columns.push_back({"categories", [](const Volume& volume) { return joined_names(volume.categories); },
                     [](const TableCell& cell, Volume& volume) { volume.categories = split_names(cell.text()); },
                     true});
  columns.push_back(text_column("state", &Volume::state));
  columns.push_back(choice_column("when", &Volume::while_off, when_names));
  std::ranges::transform(volume_effects, std::back_inserter(columns), effect_column);
  // A column keeps its place from one release to the next, for programs that read the table by position.
  columns.insert(std::ranges::find(columns, "decay_tilt", &VolumeColumn::key),
                 text_column("reverb_set", &Volume::reverb_set));
  return columns;
}

class VolumeImport {
 public:
  VolumeImport(const std::filesystem::path& file, TableImport& result)
      : table_(file, {"name"}, optional_keys(), names_of(result.project.volumes)),
        result_(result),
        is_listed_(result.project.volumes.size()) {
    warn_of_ignored_cells(table_, file, result);
    for (size_t place = 0; place < is_listed_.size(); ++place) {
      by_id_[volumes()[place].id] = place;
      by_name_.emplace(volumes()[place].name, place);
    }
    for (size_t row = 0; row < table_.row_count(); ++row) read_row(row);
  }

  void handle_unlisted_volumes(bool removes) {
    std::set<ObjectId> missing;
    for (size_t place = 0; place < is_listed_.size(); ++place) {
      if (is_listed_[place]) continue;
      missing.insert(volumes()[place].id);
      (removes ? result_.changes : result_.missing)
          .push_back(title_of(volumes()[place]) + (removes ? " is removed" : ""));
    }
    if (removes) std::erase_if(volumes(), [&](const Volume& volume) { return missing.contains(volume.id); });
  }

 private:
  static std::string title_of(const Volume& volume) { return fmt::format(R"(the volume "{}")", volume.name); }

  static std::set<std::string> names_of(const std::vector<Volume>& volumes) {
    std::set<std::string> names;
    for (const Volume& volume : volumes) names.insert(volume.name);
    return names;
  }

  std::vector<Volume>& volumes() { return result_.project.volumes; }
  [[nodiscard]] size_t column_of(std::string_view key) const {
    return std::ranges::find(columns_, key, &VolumeColumn::key) - columns_.begin();
  }

  [[nodiscard]] std::vector<std::string> optional_keys() const {
    std::vector<std::string> keys(columns_.size(), "id");
    std::ranges::transform(std::span(columns_).subspan(1), keys.begin(), &VolumeColumn::key);
    return keys;
  }

  /// Finds the existing volume that a row describes, by id or else by name, and marks the volume as listed. Returns its
  /// index, or nullopt if the row is a new volume. A duplicated row repeats an id, and makes a new volume.
  std::optional<size_t> claim_volume_for(size_t row) {
    const auto claim = [&](size_t place) {
      const bool is_free = !is_listed_[place];
      is_listed_[place] = true;
      return is_free;
    };
    if (const auto found = by_id_.find(table_.text(row, columns_.size())); found != by_id_.end()) {
      return claim(found->second) ? std::optional(found->second) : std::nullopt;
    }
    if (table_.text(row, 0).empty()) return std::nullopt;
    for (auto [named, end] = by_name_.equal_range(table_.text(row, 0)); named != end; ++named) {
      if (claim(named->second)) return named->second;
    }
    return std::nullopt;
  }

  void read_row(size_t row) {
    const std::optional<size_t> place = claim_volume_for(row);
    const bool has_name = !table_.text(row, 0).empty();
    if (!place && !has_name) {
      result_.warnings.push_back(table_.place_of(row) + " has no name, so it does not become a volume");
      return;
    }
    Volume volume = place ? volumes()[*place] : Volume{.id = new_object_id()};
    // A row that has a volume's id but no name leaves the name as it is.
    for (size_t column = has_name ? 0 : 1; column < columns_.size(); ++column) {
      if (table_.has_column(column)) columns_[column].read({table_, row, column}, volume);
    }
    if (volume.shape == VolumeShape::polygon && volume.outline.size() < 3)
      table_.fail(row, column_of("points"), "a polygon needs at least three corners");
    if (place) {
      note_changes(volumes()[*place], volume);
      volumes()[*place] = volume;
      return;
    }
    for (const char* key : {"center_x", "center_y", "center_z"}) {
      if (table_.is_empty(row, column_of(key)))
        table_.fail(row, column_of(key), title_of(volume) + " is new, so it needs a centre");
    }
    if (volumes().size() == max_volumes)
      table_.fail(row, 0, fmt::format("a project may have at most {} volumes", max_volumes));
    result_.changes.push_back(title_of(volume) + " is added");
    volumes().push_back(volume);
  }

  void note_changes(const Volume& before, const Volume& after) {
    const auto shown = [](const std::string& text) { return text.empty() ? "nothing" : text; };
    for (const VolumeColumn& column : columns_) {
      if (column.write(before) == column.write(after)) continue;
      result_.changes.push_back(fmt::format("{}: {} from {} to {}", title_of(before), column.key,
                                            shown(column.write(before)), shown(column.write(after))));
    }
  }

  std::vector<VolumeColumn> columns_ = volume_columns();
  Table table_;
  TableImport& result_;
  std::vector<bool> is_listed_;
  std::map<ObjectId, size_t> by_id_;
  std::multimap<std::string, size_t> by_name_;
};

}  // namespace

std::string volume_table(const Project& project) {
  const std::vector<VolumeColumn> columns = volume_columns();
  std::vector<std::string> cells(columns.size() + 1, "id");
  std::ranges::transform(columns, cells.begin(), &VolumeColumn::key);
  std::string text = std::string(byte_order_mark) + table_line(cells);
  for (const Volume& volume : project.volumes) {
    std::ranges::transform(columns, cells.begin(), [&](const VolumeColumn& column) {
      return column.is_text ? text_cell(column.write(volume)) : column.write(volume);
    });
    cells.back() = text_cell(volume.id);
    text += table_line(cells);
  }
  return text;
}

void import_volume_table(const std::filesystem::path& file, bool removes_missing, TableImport& result) {
  VolumeImport(file, result).handle_unlisted_volumes(removes_missing);
}

}  // namespace earshot
