#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "app/cli/commands.h"
#include "app/cli/option_syntax.h"
#include "core/base/os/console.h"
#include "core/checks/checks.h"
#include "core/project/file/library_file.h"
#include "core/project/file/project_file.h"

namespace earshot {
namespace {

using namespace options;

constexpr int failed_check_status = 1;
constexpr int refused_status = 2;

StateSwitch parse_switch(const std::string& text) {
  const size_t at = text.rfind('@');
  const auto time_s = at != std::string::npos ? number<double>("", 0, 3600).parse(text.substr(at + 1)) : std::nullopt;
  if (!time_s) throw Error(fmt::format("--switch: expected a state and a time, such as fight@2.5, found \"{}\"", text));
  return {text.substr(0, at), *time_s};
}

Syntax<std::filesystem::path> project_file_name() {
  Syntax<std::filesystem::path> syntax = file_name();
  syntax.parse = [parse = syntax.parse](const std::string& text) {
    const std::optional<std::filesystem::path> file = parse(text);
    return file ? std::optional(follow_project_link(*file)) : std::nullopt;
  };
  return syntax;
}

/// Owns the parser and the option structs that it fills, so that the structs live as long as the parser.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", EARSHOT_VERSION);
    // Otherwise CLI11 takes a path such as //server/art for an option on Windows.
    app_.allow_windows_style_options(false);
    app_.require_subcommand(0, 1);
    add_new();
    add_info();
    add_bake();
    add_merge();
    add_query();
    add_heatmap();
    add_render();
    add_response();
    add_check();
    add_diff();
    add_probes();
    add_walk();
    add_export();
    add_import();
    add_add_door();
    add_rooms();
    add_edit_rooms();
    add_calibrate();
    add_merge_project();
  }

  int run(std::vector<std::string> arguments) {
    try {
      // CLI11 takes its arguments from the end.
      std::ranges::reverse(arguments);
      app_.parse(arguments);
    } catch (const CLI::Success& help) {
      return app_.exit(help);
    } catch (const CLI::ParseError& problem) {
      throw Error(fmt::format("{} (see --help)", problem.what()));
    }
    if (app_.get_subcommands().empty()) throw Error("a command is needed\n" + app_.help());
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("standard output cannot be written");
    return has_passed_ ? 0 : failed_check_status;
  }

 private:
  CLI::App& add_project_command(const std::string& name, const std::string& help) {
    CLI::App& command = *app_.add_subcommand(name, help);
    add_value(command, "project", inputs_.project, project_file_name(), "The .earshot file")->required();
    add_value(command, "--bake", inputs_.bake, file_name(), "A bake file to use in place of NAME.bake");
    add_repeated(command, "--state", inputs_.states, "NAME", "Turn a game state on");
    add_repeated(command, "--door", inputs_.doors, "NAME=OPEN", "Hold a door at a position from 0 (shut) to 1 (open)");
    return command;
  }

  void add_new() {
    CLI::App& command = *app_.add_subcommand("new", "Make a project from meshes");
    const auto set_meshes = [this](const std::vector<std::string>& names) {
      std::ranges::transform(names, std::back_inserter(new_.meshes), utf8_to_path);
    };
    command.add_option_function<std::vector<std::string>>("meshes", set_meshes, "FBX, glTF, GLB, OBJ or Collada files")
        ->required()
        ->type_name("FILE");
    add_value(command, "-o", new_.output, file_name(), "The project to write")->required();
    add_value(command, "--unit-m", new_.unit_m, number<float>("X", 1e-6, max_unit_m),
              "Metres per unit, instead of what the files declare");
    add_value(command, "--up", new_.up, one_of("y|z", up_axis_names), "The up axis, instead of what the files declare");
    add_repeated(command, "--leave-out", new_.left_out, "PATTERN", "Mesh parts to leave out; * and ? are wildcards");
    add_repeated(command, "--walkable", new_.walkable, "PATTERN",
                 "Mesh parts that probes stand on but sound passes through");
    add_value(command, "--navmesh", new_.navigation, file_name(), "Place the probes on this navigation mesh");
    command.add_option("--preset", new_.preset, "Start the design with this preset's categories")
        ->check(CLI::IsMember(std::vector<std::string>(preset_names.begin(), preset_names.end())));
    const auto set_includes = [this](const std::vector<std::string>& names) {
      std::ranges::transform(names, std::back_inserter(new_.includes), utf8_to_path);
    };
    command
        .add_option_function<std::vector<std::string>>("--include", set_includes,
                                                       "Include a library of shared tuning; may be repeated")
        ->allow_extra_args(false)
        ->type_name("FILE");
    command.add_flag("--force", new_.force, "Replace the project if it exists");
    command.callback([this] { run_new(new_); });
  }

