#include <glm/gtc/quaternion.hpp>
#include <regex>
#include <set>

#include "core/base/formats/json_text.h"
#include "core/base/os/files.h"
#include "core/export/export.h"
#include "core/project/library.h"
#include "tests/core/export/tuned_project.h"
#include "tests/support/expect.h"
#include "tests/support/regex.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

using CsvRows = std::vector<std::vector<std::string>>;

CsvRows split_csv(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  CsvRows rows{{""}};
  bool is_quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char next = text[at];
    if (next == '"' && !(is_quoted && text.substr(at + 1).starts_with('"'))) {
      is_quoted = !is_quoted;
    } else if (is_quoted || std::string_view(",\r\n").find(next) == std::string_view::npos) {
      rows.back().back() += next;
      at += next == '"' ? 1 : 0;
    } else if (next == ',') {
      rows.back().emplace_back();
    } else if (next == '\n') {
      rows.push_back({""});
    }
  }
  rows.pop_back();
  return rows;
}

/// Unreal's text for a value, as the other engines have it.
Json unreal_value(std::string cell) {
  if (cell == "True" || cell == "False") return cell == "True";
  if (const auto number = parse_number(cell)) return *number;
  if (!cell.starts_with('(')) return cell;
  if (cell.find('=') == std::string::npos)
    return Json::parse(std::regex_replace("[" + cell.substr(1, cell.size() - 2) + "]", std::regex("\\w+"), "\"$&\""));
  if (cell.starts_with("((")) cell = "[" + cell.substr(1, cell.size() - 2) + "]";
  std::ranges::replace(cell, '(', '{');
  std::ranges::replace(cell, ')', '}');
  return Json::parse(std::regex_replace(ascii_lowercase(cell), std::regex("(\\w)="), "\"$1\":"));
}

Json read_unreal(const Export& made) {
  Json design;
  for (const std::string table : {"Categories", "Curves", "Volumes", "Doors", "States"}) {
    const CsvRows rows = split_csv(made.files.at("Earshot" + table + ".csv"));
    for (const auto& row : std::span(rows).subspan(1)) {
      Json& object = design[ascii_lowercase(table)].emplace_back(Json{{"key", row[0]}});
      for (size_t column = 1; column < row.size(); ++column) {
        EXPECT_THAT(made.files.at("EarshotRows.h"), HasSubstr(" " + rows[0][column]));
        const std::string key =
            ascii_lowercase(std::regex_replace(rows[0][column], std::regex("([a-z])([A-Z])"), "$1_$2"));
        object[key == "display_name" ? "name" : key] =
            key == "display_name" ? Json(row[column].substr(row[column].starts_with('\'') ? 1 : 0))
                                  : unreal_value(row[column]);
      }
    }
  }
  for (Json& curve : design["curves"]) {
    std::string input = curve["input"];
    input[0] = static_cast<char>(std::toupper(input[0]));
    const CsvRows rows = split_csv(made.files.at("EarshotCurveTable" + input + ".csv"));
    const auto& row =
        *std::ranges::find_if(rows, [&](const auto& cells) { return cells[0] == curve["key"].get<std::string>(); });
    for (size_t column = 1; column < row.size(); ++column) {
      curve["xs"].push_back(std::stod(rows[0][column]));
      curve["ys"].push_back(std::stod(row[column]));
    }
  }
  return design;
}

/// Follows "Evaluating the tables" in docs/export.md, and uses none of Earshot's design code.
class TableEvaluator {
 public:
  using Values = std::map<std::string, double>;

  explicit TableEvaluator(Json design) : design_(std::move(design)) {}

