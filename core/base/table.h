#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace earshot {

/// A table as people and spreadsheets save it: commas, semicolons or tabs, any encoding that decode_text() knows,
/// empty rows, a title above the header, and columns in any order and letter case.
class Table {
 public:
  /// Finds the header that holds all `columns`, which are given in lower_snake_case. Other columns are ignored.
  Table(const std::filesystem::path& file, std::vector<std::string> columns);

  [[nodiscard]] size_t row_count() const { return rows_.size(); }

  /// `column` counts in the list given to the constructor. A decimal comma is accepted.
  [[nodiscard]] double number(size_t row, size_t column) const;

  /// Throws an Error that names the file, the line and the column.
  [[noreturn]] void fail(size_t row, size_t column, std::string_view cause) const;

  struct Row {
    int line = 0;
    std::vector<std::string> cells;
  };

 private:
  void take_rows(std::vector<Row> rows, size_t header_row);

  std::filesystem::path file_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;  ///< Cells in the order of `columns_`.
  bool may_group_thousands_ = false;
};

}  // namespace earshot