  void add_info() {
    CLI::App& command = add_project_command("info", "Describe the level, its materials, its probes and its bake");
    command.add_flag("--json", info_.json, "Print JSON");
    command.add_flag("--parts", info_.parts, "List the meshes' parts, and how each is used");
    command.callback([this] { run_info(inputs_, info_); });
  }

  void add_bake() {
    CLI::App& command =
        add_project_command("bake", "Simulate the probes that are missing, out of date or at another quality");
    add_value(command, "--quality", bake_.quality, one_of("Q", quality_names),
              quality_names.listed() + ", instead of the project's");
    add_value(command, "--engine", bake_.engine, one_of("ENGINE", bake_engine_names),
              bake_engine_names.listed() + ", instead of the project's");
    CLI::Option* near = add_value(command, "--near", bake_.near, point(), "Bake only around this point");
    near->needs(add_value(command, "--radius", bake_.radius_m, number<float>("R", 0, 1e6),
                          "The radius around --near, in metres")
                    ->needs(near));
    add_value(command, "--jobs", bake_.jobs, number<unsigned>("N", 1, 1024),
              "How many probes to simulate at once; by default as many as cores and memory allow");
    command.add_flag("--dry-run", bake_.dry_run, "Only print the time estimate");
    CLI::Option* one_shard = add_value(command, "--shard", bake_.shard, shard(),
                                       "Bake shard I of N, counted from 0; the merge command joins the shards");
    CLI::Option* slurm = add_value(command, "--slurm", bake_.slurm_tasks, number<uint32_t>("N", 1, max_shards),
                                   "Bake as a Slurm job array of N shards, and merge them")
                             ->excludes(one_shard);
    add_value(command, "--throttle", bake_.slurm_throttle, number<uint32_t>("N", 1, max_shards),
              "Run at most N of the Slurm tasks at once")
        ->needs(slurm);
    command.add_option("sbatch-options", bake_.sbatch_options, "After --, options for sbatch")
        ->needs(slurm)
        ->type_name("");
    command.callback([this] { run_bake(inputs_, bake_); });
  }

  void add_merge() {
    add_project_command("merge", "Join the shards of a bake").callback([this] { run_merge(inputs_); });
  }

  void add_query() {
    CLI::App& command = add_project_command("query", "Print the acoustics between sources and listeners");
    CLI::Option* source = add_value(command, "--source", query_.source, point(), "The source's position");
    CLI::Option* listener = add_value(command, "--listener", query_.listener, point(), "The listener's position");
    add_value(command, "--pairs", query_.pairs, file_name(), "A table with source_x, source_y, ... listener_z")
        ->excludes(source, listener);
    command
        .add_option("--category", query_.category,
                    "The sound's category: default, physical or one that the project defines")
        ->type_name("NAME");
    add_value(command, "--mode", query_.mode, one_of("MODE", listening_mode_names), listening_mode_names.listed());
    command.add_flag("--explain", query_.explain, "Print each step from the probes to the final mix");
    command.add_flag("--json", query_.json, "Print a line of JSON for each pair");
    command.callback([this] { run_query(inputs_, query_); });
  }

  static void add_map_options(CLI::App& command, HeatmapOptions& map) {
    add_value(command, "--field", map.field, one_of("FIELD", field_names), field_names.listed());
    add_value(command, "--band", map.band, one_of("BAND", band_names),
              "The band of a hybrid bake: low, mid (the default) or high");
    CLI::Option* listener = add_value(command, "--listener", map.listener, point(),
                                      "The listener's position; by default that of the first listener");
    CLI::Option* source =
        add_value(command, "--source", map.source, point(), "Map how a source at this position is heard")
            ->excludes(listener);
    add_value(command, "--probe", map.probe, number<uint32_t>("N", 0, 1e9),
              "Map what one probe hears; probes are counted from 0")
        ->excludes(listener, source);
    add_value(command, "--show", map.version, one_of("VERSION", map_version_names), map_version_names.listed());
    command.add_option("--category", map.category, "The category of a designed map")->type_name("NAME");
    add_value(command, "--slice", map.slice, one_of("KIND", slice_kind_names), slice_kind_names.listed());
    add_value(command, "--height,--at", map.position_m, number<float>("Y", -max_coordinate_m, max_coordinate_m),
              "The slice's position on its axis; by default the slice passes through the listener");
    add_value(command, "--range", map.range, numbers<Vec2>("LOW,HIGH"), "The ends of the colour scale");
    command.add_flag("--contours", map.contours, "Draw contour lines");
    add_value(command, "-o", map.output, file_name(), "The PNG picture to write");
  }