  /// `inputs` has the seven curve inputs, initial_db, reflected_db and distance_m.
  [[nodiscard]] Values mix(const std::string& category_name, Values inputs, glm::dvec3 source, glm::dvec3 listener,
                           double state_level) const {
    const Json& category =
        *std::ranges::find_if(design_["categories"], [&](const Json& row) { return row["name"] == category_name; });
    Values blended = blend_volumes(category["key"], source, listener, state_level);
    const double more_db = std::max(blended["occlusion_db"], -inputs["occlusion"]);
    inputs["occlusion"] += more_db;
    const auto regained = [range = category["loss_range_db"].get<double>()](double loss) {
      return loss - loss * range / (range + loss * (1 - range / 100));
    };
    Values mix{{"dry_db", inputs["initial_db"] - 20 * std::log10(inputs["distance_m"]) - more_db +
                              regained(inputs["occlusion"] + inputs["obstruction"]) -
                              std::max(inputs["initial_db"] - category["max_dry_boost_db"].get<double>(), 0.0)},
               {"wet_db", inputs["reflected_db"] - more_db + regained(inputs["occlusion"])},
               {"decay_s", inputs["decay"]}};
    for (const Json& curve : design_["curves"]) {
      if (curve["category"] != category["key"]) continue;
      const double value = value_on(curve, inputs[curve["input"]]);
      for (const char* level : {"dry_db", "wet_db"})
        mix[level] += curve["output"] == level || curve["output"] == "gain_db" ? value : 0;
      if (curve["output"] == "decay_s") mix["decay_s"] = value;
    }
    for (const char* level : {"dry_db", "wet_db"}) mix[level] = std::max(mix[level] + blended[level], -120.0);
    mix["decay_s"] = blended["kept"] * mix["decay_s"] + blended["added"];
    return mix;
  }

  static glm::dvec3 vector_in(const Json& value) {
    return {value["x"].get<double>(), value["y"].get<double>(), value["z"].get<double>()};
  }
  static glm::dquat rotation_in(const Json& row) {
    return {row["rotation"]["w"].get<double>(), vector_in(row["rotation"])};
  }

 private:
  static double value_on(const Json& curve, double x) {
    const auto xs = curve["xs"].get<std::vector<double>>();
    const auto ys = curve["ys"].get<std::vector<double>>();
    const size_t next = std::ranges::upper_bound(xs, x) - xs.begin();
    if (next == 0 || next == xs.size()) return next == 0 ? ys.front() : ys.back();
    return std::lerp(ys[next - 1], ys[next], (x - xs[next - 1]) / (xs[next] - xs[next - 1]));
  }

  static double distance_to_prism(const Json& volume, glm::dvec3 own) {
    const glm::dvec3 half = vector_in(volume["half_extents"]);
    const glm::dvec3 up = glm::normalize(half);
    const glm::dvec3 flat = own - up * glm::dot(own, up);
    double turned = 0;
    double nearest = 1e30;
    glm::dvec3 from = vector_in(volume["outline"].back()) - flat;
    for (const Json& corner : volume["outline"]) {
      const glm::dvec3 to = vector_in(corner) - flat;
      turned += std::atan2(glm::dot(glm::cross(from, to), up), glm::dot(from, to));
      nearest = std::min(
          nearest, glm::length(glm::mix(
                       from, to, std::clamp(glm::dot(from, from - to) / glm::dot(to - from, to - from), 0.0, 1.0))));
      from = to;
    }
    return std::hypot(std::abs(turned) > 3 ? 0 : nearest,
                      std::max(std::abs(glm::dot(own, up)) - glm::length(half), 0.0));
  }

  static double weight_in(const Json& volume, glm::dvec3 point) {
    const glm::dvec3 own = glm::conjugate(rotation_in(volume)) * (point - vector_in(volume["center"]));
    double outside = glm::length(glm::max(glm::abs(own) - vector_in(volume["half_extents"]), 0.0));
    if (volume["shape"] == "sphere") outside = glm::length(own) - volume["radius"].get<double>();
    if (volume["shape"] == "polygon") outside = distance_to_prism(volume, own);
    return std::clamp(1 - outside / volume["fade"].get<double>(), 0.0, 1.0);
  }

