#include "core/base/formats/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/base/os/files.h"

namespace earshot {
namespace {

constexpr std::array separators{',', ';', '\t', '|'};
constexpr size_t most_columns = 1000;
/// Only this many bytes at the start of a table are searched for the header.
constexpr size_t header_search_bytes = 100'000;
constexpr int most_title_rows = 40;

std::string without_padding(std::string_view text) {
  std::string spaced(text);
  for (const std::string_view no_break_space : {"\u00A0", "\u202F"}) {
    std::string replaced;
    for (std::string_view rest = spaced; !rest.empty();) {
      const bool is_space = rest.starts_with(no_break_space);
      replaced += is_space ? ' ' : rest.front();
      rest.remove_prefix(is_space ? no_break_space.size() : 1);
    }
    spaced = std::move(replaced);
  }
  return std::string(trimmed(spaced));
}

std::optional<double> parse_decimal(std::string_view cell) {
  std::string with_point = without_padding(cell);
  std::ranges::replace(with_point, ',', '.');
  // A space between groups of three digits, as in "20 000", can only mark thousands.
  for (size_t end = std::min(with_point.find('.'), with_point.size()); end > 4 && with_point[end - 4] == ' '; end -= 4)
    with_point.erase(end - 4, 1);
  return parse_number(with_point);
}

/// Parses rows from a table's text. `text` is the part that has not been read yet.
struct RowReader {
  std::string_view text;
  char separator;
  int line = 1;
  bool has_open_quote = false;

  /// Consumes one cell, but not the separator or line break that ends it.
  std::string take_cell() {
    std::string cell;
    while (text.starts_with(' ')) text.remove_prefix(1);
    if (text.starts_with('"')) {
      has_open_quote = true;
      for (text.remove_prefix(1); !text.empty(); text.remove_prefix(1)) {
        if (text.starts_with('"')) {
          text.remove_prefix(1);
          has_open_quote = text.starts_with('"');
          if (!has_open_quote) break;
        }
        if (text.front() == '\n') ++line;
        cell += text.front();
      }
    }
    const size_t end = std::min(text.find_first_of(std::string{separator, '\r', '\n'}), text.size());
    cell += without_padding(text.substr(0, end));
    text.remove_prefix(end);
    return cell;
  }

  /// Consumes and returns the next non-empty row, without its trailing empty cells. A row that is too wide is truncated
  /// to `most_columns` + 1 cells, so that the caller can still tell that it is too wide.
  std::optional<Table::Row> take_row() {
    while (!text.empty()) {
      Table::Row row{line};
      for (size_t place = 0; place == 0 || skip(separator); ++place) {
        std::string cell = take_cell();
        if (cell.empty()) continue;
        row.cells.resize(std::min(place, most_columns));
        row.cells.push_back(std::move(cell));
      }
      skip('\r');
      skip('\n');
      ++line;
      if (!row.cells.empty()) return row;
    }
    return std::nullopt;
  }

  bool skip(char character) {
    if (!text.starts_with(character)) return false;
    text.remove_prefix(1);
    return true;
  }
};

std::vector<std::string> as_column_names(const Table::Row& row) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), as_column_name);
  return names;
}

/// Returns whether `mark` could be a thousands separator in the cell. Depending on the locale, "1,234" and "1.234" each
/// mean either 1234 or a little over 1.
bool could_be_thousands(std::string_view cell, char mark) {
  cell.remove_prefix(std::min(cell.find_first_not_of("+-"), cell.size()));
  const size_t place = cell.find(mark);
  return place >= 1 && place <= 3 && cell.size() == place + 4 && cell.front() != '0';
}

/// Returns whether the row is one that a spreadsheet adds below its data: a label such as "Total", and only numbers.
bool is_totals_row(const Table::Row& row, const std::set<std::string>& known_names) {
  // clang-format off
  static const std::set<std::string> labels{"total", "totals", "subtotal", "grand_total", "total_result", "sum", "average",
      "summe", "gesamt", "gesamtergebnis", "somme", "totale", "totaal", "suma"};
  // clang-format on
  const auto is_label = [&](const std::string& cell) {
    // The label may be followed by a colon or a count, as in "Total (12):".
    const std::string_view words = std::string_view(cell).substr(0, cell.find_last_not_of(" :()0123456789") + 1);
    const bool is_numbered_name = cell.back() >= '0' && cell.back() <= '9';
    return labels.contains(as_column_name(words)) && !is_numbered_name && !known_names.contains(cell);
  };
  const auto is_text = [](const std::string& cell) { return !cell.empty() && !parse_decimal(cell); };
  const auto text = std::ranges::find_if(row.cells, is_text);
  return text != row.cells.end() && std::none_of(text + 1, row.cells.end(), is_text) && is_label(*text);
}

}  // namespace

std::string as_column_name(std::string_view text) {
  std::string name = ascii_lowercase(without_padding(text));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '-'; }, '_');
  return name;
}

std::set<std::string> Table::words_in(const std::filesystem::path& file) {
  const std::string text = read_text_file(file);
  std::set<std::string> words;
  for (const char separator : separators) {
    RowReader reader{std::string_view(text).substr(0, header_search_bytes), separator};
    // A line that holds a number is a data row or a title, so its cells are not column names.
    for (int count = 0; count < most_title_rows; ++count) {
      const std::optional<Row> row = reader.take_row();
      if (!row) break;
      if (std::ranges::any_of(row->cells, [](const std::string& cell) { return parse_decimal(cell).has_value(); })) {
        continue;
      }
      const std::vector<std::string> names = as_column_names(*row);
      words.insert(names.begin(), names.end());
    }
  }
  return words;
}