  void add_heatmap() {
    CLI::App& command = add_project_command("heatmap", "Draw a heatmap of one field over a slice of the level");
    add_map_options(command, heatmap_);
    for (const char* name : {"--field", "-o"}) command.get_option(name)->required();
    command.callback([this] { run_heatmap(inputs_, heatmap_); });
  }

  void add_check() {
    CLI::App& command =
        add_project_command("check", "Check the level for acoustic problems; the exit status is 1 if there are errors");
    command.add_flag("--json", check_.json, "Print JSON");
    add_value(command, "--report", check_.report, file_name(), "Write a report with maps, as one HTML file");
    add_value(command, "--junit", check_.junit, file_name(), "Write JUnit XML");
    std::vector<std::string> names(all_checks.size());
    std::ranges::transform(all_checks, names.begin(), [](const Check& check) { return std::string(check.name); });
    add_repeated(command, "--only", check_.only, "CHECK", "Run only this check")->check(CLI::IsMember(names));
    add_repeated(command, "--capture", check_.captures, "FILE",
                 "Check the routes of a play session instead of the whole level");
    add_value(command, "--fail-on", check_.failing, one_of("SEVERITY", severity_names),
              "The lowest severity that gives exit status 1: error (the default) or warning");
    add_repeated(command, "--fix", check_.fixes, "CHECK|ID",
                 "Apply the fixes of a check or of one finding, and save the project");
    CLI::Option* accept =
        add_repeated(command, "--accept", check_.accepted, "ID", "Accept a finding, and save the project");
    accept->needs(command.add_option("--note", check_.note, "The reason for accepting the finding")
                      ->type_name("TEXT")
                      ->needs(accept));
    command.callback([this] { has_passed_ = run_check(inputs_, check_); });
  }

  void add_diff() {
    CLI::App& command =
        add_project_command("diff", "Compare the bake with another one, and optionally draw the difference");
    add_value(command, "before", diff_.before, file_name(),
              "The bake to compare with; by default the project's previous bake");
    command.add_flag("--json", diff_.json, "Print JSON");
    add_value(command, "--top", diff_.top, number<size_t>("N", 1, 1e9),
              "How many changes of each kind to list; by default 10");
    add_map_options(command, diff_.map);
    for (const char* name : {"--field", "--listener", "--source", "--probe", "--show", "--category", "--slice",
                             "--height", "--range", "--contours"}) {
      command.get_option(name)->needs("-o");
    }
    command.callback([this] { run_diff(inputs_, diff_); });
  }

  void add_probes() {
    CLI::App& command = add_project_command("probes", "List the probes as a CSV table");
    command.add_option("--filter", probes_.filter, "States, qualities and comparisons, such as 'stale decay>2'")
        ->type_name("TEXT");
    command.add_flag("--json", probes_.json, "Print a line of JSON for each probe");
    command.callback([this] { run_probes(inputs_, probes_); });
  }

  void add_walk() {
    CLI::App& command =
        add_project_command("walk", "Print a field along the listener's path, or else the source's, as a CSV table");
    add_value(command, "--field", walk_.field, one_of("FIELD", field_names), field_names.listed());
    add_value(command, "--band", walk_.band, one_of("BAND", band_names),
              "The band of a hybrid bake: low, mid (the default) or high");
    command.add_option("--listener", walk_.listener, "The listener; by default the first one with a path")
        ->type_name("NAME");
    command.add_option("--source", walk_.source, "The source; by default the first one with a path")->type_name("NAME");
    command.add_flag("--json", walk_.json, "Print a line of JSON for each step");
    command.callback([this] { run_walk(inputs_, walk_); });
  }

