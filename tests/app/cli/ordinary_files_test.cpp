#include <fmt/format.h>

#include <regex>

#include "core/base/formats/table.h"
#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

namespace fs = std::filesystem;
using CellRows = std::vector<std::vector<std::string>>;

std::string joined_table(const CellRows& rows, std::string_view separator, std::string_view line_end = "\n") {
  std::string text;
  for (const std::vector<std::string>& row : rows) text += fmt::format("{}{}", fmt::join(row, separator), line_end);
  return text;
}

/// Returns the table in several of the forms in which people, Windows and spreadsheets save it.
std::vector<std::string> savings_of(const CellRows& plain) {
  CellRows german = plain;
  CellRows quoted = plain;
  for (size_t row = 0; row < plain.size(); ++row) {
    for (size_t column = 0; column < plain[row].size(); ++column) {
      std::ranges::replace(german[row][column], '.', ',');
      quoted[row][column] = fmt::format("\"{}\"", german[row][column]);
    }
  }
  CellRows shuffled = plain;
  for (std::vector<std::string>& row : shuffled) std::ranges::reverse(row);
  for (std::string& name : shuffled[0]) {
    std::ranges::transform(name, name.begin(),
                           [](char c) { return c == '_' ? ' ' : static_cast<char>(std::toupper(c)); });
  }
  return {joined_table(german, ";", "\r\n"), joined_table(quoted, ","), as_utf16(joined_table(german, "\t", "\r\n")),
          std::string(byte_order_mark) + joined_table(shuffled, ", "),
          "Second pass, 3 May\n\n" + joined_table(plain, ",", "\n,,\n\n")};
}

using OrdinaryFiles = Cli;

TEST_F(OrdinaryFiles, EachKindOfTableImportsTheSameHoweverItWasSaved) {
  const std::string before = read_file(project);
  const auto project_with = [&](const std::string& table) {
    write_file(project, before);
    cli_output({"import", project, folder.write("table.csv", table)});
    // New objects get random ids.
    return std::regex_replace(read_file(project), std::regex(R"("id": "\w+")"), "");
  };
  for (const CellRows& table : std::vector<CellRows>{
           {{"name", "shape", "center_x", "center_y", "center_z", "size_x", "size_y", "size_z", "wet_db"},
            {"nave", "box", "1.5", "2", "-3", "4", "5", "6.25", "-2.5"}},
           {{"category", "input", "output", "x", "y"},
            {"steps", "distance", "gain_db", "0.5", "0"},
            {"steps", "distance", "gain_db", "20", "-7.5"}},
           {{"object", "surface", "small"}, {"wood", "stone", "knock"}},
           {{"time_s", "event", "object", "x", "y", "z", "speed_m_s"},
            {"0.25", "impact", "wood", "1", "0.5", "-2", "3.5"}},
           {{"x", "y", "z", "happiness"}, {"1.5", "0", "2", "0.75"}, {"-2.25", "0", "1", "1"}}}) {
    const std::string expected = project_with(joined_table(table, ","));
    EXPECT_NE(read_file(project), before);
    for (const std::string& saved : savings_of(table)) EXPECT_EQ(project_with(saved), expected) << saved;
  }
}

TEST_F(OrdinaryFiles, PairsReadTheSameHoweverTheyWereSaved) {
  const CellRows pairs{{"source_x", "source_y", "source_z", "listener_x", "listener_y", "listener_z"},
                       {"3.5", "1", "-2.25", "-3", "1.6", "2"}};
  const auto answers = [&](const std::string& table) {
    return cli_output({"query", project, "--json", "--pairs", folder.write("pairs.csv", table)});
  };
  const std::string expected = answers(joined_table(pairs, ","));
  EXPECT_NEAR(Json::parse(expected)["path"]["straight_m"].get<float>(), glm::length(Vec3(6.5F, 0.6F, 4.25F)), 0.01F);
  for (const std::string& saved : savings_of(pairs)) EXPECT_EQ(answers(saved), expected) << saved;
}

TEST_F(OrdinaryFiles, AProjectFromWindowsOpensAfterAMoveAndInAGermanLocale) {
  fs::create_directories(folder / "first/Räume und Säle");
  fs::copy_file(folder / "two rooms.obj", folder / "first/Räume und Säle/two rooms.obj");
  folder.write("first/schloß.earshot", std::string(byte_order_mark) + R"({"format": 1,)"
                                                                      "\r\n"
                                                                      R"(
    "level": {"meshes": [{"path": "Räume und Säle\\two rooms.obj", "unit_m": 1.5}]},
    "bake": {"quality": "draft", "auto_probes": false, "pinned_probes": [[-3.5, 1.6, 0.25]]}})");
  cli_output({"bake", folder / "first/schloß.earshot"});
  const auto said_about = [](const fs::path& file) {
    return cli_output({"info", file, "--json"}) +
           cli_output({"query", file, "--source", "3.5,1,2", "--listener", "-3.5,1.6,0.25", "--json"});
  };
  const std::string expected = said_about(folder / "first/schloß.earshot");
  EXPECT_THAT(expected, AllOf(HasSubstr("\"current\""), HasSubstr("\"ok\"")));

  fs::rename(folder / "first", folder / "moved é");
  const GermanLocale german;
  if (!is_windows) {
    EXPECT_EQ(shell_output("/usr/bin/printf %.1f 1", {}), "1,0");
  }
  EXPECT_EQ(said_about(folder / "moved é/schloß.earshot"), expected);
}

TEST_F(OrdinaryFiles, AnInstalledSoundIsNotNamedFromTheProjectsFolder) {
  edit([](Project& value) { value.sources = {{"bell", {0, 1, 0}, "/usr/share/sounds/bell.ogg"}}; });
  EXPECT_THAT(read_file(project), AllOf(HasSubstr("\"/usr/share/sounds/bell.ogg\""), HasSubstr("\"two rooms.obj\"")));
}

TEST_F(OrdinaryFiles, AProjectInAReadOnlyFolderBakesIntoTheCache) {
  SKIP_ON_WINDOWS(needs_read_only_folder);
  const ScratchFolder cache;
  const ScopedVariable cache_home(cache_variable, cache.path());
  add_keys(R"({"bake": {"quality": "draft"}})");
  const ReadOnlyFolder read_only(folder.path());
  const ChildResult baked = cli({"bake", project});
  EXPECT_THAT(baked.errors, HasSubstr("read-only, so its bake goes to your cache"));
  EXPECT_THAT(baked.output, testing::StartsWith(path_to_utf8(cache.path())));
  EXPECT_FALSE(fs::exists(bake));
  EXPECT_EQ(bake_info()["state"], "current");
}

}  // namespace
}  // namespace earshot