Table::Table(const std::filesystem::path& file, std::vector<std::string> columns,
             const std::vector<std::string>& optional, std::set<std::string> known_names)
    : file_(file), columns_(std::move(columns)), known_names_(std::move(known_names)) {
  const std::string text = read_text_file(file);
  std::vector<std::string> fewest_missing = columns_;
  for (const char separator : separators) {
    const std::string_view start = std::string_view(text).substr(0, header_search_bytes);
    RowReader reader{start, separator};
    while (const std::optional<Row> row = reader.take_row()) {
      const std::vector<std::string> names = as_column_names(*row);
      std::vector<std::string> missing = columns_;
      std::erase_if(missing, [&](const std::string& column) { return std::ranges::count(names, column) > 0; });
      if (missing.empty()) {
        columns_.insert(columns_.end(), optional.begin(), optional.end());
        take_header(*row);
        take_rows(std::string_view(text).substr(start.size() - reader.text.size()), reader.line, separator,
                  names.size());
        return;
      }
      if (missing.size() < fewest_missing.size()) fewest_missing = missing;
    }
  }
  throw Error(file, fmt::format("the table's header lacks the column{} {}", fewest_missing.size() > 1 ? "s" : "",
                                fmt::join(fewest_missing, ", ")));
}

void Table::take_header(const Row& header) {
  if (header.cells.size() > most_columns) throw Error(file_, fmt::format("has more than {} columns", most_columns));
  const std::vector<std::string> names = as_column_names(header);
  for (const std::string& column : columns_) {
    if (std::ranges::count(names, column) > 1) {
      throw Error(file_, fmt::format("line {}: the column {} appears twice", header.line, column));
    }
    const auto found = std::ranges::find(names, column);
    places_.push_back(found != names.end() ? static_cast<size_t>(found - names.begin()) : absent);
  }
  std::ranges::copy_if(names, std::back_inserter(other_columns_), [&](const std::string& name) {
    return !name.empty() && std::ranges::count(columns_, name) == 0;
  });
}

void Table::take_rows(std::string_view text, int line, char separator, size_t width) {
  RowReader reader{text, separator, line};
  has_semicolons_ = separator == ';';
  size_t cells = 0;
  while (std::optional<Row> row = reader.take_row()) {
    if (reader.has_open_quote) throw Error(file_, fmt::format("line {}: a quote is never closed", row->line));
    if (row->cells.size() > width) {
      throw Error(file_,
                  fmt::format("line {} has {} cells, but the header has {}{}", row->line, row->cells.size(), width,
                              separator == ',' ? "; a decimal comma needs quotes, or semicolons between cells" : ""));
    }
    cells += row->cells.size();
    if (rows_.size() == max_list_items || cells > max_table_cells) {
      throw Error(file_, fmt::format("has more than {} rows or {} cells", max_list_items, max_table_cells));
    }
    rows_.push_back(std::move(*row));
    if (is_totals_row(rows_.back(), known_names_)) {
      constexpr size_t most_warnings = 20;
      if (warnings_.size() < most_warnings)
        warnings_.push_back(place_of(rows_.size() - 1) + " holds totals, and is left out");
      rows_.pop_back();
      continue;
    }
    for (size_t column = 0; column < places_.size(); ++column) {
      const std::string_view value = cell(rows_.size() - 1, column);
      has_decimal_commas_ |=
          value.find(',') != std::string::npos && !could_be_thousands(value, ',') && parse_decimal(value);
    }
  }
}

std::string Table::place_of(size_t row) const {
  return fmt::format("{}: line {}", path_to_utf8(file_), rows_.at(row).line);
}

std::string_view Table::cell(size_t row, size_t column) const {
  const std::vector<std::string>& cells = rows_.at(row).cells;
  return places_.at(column) < cells.size() ? std::string_view(cells[places_[column]]) : std::string_view();
}

double Table::number(size_t row, size_t column) const {
  const std::string_view written = cell(row, column);
  if (written.empty()) fail(row, column, "the cell is empty");
  // A comma is known to mark decimals if semicolons separate the cells, or if any cell has an unambiguous decimal
  // comma.
  if (!has_semicolons_ && !has_decimal_commas_ && could_be_thousands(written, ',')) {
    fail(row, column,
         fmt::format("the comma in \"{}\" could mark decimals or thousands; use a decimal point", written));
  }
  if (has_decimal_commas_ && could_be_thousands(written, '.')) {
    fail(row, column,
         fmt::format("the point in \"{}\" could mark decimals or thousands, since other cells have decimal commas",
                     written));
  }
  if (const auto value = parse_decimal(written)) return *value;
  fail(row, column, fmt::format("\"{}\" is not a number", written));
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
  const std::string_view written = cell(row, column);
  return std::string(written.substr(written.starts_with('\'') ? 1 : 0));
}

std::string text_cell(std::string_view text) {
  if (text.empty()) return {};
  const auto first = static_cast<unsigned char>(text.front());
  // Only Latin, Greek and Cyrillic count as letters, because higher code points include signs that some spreadsheets
  // read as = or +.
  const bool is_letter = ((first | 0x20U) >= 'a' && (first | 0x20U) <= 'z') || (first >= 0xC3 && first <= 0xD3);
  std::string cell = is_letter ? "\"" : "\"'";
  for (const char character : text) cell.append(character == '"' ? 2 : 1, character);
  return cell + '"';
}

std::string table_line(const std::vector<std::string>& cells) {
  return fmt::format("{}\r\n", fmt::join(cells, ","));
}

}  // namespace earshot