  void add_render() {
    CLI::App& command = add_project_command("render", "Render what the first listener hears to a WAV file");
    add_value(command, "--seconds", render_.job.seconds, number<double>("S", 0.001, 3600), "The duration in seconds")
        ->required();
    add_value(command, "--only", render_.job.mixer.part,
              one_of("dry|wet|echo", Names<RenderPart, 3>{{"dry", "wet", "echo"}}),
              "Render only this part of the mix; echo is the wall echoes and the late echoes, and wet is those and the "
              "reverb");
    add_value(command, "--mode", render_.mode, one_of("MODE", listening_mode_names), listening_mode_names.listed());
    add_value(command, "--output", render_.job.mixer.layout, one_of("LAYOUT", layout_names), layout_names.listed());
    add_value(command, "--seed", render_.seed, number<uint32_t>("N", 0, 1'000'000),
              "Replaces the seed of the crowds and the scattered sounds");
    add_value(command, "--hrtf", render_.job.mixer.hrtf_file, file_name(), "A SOFA file, for binaural output");
    CLI::Option* capture = add_value(command, "--capture", render_.capture, file_name(),
                                     "Play a capture's listener and emitters instead of the project's");
    add_value(command, "--from", render_.job.capture_start_s, number<double>("S", 0, 1e9),
              "The time in the capture at which to start")
        ->needs(capture);
    command.add_flag("!--no-limiter", render_.job.has_limiter, "Do not limit peaks to the project's ceiling");
    const auto set_switches = [this](const std::vector<std::string>& texts) {
      std::ranges::transform(texts, std::back_inserter(render_.job.switches), parse_switch);
    };
    command
        .add_option_function<std::vector<std::string>>("--switch", set_switches,
                                                       "Toggle a game state at S seconds; may be repeated")
        ->allow_extra_args(false)
        ->type_name("NAME@S");
    add_value(command, "-o", render_.output, file_name(), "The WAV file to write")->required();
    command.callback([this] { run_render(inputs_, render_); });
  }

  void add_export() {
    CLI::App& command = add_project_command(
        "export", "Export for a game or for middleware; without --target, run the project's export presets");
    CLI::Option* target = add_value(command, "--target", export_.target, one_of("TARGET", export_target_names),
                                    export_target_names.listed());
    target->needs(add_value(command, "-o", export_.folder, file_name(), "The folder to write into")->needs(target));
    command
        .add_option("--axes", export_.axes, "The engine's X, Y and Z axes in terms of Earshot's axes, such as -x,y,z")
        ->type_name("AXES")
        ->needs(target);
    CLI::Option* check =
        command.add_flag("--check", export_.check, "Write nothing; the exit status is 1 if the files are out of date");
    command.add_flag("--save-preset", export_.save_preset, "Save these options in the project as an export preset")
        ->needs(target)
        ->excludes(check);
    command.callback([this] { has_passed_ = run_export(inputs_, export_); });
  }

  void add_import() {
    CLI::App& command =
        *app_.add_subcommand("import", "Read tables from a spreadsheet back into the project, and save it");
    add_value(command, "project", inputs_.project, project_file_name(), "The .earshot file")->required();
    const auto set_tables = [this](const std::vector<std::string>& names) {
      std::ranges::transform(names, std::back_inserter(import_.tables), utf8_to_path);
    };
    command
        .add_option_function<std::vector<std::string>>("tables", set_tables, "Tables in the format of the csv export")
        ->type_name("FILE")
        ->required();
    command.add_flag("--dry-run", import_.dry_run, "Only print what would change");
    command.add_flag("--remove-missing", import_.removes_missing,
                     "Remove the project's entries that a table does not list");
    command.callback([this] { run_import(inputs_, import_); });
  }

  void add_response() {
    CLI::App& command = add_project_command(
        "response", "Simulate one source at the listener's exact position, and compare that with the bake");
    command.add_option("--source", response_.source, "The name of one of the project's sources")
        ->required()
        ->type_name("NAME");
    add_value(command, "--listener", response_.listener, point(), "Listen here instead of at the first listener");
    command.add_flag("--json", response_.json, "Print JSON, with the energy over time");
    add_value(command, "-o", response_.output, file_name(),
              "Also write the impulse response as it is heard, as a stereo WAV file");
    command.callback([this] { run_response(inputs_, response_); });
  }

  void add_add_door() {
    CLI::App& command = *app_.add_subcommand("add-door", "Fit a door into an opening, and save the project");
    add_value(command, "project", inputs_.project, project_file_name(), "The .earshot file")->required();
    add_value(command, "--near", door_.near, point(), "A point in the opening, or on the shut door")->required();
    command.add_option("--name", door_.name, "The door's name")->type_name("NAME");
    command
        .add_option("--material", door_.material,
                    "The material whose transmission loss the shut door has, such as wood_door")
        ->type_name("NAME");
    command.add_flag("--leave-leaf-out", door_.leaves_leaf_out,
                     "If a door mesh blocks the opening, exclude the door mesh from the bake");
    command.callback([this] { run_add_door(inputs_, door_); });
  }