  [[nodiscard]] Values blend_volumes(const Json& category, glm::dvec3 source, glm::dvec3 listener,
                                     double state_level) const {
    Values blended{{"kept", 1}};
    for (const Json& volume : design_["volumes"]) {
      if (std::ranges::count(volume["categories"], category) == 0) continue;
      const double at_source = weight_in(volume, source);
      const double at_listener = weight_in(volume, listener);
      double weight = Values{{"listener", at_listener},
                             {"source", at_source},
                             {"either", std::max(at_source, at_listener)},
                             {"both", std::min(at_source, at_listener)}}
                          .at(volume["applies_to"]);
      if (!volume["state"].get<std::string>().empty())
        weight *= volume["while_off"].get<bool>() ? 1 - state_level : state_level;
      const auto blend = [&](const std::string& key, double to) { blended[key] = std::lerp(blended[key], to, weight); };
      for (const std::string key : {"wet_db", "dry_db", "occlusion_db"}) {
        if (volume["sets_" + key].get<bool>()) blend(key, volume[key]);
      }
      const bool replaces = volume["sets_decay_s"];
      const bool scales = volume["sets_decay_scale"];
      if (!replaces && !scales) continue;
      const double scale = scales ? volume["decay_scale"].get<double>() : 1;
      blend("kept", replaces ? 0 : scale);
      blend("added", replaces ? scale * volume["decay_s"].get<double>() : 0);
    }
    return blended;
  }

  Json design_;
};

struct Engine {
  ExportTarget target;
  std::string axes;
  std::function<glm::dvec3(Vec3)> place;
};

const std::array<Engine, 5> engines{{
    {ExportTarget::godot, "", [](Vec3 p) { return glm::dvec3(p); }},
    {ExportTarget::unity, "", [](Vec3 p) { return glm::dvec3(-p.x, p.y, p.z); }},
    {ExportTarget::unity, "x,y,-z", [](Vec3 p) { return glm::dvec3(p.x, p.y, -p.z); }},
    {ExportTarget::unreal, "", [](Vec3 p) { return 100.0 * glm::dvec3(p.x, p.z, p.y); }},
    {ExportTarget::unreal, "-z,x,y", [](Vec3 p) { return 100.0 * glm::dvec3(-p.z, p.x, p.y); }},
}};

Json tables_for(const Engine& engine, const Project& project) {
  const Export made = make_export(project, "level.earshot", {}, {engine.target, {}, engine.axes});
  if (engine.target == ExportTarget::unreal) return read_unreal(made);
  return Json::parse(
      made.files.at(engine.target == ExportTarget::unity ? "EarshotDesign.json" : "earshot_design.json"));
}

TEST(EngineTables, AnEvaluatorOfItsOwnHearsWhatTheEditorDoesInEachEnginesAxes) {
  Project project;
  tune_thoroughly(project);
  const Design design(design_data_of(project));
  float worst_db = 0;
  for (const Engine& engine : engines) {
    const TableEvaluator evaluator(tables_for(engine, project));
    Noise noise(3);
    for (size_t pair = 0; pair < 600; ++pair) {
      const Emission emission{random_point(noise, 6), random_point(noise, 6), pair % design.categories().size()};
      const float distance_m = glm::distance(emission.source, emission.listener);
      const Answer answer{Status::ok,
                          {.initial_db = noise.between(-40, 8),
                           .reflected_db = noise.between(-50, -10),
                           .late_decay_s = noise.between(0.3F, 4)},
                          distance_m,
                          distance_m * noise.between(1, 2.2F)};
      const float level = noise.between(0, 1);
      const Mix mix = design.mix(answer, emission, std::array{level});
      const TableEvaluator::Values found =
          evaluator.mix(design.categories()[emission.category].name(),
                        {{"distance", glm::distance(engine.place(emission.source), engine.place(emission.listener))},
                         {"occlusion", answer.occlusion_db()},
                         {"obstruction", answer.obstruction_db()},
                         {"wetness", answer.wetness_db()},
                         {"decay", answer.acoustics.late_decay_s},
                         {"diversion", answer.diversion()},
                         {"initial_db", answer.acoustics.initial_db},
                         {"reflected_db", answer.acoustics.reflected_db},
                         {"distance_m", distance_m}},
                        engine.place(emission.source), engine.place(emission.listener), level);
      worst_db = std::max({worst_db, std::abs(mix.dry_db - static_cast<float>(found.at("dry_db"))),
                           std::abs(mix.wet_db - static_cast<float>(found.at("wet_db")))});
      ASSERT_LT(worst_db, 0.1) << export_target_names.of(engine.target) << " " << engine.axes << " " << pair;
      ASSERT_NEAR(found.at("decay_s"), mix.decay_s, 0.005);
    }
  }
  measured("worst error of the exported tables, dB", worst_db);
}

