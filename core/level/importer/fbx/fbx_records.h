// The syntax of FBX files, which is the same tree of records in the binary and the text form.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace earshot {

struct FbxRecord {
  std::string name;
  std::vector<std::variant<int64_t, double, std::string>> values;
  /// The record's array. Only the arrays that give a mesh its shape and its materials are read.
  std::vector<double> array;
  std::vector<FbxRecord> children;

  /// Returns the first child with this name, or an empty record.
  [[nodiscard]] const FbxRecord& operator[](std::string_view child_name) const;
  /// These three functions return one of the values, or a default if the value is missing or of another type.
  [[nodiscard]] std::string_view text(size_t index) const;
  [[nodiscard]] int64_t integer(size_t index) const;
  [[nodiscard]] double number(size_t index, double fallback = 0) const;
};

/// Returns a record whose children are the file's top-level records. Throws unless the file is of version 7 or later.
FbxRecord parse_fbx(std::string_view bytes);

}  // namespace earshot