  void add_rooms() {
    CLI::App& command = add_project_command("rooms", "List the level's storeys, rooms and openings");
    command.add_flag("--json", rooms_.json, "Print JSON");
    CLI::Option* source = add_value(command, "--source", rooms_.source, point(),
                                    "Give each opening's share of the sound from this point");
    add_value(command, "--listener", rooms_.listener, point(), "The point at which that sound is heard")->needs(source);
    source->needs("--listener");
    command.callback([this] { run_rooms(inputs_, rooms_); });
  }

  void add_edit_rooms() {
    CLI::App& command = *app_.add_subcommand("edit-rooms", "Change rooms or fill their openings, and save the project");
    add_value(command, "project", inputs_.project, project_file_name(), "The .earshot file")->required();
    add_repeated(command, "--rename", edit_rooms_.names, "ROOM=NAME",
                 "Name a room, which is given by its id or its name");
    add_repeated(command, "--merge", edit_rooms_.merges, "ROOM=ROOM", "Make two rooms one");
    add_value(command, "--split", edit_rooms_.split, point(), "Split a room in two at this point");
    add_repeated(command, "--reset", edit_rooms_.resets, "ROOM", "Remove a room's name, merges and splits");
    add_repeated(command, "--decay", edit_rooms_.decays, "ROOM=SECONDS",
                 "Make the override volume that gives a room this decay");
    add_repeated(command, "--add-doors", edit_rooms_.doors, "OPENING",
                 "Put a door in the opening with this id, or in \"all\" doorways");
    command.add_flag("--glaze", edit_rooms_.glazes, "Put glass in every window");
    command.callback([this] { run_edit_rooms(inputs_, edit_rooms_); });
  }

  void add_calibrate() {
    CLI::App& command =
        *app_.add_subcommand("calibrate", "Adjust an impulse response's decay time and level, as a reverb slot does");
    add_value(command, "response", calibrate_.response, file_name(), "The recorded impulse response")->required();
    add_value(command, "--decay", calibrate_.decay_s, number<float>("S", 0.1, max_slot_decay_s),
              "The decay time at 500 Hz")
        ->required();
    command.add_flag("--keep-tone", calibrate_.keep_tone, "Keep the recording's spectrum");
    command.add_flag("--json", calibrate_.json, "Print JSON");
    add_value(command, "-o", calibrate_.output, file_name(), "The WAV file to write")->required();
    command.callback([this] { run_calibrate(calibrate_); });
  }

  void add_merge_project() {
    CLI::App& command =
        *app_.add_subcommand("merge-project", "Merge two people's edits to a project; a git merge driver");
    add_value(command, "base", merge_project_.base, file_name(), "The common ancestor of the two versions")->required();
    add_value(command, "ours", merge_project_.ours, file_name(), "Our version, which the result replaces")->required();
    add_value(command, "theirs", merge_project_.theirs, file_name(), "Their version")->required();
    command.callback([this] { run_merge_project(merge_project_); });
  }

  CLI::App app_{"Bakes a level's acoustics by simulation, and shows and plays them.", "earshot-cli"};
  ProjectOptions inputs_;
  NewOptions new_;
  InfoOptions info_;
  BakeOptions bake_;
  QueryOptions query_;
  HeatmapOptions heatmap_;
  RenderOptions render_;
  CheckOptions check_;
  DiffOptions diff_;
  ProbesOptions probes_;
  WalkOptions walk_;
  ExportOptions export_;
  ImportOptions import_;
  ResponseOptions response_;
  DoorOptions door_;
  RoomsOptions rooms_;
  EditRoomsOptions edit_rooms_;
  CalibrateOptions calibrate_;
  MergeProjectOptions merge_project_;
  bool has_passed_ = true;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  try {
    return CommandLine().run(start_console_program(argc, argv));
  } catch (const std::bad_alloc&) {
    std::fputs("error: there is not enough memory\n", stderr);
  } catch (const std::exception& problem) {
    fmt::print(stderr, "error: {}\n", problem.what());
  }
  return refused_status;
}

}  // namespace earshot
