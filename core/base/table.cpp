#include "core/base/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "core/base/error.h"
#include "core/base/files.h"

namespace earshot {
namespace {

constexpr std::array separators{',', ';', '\t', '|'};

std::string without_padding(std::string text) {
  constexpr std::string_view no_break_space = "\u00A0";
  for (size_t at = text.find(no_break_space); at != std::string::npos; at = text.find(no_break_space, at)) {
    text.replace(at, no_break_space.size(), 1, ' ');
  }
  return std::string(trimmed(text));
}

std::optional<double> parse_decimal(const std::string& cell) {
  std::string with_point = without_padding(cell);
  std::ranges::replace(with_point, ',', '.');
  return parse_number(with_point);
}

/// Takes one cell off the front of `text`, up to but without the character that ends it.
std::string take_cell(std::string_view& text, char separator, int& line) {
  std::string cell;
  while (text.starts_with(' ')) text.remove_prefix(1);
  if (text.starts_with('"')) {
    for (text.remove_prefix(1); !text.empty(); text.remove_prefix(1)) {
      if (text.starts_with('"')) {
        text.remove_prefix(1);
        if (!text.starts_with('"')) break;
      }
      if (text.front() == '\n') ++line;
      cell += text.front();
    }
  }
  const size_t end = std::min(text.find_first_of(std::string{separator, '\r', '\n'}), text.size());
  const std::string unquoted(text.substr(0, end));
  text.remove_prefix(end);
  return cell + without_padding(unquoted);
}

std::vector<Table::Row> split_rows(std::string_view text, char separator) {
  std::vector<Table::Row> rows;
  for (int line = 1; !text.empty(); ++line) {
    Table::Row row{line, {take_cell(text, separator, line)}};
    while (text.starts_with(separator)) {
      text.remove_prefix(1);
      row.cells.push_back(take_cell(text, separator, line));
    }
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(std::move(row));
  }
  return rows;
}

std::vector<std::string> as_column_names(const Table::Row& row) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), as_column_name);
  return names;
}

/// "1,234" is a thousand and more to some and little over one to others.
bool could_be_thousands(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of("+-"), cell.size()));
  const size_t comma = cell.find(',');
  return comma >= 1 && comma <= 3 && cell.size() == comma + 4 && cell.front() != '0';
}

}  // namespace

std::string as_column_name(std::string_view text) {
  std::string name = ascii_lowercase(without_padding(std::string(text)));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

std::set<std::string> Table::words_in(const std::filesystem::path& file) {
  const std::string text = decode_text(read_file(file));
  std::set<std::string> words;
  for (const char separator : separators) {
    for (const Row& row : split_rows(std::string_view(text).substr(0, 4096), separator)) {
      // A line with a number is a row or a title, and its names must not count.
      const std::vector<std::string> names = as_column_names(row);
      if (std::ranges::any_of(row.cells, [](const std::string& cell) { return parse_decimal(cell).has_value(); }))
        continue;
      words.insert(names.begin(), names.end());
    }
  }
  return words;
}

Table::Table(const std::filesystem::path& file, std::vector<std::string> columns,
             const std::vector<std::string>& optional)
    : file_(file), columns_(std::move(columns)) {
  const std::string text = decode_text(read_file(file));
  std::vector<std::string> fewest_missing = columns_;
  for (const char separator : separators) {
    std::vector<Row> rows = split_rows(text, separator);
    for (size_t index = 0; index < rows.size(); ++index) {
      const std::vector<std::string> names = as_column_names(rows[index]);
      std::vector<std::string> missing = columns_;
      std::erase_if(missing, [&](const std::string& column) { return std::ranges::count(names, column) > 0; });
      if (missing.empty()) {
        columns_.insert(columns_.end(), optional.begin(), optional.end());
        take_rows(std::move(rows), index);
        // Semicolons, or any number that can only have a decimal comma, settle what commas mean.
        may_group_thousands_ =
            separator != ';' && std::ranges::none_of(rows_, [](const Row& row) {
              return std::ranges::any_of(row.cells, [](const std::string& cell) {
                return cell.find(',') != std::string::npos && parse_decimal(cell) && !could_be_thousands(cell);
              });
            });
        return;
      }
      if (missing.size() < fewest_missing.size()) fewest_missing = missing;
    }
  }
  throw Error(file, fmt::format("the table's header lacks the column{} {}", fewest_missing.size() > 1 ? "s" : "",
                                fmt::join(fewest_missing, ", ")));
}

void Table::take_rows(std::vector<Row> rows, size_t header_row) {
  const std::vector<std::string> names = as_column_names(rows[header_row]);
  std::vector<size_t> places;
  for (const std::string& column : columns_) {
    if (std::ranges::count(names, column) > 1) {
      throw Error(file_, fmt::format("line {}: the column {} appears twice", rows[header_row].line, column));
    }
    places.push_back(std::ranges::find(names, column) - names.begin());
    has_column_.push_back(places.back() < names.size());
  }
  std::ranges::copy_if(names, std::back_inserter(other_columns_), [&](const std::string& name) {
    return !name.empty() && std::ranges::count(columns_, name) == 0;
  });
  for (Row& row : std::span(rows).subspan(header_row + 1)) {
    if (row.cells.size() > names.size()) {
      throw Error(file_,
                  fmt::format("line {} has {} cells, but the header has {}", row.line, row.cells.size(), names.size()));
    }
    row.cells.resize(names.size() + 1);
    Row& kept = rows_.emplace_back(Row{row.line, {}});
    for (const size_t place : places) kept.cells.push_back(row.cells[place]);
  }
}

double Table::number(size_t row, size_t column) const {
  const std::string& cell = rows_.at(row).cells.at(column);
  if (cell.empty()) fail(row, column, "the cell is empty");
  if (may_group_thousands_ && could_be_thousands(cell)) {
    fail(row, column, fmt::format("the comma in \"{}\" could mark decimals or thousands; use a decimal point", cell));
  }
  if (const auto value = parse_decimal(cell)) return *value;
  fail(row, column, fmt::format("\"{}\" is not a number", cell));
}

void Table::fail(size_t row, size_t column, std::string_view cause) const {
  throw Error(file_, fmt::format("line {}, column {}: {}", rows_.at(row).line, columns_.at(column), cause));
}

float Table::number(size_t row, size_t column, float low, float high) const {
  const auto value = static_cast<float>(std::clamp(number(row, column), -1e30, 1e30));
  if (value >= low && value <= high) return value;
  fail(row, column, fmt::format("expected a number from {} to {}, found {}", low, high, text(row, column)));
}

std::string Table::text(size_t row, size_t column) const {
  const std::string& cell = rows_.at(row).cells.at(column);
  return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

std::string text_cell(std::string_view text) {
  if (text.empty()) return {};
  const auto first = static_cast<unsigned char>(text.front());
  // Past Latin, Greek and Cyrillic come signs that some spreadsheets read as = or +.
  const bool is_letter = ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z') || (first >= 0xC3 && first <= 0xD3);
  std::string cell = is_letter ? "\"" : "\"'";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

std::string table_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace earshot