TEST(EngineTables, NamesComeBackWholeAndADoorKeepsItsCorners) {
  Project project;
  tune_thoroughly(project);
  project.doors[0].doorway.yaw_deg = 25;
  for (const Engine& engine : engines) {
    const Json tables = tables_for(engine, project);
    std::vector<std::string> names;
    std::set<std::string> keys;
    for (const Json& volume : tables["volumes"]) {
      names.push_back(volume["name"]);
      keys.insert(volume["key"].get<std::string>());
    }
    EXPECT_THAT(names, testing::UnorderedElementsAreArray(awkward_names));
    EXPECT_THAT(keys, AllOf(testing::SizeIs(names.size()), testing::Each(IsMatch("[a-z][a-z0-9_]*"))));
    const Json& door = tables["doors"][0];
    EXPECT_EQ(door["state"], tables["states"][0]["key"]);
    const glm::dvec3 corner = engine.place(project.doors[0].doorway.as_box(0).corner({1, -1, 0}));
    const glm::dvec3 own =
        glm::conjugate(TableEvaluator::rotation_in(door)) * (corner - TableEvaluator::vector_in(door["center"]));
    EXPECT_LT(glm::distance(glm::abs(own), TableEvaluator::vector_in(door["half_extents"])), 1e-3);
  }
}

TEST(EngineTables, NoNameReachesCodeOrStartsAFormula) {
  Project project;
  tune_thoroughly(project);
  for (const ExportTarget target : export_target_names.all()) {
    if (target == ExportTarget::game) continue;
    const Export plain = make_export({}, "level.earshot", {}, {target});
    for (const auto& [name, bytes] : make_export(project, "level.earshot", {}, {target}).files) {
      if (std::regex_match(name, std::regex(R"(.*\.(h|cs|gd|py))"))) {
        EXPECT_EQ(bytes, plain.files.at(name));
      }
      for (const auto& row : name.ends_with(".csv") ? split_csv(bytes) : CsvRows()) {
        EXPECT_THAT(row, testing::Each(testing::Truly([](const std::string& cell) {
                      return cell.find_first_of("=+-@\t\r") != 0 || parse_number(cell);
                    })))
            << name;
      }
    }
  }
}

TEST(EngineTables, NoClassIsNamedLikeOneOfThePlugIns) {
  const std::regex declaration(R"re((?:class|class_name|struct|enum) (Earshot\w+)|"(Earshot[A-Z]\w+)")re");
  const auto add_names = [&](const std::string& code, std::set<std::string>& names) {
    for (std::sregex_iterator match(code.begin(), code.end(), declaration), end; match != end; ++match)
      names.insert(match->str(1) + match->str(2));
  };
  for (const auto& [target, plug_in] :
       {std::pair(ExportTarget::unity, "projects/unity"), {ExportTarget::godot, "projects/godot"}}) {
    std::set<std::string> taken;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source_file(plug_in))) {
      if (std::set<std::string>{".cs", ".gd", ".cpp", ".h"}.contains(path_to_utf8(entry.path().extension())))
        add_names(read_file(entry.path()), taken);
    }
    const Export made = make_export({}, "level.earshot", {}, {target});
    std::set<std::string> exported;
    add_names(made.files.at(made.code_file), exported);
    ASSERT_FALSE(taken.empty() || exported.empty());
    for (const std::string& name : exported) EXPECT_FALSE(taken.contains(name)) << name;
  }
}

