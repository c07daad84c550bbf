#include <fmt/format.h>

#include <set>

#include "core/base/formats/table.h"
#include "core/export/targets/engine_tables.h"

namespace earshot {
namespace {

constexpr float centimetres_per_m = 100;

std::string pascal_case(std::string_view snake_case) {
  std::string name;
  bool starts_word = true;
  for (const char letter : snake_case) {
    if (letter != '_') name += starts_word && letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
    starts_word = letter == '_';
  }
  return name;
}

/// Formats a number without an exponent, which Unreal's importer cannot parse.
std::string plain_number(float number) {
  const std::string shortest = fmt::format("{}", number + 0.0F);
  return shortest.find('e') == std::string::npos ? shortest : fmt::format("{:.9f}", number);
}

struct AsUnrealText {
  std::string operator()(const std::string& text) const { return text_cell(text); }
  std::string operator()(const Identifier& identifier) const { return identifier.text; }
  std::string operator()(bool flag) const { return flag ? "True" : "False"; }
  std::string operator()(float number) const { return plain_number(number); }
  std::string operator()(Vec3 point) const {
    return fmt::format("(X={},Y={},Z={})", plain_number(point.x), plain_number(point.y), plain_number(point.z));
  }
  std::string operator()(glm::quat turn) const {
    return fmt::format("(X={},Y={},Z={},W={})", plain_number(turn.x), plain_number(turn.y), plain_number(turn.z),
                       plain_number(turn.w));
  }
  template <typename Item>
  std::string operator()(const std::vector<Item>& items) const {
    std::vector<std::string> parts(items.size());
    std::ranges::transform(items, parts.begin(), *this);
    return parts.empty() ? "" : fmt::format("({})", fmt::join(parts, ","));
  }
};

/// Returns whether a cell holds the coordinates of curve points, which go into a CurveTable instead of a DataTable.
bool is_points(const EngineCell& cell) {
  return std::holds_alternative<std::vector<float>>(cell.value);
}

std::string member_name(const EngineCell& cell) {
  if (cell.column == "key") return "Name";
  return cell.column == "name" ? "DisplayName" : pascal_case(cell.column);
}

std::string data_table(const EngineTable& table) {
  const auto line_of = [](const EngineRow& row, const auto& text_of) {
    std::vector<std::string> cells;
    for (const EngineCell& cell : row) {
      if (!is_points(cell)) cells.push_back(text_of(cell));
    }
    return table_line(cells);
  };
  std::string text = std::string(byte_order_mark) + line_of(table.sample, member_name);
  for (const EngineRow& row : table.rows) {
    text += line_of(row, [](const EngineCell& cell) {
      const std::string value = std::visit(AsUnrealText(), cell.value);
      return value.starts_with('(') ? '"' + value + '"' : value;
    });
  }
  return text;
}

/// Returns the CSV text of an Unreal CurveTable. All rows of a CurveTable share their x values, so each curve is
/// sampled at the x values of all the curves.
std::string curve_table(const std::vector<const EngineRow*>& rows) {
  const auto column_of = [](const EngineRow& row, size_t from_end) {
    return std::get<std::vector<float>>(row[row.size() - from_end].value);
  };
  std::set<float> shared_xs;
  for (const EngineRow* row : rows) std::ranges::copy(column_of(*row, 2), std::inserter(shared_xs, shared_xs.end()));
  std::vector<std::string> cells(shared_xs.size() + 1, "Name");
  std::ranges::transform(shared_xs, cells.begin() + 1, plain_number);
  std::string text = table_line(cells);
  for (const EngineRow* row : rows) {
    std::vector<CurvePoint> points;
    std::ranges::transform(column_of(*row, 2), column_of(*row, 1), std::back_inserter(points), [](float x, float y) {
      return CurvePoint{x, y};
    });
    cells.front() = std::get<Identifier>(row->front().value).text;
    std::ranges::transform(shared_xs, cells.begin() + 1, [&](float x) { return plain_number(value_at(points, x)); });
    text += table_line(cells);
  }
  return text;
}

std::string row_struct(const EngineTable& table) {
  constexpr std::array<std::string_view, std::variant_size_v<EngineValue>> declarations{
      "FString {}",
      "FName {}",
      "TArray<FName> {}",
      "bool {} = false",
      "float {} = 0.0f",
      "",
      "FVector {} = FVector::ZeroVector",
      "TArray<FVector> {}",
      "FQuat {} = FQuat::Identity"};
  std::string code = fmt::format(
      "\n// For Earshot{}.csv.\nUSTRUCT(BlueprintType)\nstruct FEarshot{}Row : public "
      "FTableRowBase\n{{\n\tGENERATED_BODY()\n",
      pascal_case(table.name), table.row_type);
  for (const EngineCell& cell : std::span(table.sample).subspan(1)) {
    if (is_points(cell)) continue;
    code += fmt::format("\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Earshot\")\n\t{};\n",
                        fmt::format(fmt::runtime(declarations.at(cell.value.index())), member_name(cell)));
  }
  return code + "};\n";
}

}  // namespace

Export export_unreal(const ExportJob& job) {
  Export made{.varying_files = {"EarshotCurveTable*.csv", "EarshotCurves.csv", "EarshotVolumes.csv", "EarshotDoors.csv",
                                "EarshotStates.csv", "EarshotRooms.csv", "EarshotRoomBoxes.csv", "EarshotPortals.csv"}};
  std::string header =
      R"code(// Written by Earshot's export. Lengths are in centimetres, and each level's about-unreal.txt names its axes.
#pragma once

#include "CoreMinimal.h"
#include "Engine/DataTable.h"
#include "EarshotRows.generated.h"

// A DisplayName may start with an apostrophe, which keeps it text in a spreadsheet. This is the name without it.
inline FString EarshotName(const FString& DisplayName)
{
	return DisplayName.StartsWith(TEXT("'")) ? DisplayName.RightChop(1) : DisplayName;
}
)code";
  const std::vector<EngineTable> tables = engine_tables(job, centimetres_per_m);
  std::map<std::string, std::vector<const EngineRow*>> curves_by_input;
  for (const EngineTable& table : tables) {
    header += row_struct(table);
    // Unreal refuses to import a table with no rows.
    if (!table.rows.empty()) made.files[fmt::format("Earshot{}.csv", pascal_case(table.name))] = data_table(table);
    for (const EngineRow& row : table.rows) {
      if (!is_points(row.back())) continue;
      const auto input = std::ranges::find(row, "input", &EngineCell::column);
      curves_by_input[input != row.end() ? std::get<Identifier>(input->value).text : "wall_distance"].push_back(&row);
    }
  }
  for (const auto& [input, rows] : curves_by_input)
    made.files[fmt::format("EarshotCurveTable{}.csv", pascal_case(input))] = curve_table(rows);
  made.code_file = "EarshotRows.h";
  made.files[made.code_file] = header;
  leave_engine_extras_out(job, made);
  return made;
}

}  // namespace earshot