TEST(MiddlewareTables, WwiseGetsItsScalesAndIsToldWhatIsLeftOut) {
  Project project;
  tune_thoroughly(project);
  project.tuning.categories["default"].curves = {
      {CurveInput::occlusion, CurveOutput::lowpass_hz, {{0, 20'000}, {10, 7000}, {20, 1249}, {30, 223}}},
      {CurveInput::distance, CurveOutput::pitch, {{0, 0}, {10, -2}}}};
  const Export made = make_export(project, "level.earshot", {}, {ExportTarget::wwise});
  const Json calls = Json::parse(made.files.at("wwise-2025.json"))["calls"];
  const auto children_of = [](const Json& call) { return call["args"]["objects"][0]["children"]; };
  const Json curves = children_of(calls.back())[0]["children"][0]["@RTPC"];
  const auto value_of = [&](size_t curve, int x) {
    return std::ranges::find_if(curves[curve]["@Curve"]["points"], [&](const Json& point) { return point["x"] == x; })
        ->at("y")
        .get<float>();
  };
  EXPECT_EQ(value_of(0, 10), -200) << "cents";
  // Wwise's own table.
  for (const auto& [occlusion_db, value] : {std::pair(0, 0), {10, 30}, {20, 50}, {30, 70}})
    EXPECT_NEAR(value_of(1, occlusion_db), value, 0.1);
  EXPECT_THAT(children_of(calls[0]).dump(), HasSubstr(curves[1]["@ControlInput"].get<std::string>().substr(35)));
  ASSERT_EQ(children_of(calls[1]).size(), 14);
  for (const Json& bus : children_of(calls[1]))
    EXPECT_TRUE(made.files.contains(bus["@Effects"][0]["@Effect"]["import"]["files"][0]["audioFile"]));
  EXPECT_THAT(made.files.at("about-wwise.txt"),
              AllOf(HasSubstr("16 override volumes"), HasSubstr("1 door"), HasSubstr("outdoorness to focus")));
}

TEST(BandExports, TheValuesForBandsReachEveryTarget) {
  Project project{.volumes = {{.name = "hall", .id = "v", .reverb_focus_scale = 0.375F}},
                  .doors = {{.name = "gate", .id = "d", .material = "wood_door"}}};
  Category& steps = project.tuning.categories["steps"];
  steps.settings[Setting::max_distance_m] = 40;
  steps.settings[Setting::transmission_db] = -7.5F;
  steps.curves = {{CurveInput::distance, CurveOutput::gain_db, {{0, 0}, {64, -16}}},
                  {CurveInput::decay, CurveOutput::decay_tilt, {{0, 0.625F}}}};
  const auto all_text = [&](ExportTarget target) {
    std::string text;
    for (const auto& [name, bytes] : make_export(project, "level.earshot", {}, {target}).files)
      text += name.ends_with(".wav") ? "" : bytes;
    return text;
  };
  for (const ExportTarget target : {ExportTarget::json, ExportTarget::unreal, ExportTarget::unity, ExportTarget::godot})
    EXPECT_THAT(all_text(target), AllOf(HasSubstr("0.375"), HasSubstr("-7.5"), HasSubstr("0.625"), HasSubstr("40.5")));
  EXPECT_THAT(all_text(ExportTarget::unreal), HasSubstr(",4000"));
  EXPECT_THAT(all_text(ExportTarget::csv),
              AllOf(HasSubstr("outdoorness,reverb_set,decay_tilt"), HasSubstr("0.375"), HasSubstr("0.625")));
  EXPECT_THAT(all_text(ExportTarget::wwise), AllOf(HasSubstr("Earshot_ThroughLow"), HasSubstr(",-7.5,1,0,40")));
  // The category's own curve loses 9 dB at 36 m, where the fade has halved the amplitude.
  EXPECT_THAT(all_text(ExportTarget::fmod), AllOf(HasSubstr("EarshotLateEchoDelay"), HasSubstr(",-7.5,1,0,40"),
                                                  HasSubstr("volume,36,-15.02"), HasSubstr("volume,40,-80")));
}

TEST(MiddlewareTables, FmodGetsMillisecondsAndIsToldOfWhatItClips) {
  Project project;
  project.tuning.categories["steps"].curves = {{CurveInput::decay, CurveOutput::decay_s, {{1, 0.5F}, {4, 6}}},
                                               {CurveInput::distance, CurveOutput::gain_db, {{0, 0}, {50, -100}}}};
  const Export made = make_export(project, "level.earshot", {}, {ExportTarget::fmod});
  EXPECT_THAT(made.files.at("fmod-curves.csv"),
              AllOf(HasSubstr("EarshotDecay,reverb_decay_time,4,6000,ms"), HasSubstr("volume,50,-80,dB")));
  EXPECT_THAT(made.left_out, testing::Contains(HasSubstr("beyond -80 to 10 dB")));
  EXPECT_THAT(made.files.at("fmod-returns.csv"), HasSubstr("Earshot_default_indoor_2,500,"));
}

}  // namespace
}  // namespace earshot
