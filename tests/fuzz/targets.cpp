#include "tests/fuzz/targets.h"

#include <fmt/format.h>

#include <fstream>

#include "core/audition/audition.h"
#include "core/audition/bus_plan.h"
#include "core/base/os/files.h"
#include "core/export/tables/table_import.h"
#include "core/level/rooms/find_rooms.h"
#include "core/project/file/library_file.h"
#include "core/project/file/project_file.h"
#include "core/runtime/design/wall_echo.h"
#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"
#include "tests/fuzz/live_targets.h"
#include "tests/fuzz/media_targets.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

constexpr std::string_view input_name = "fuzzed-input";
constexpr std::array<Vec3, 4> fuzzed_places{{{-3, 1.6F, 0}, {-1, 1, 2}, {3, 1.6F, -1}, {40, 9, 0}}};

void require_that(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error(fmt::format("it is not so that {}", promise));
}

void require_finite(std::initializer_list<float> values) {
  if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return;
  throw std::logic_error(fmt::format("an answer is not finite: {}", fmt::join(values, ", ")));
}

void require_finite(const Mix& mix) {
  require_finite({mix.dry_db, mix.wet_db, mix.decay_s, mix.early_decay_s, mix.predelay_s, mix.lowpass_hz,
                  mix.wet_lowpass_hz, mix.highpass_hz, mix.outdoorness, mix.spread, mix.focus, mix.pitch_semitones,
                  mix.echo_db});
}

/// Returns a bake of two rooms, with a tiny air graph and synthetic fields, that is quick to make and to read.
Bake small_bake() {
  Bake bake{.emitter_lattice = emitter_lattice,
            .geometry = std::make_shared<Geometry>(two_rooms().mesh().triangles),
            .air = std::make_shared<AirGraph>(std::vector<Vec3>{{-3, 1, 0}, {0, 1, 0}, {3, 1, 0}},
                                              std::vector<AirGraph::Pair>{{0, 1}, {1, 2}}),
            .layout = std::make_shared<ProbeLayout>(std::vector<Vec3>{fuzzed_places[0], fuzzed_places[2], {0, 1, 0}})};
  const IndexBox emitters =
      IndexBox::spanning(emitter_lattice.point_below({-6, 0, -3}), emitter_lattice.point_below({6, 3, 3}) + 1);
  std::vector<FieldSample> samples(emitters.count());
  for (size_t point = 0; point < samples.size(); ++point) {
    samples[point] = FieldSample::quantize(
        FieldValues(point % 9 < 4 ? Reach::in_sight : Reach::hidden,
                    {{BakedField::initial, -static_cast<float>(point % 9)}, {BakedField::reflected, -12}}));
  }
  for (const Vec3 position : {fuzzed_places[0], fuzzed_places[2]}) {
    bake.probes.push_back(std::make_shared<BakedProbe>(ProbeSummary{.position = position,
                                                                    .emitters = emitters,
                                                                    .exits = {{2 * emitters.origin, samples[0]}},
                                                                    .simulation = made_up_simulation()},
                                                       samples));
  }
  bake.probes.emplace_back();
  bake.rooms = rooms_of(*hut_at({0.5F, 0, 0.5F}).add(TestMesh().quad({0, 0, 0}, {0, 0, 8}, {9, 0, 0})).level());
  return bake;
}

void hear_design(const DesignData& data) {
  static Query query(small_bake());
  Listening listening{std::make_shared<Design>(data, query.bake().rooms)};
  listening.state_levels.assign(listening.design->states().size(), 0.5F);
  listening.set_doors_of(query, 1);
  for (size_t category = 0; category < listening.design->categories().size(); ++category) {
    const Vec3 source = fuzzed_places.at((category + 2) % fuzzed_places.size());
    require_finite(
        listening.mix(query.answer_with_doors(source, fuzzed_places[0]), {source, fuzzed_places[0], category}));
  }
  static_cast<void>(listening.echo_taps(find_echo_walls(*query.bake().geometry, fuzzed_places[0], 0)));
}

void fuzz_bake(std::string_view bytes) {
  // The length chooses between the two ways of reading the geometry, so that the fuzzer reaches both.
  const GeometryReading reading = bytes.size() % 2 == 0 ? GeometryReading::whole : GeometryReading::as_needed;
  Query query(read_bake(ByteSource::hold(std::string(bytes), input_name), 0, reading));
  verify_probes(query.bake());
  query.set_doors(std::array{Door{.doorway = {.center = {0, 1, 0}}}}, std::array{0.5F});
  query.prefetch(fuzzed_places[0], 10);
  const VolumeIndex index({{.shape = VolumeShape::room, .center = fuzzed_places[2], .fade_m = 20}}, query.bake().rooms);
  require_finite({index.weight_of(0, {12, 1, 3}, Vec3(0))});
  for (const Vec3 listener : {fuzzed_places[0], fuzzed_places[1]}) {
    for (const Vec3 source : fuzzed_places) {
      const Answer answer = query.answer_with_doors(source, listener);
      const Acoustics& physics = answer.acoustics;
      require_finite({physics.initial_db, physics.reflected_db, physics.early_decay_s, physics.late_decay_s,
                      physics.delay_s, glm::length(physics.direction), physics.outdoorness, answer.diversion()});
    }
  }
}

/// Requires that saving, reloading and saving again gives the same text.
void require_kept(const Project& project) {
  const std::string saved = format_loose_project(project);
  require_that(format_loose_project(parse_loose_project(saved, "the saved project")) == saved, "a save keeps it");
}

std::filesystem::path stored_file(std::string_view name) {
  return source_file("tests/fixtures/format-1") / name;
}

/// Parses a project, and gives it the fixture project's library, whichever libraries it includes.
Project parse_with_library(std::string_view bytes, std::string_view name) {
  Warnings unused;
  static const auto libraries =
      std::make_shared<std::vector<Library>>(1, load_library(stored_file("game.earshot-library"), unused));
  Project project = parse_loose_project(bytes, name);
  project.libraries = libraries;
  return project;
}

const Project& stored_project() {
  static const Project project = parse_with_library(read_file(stored_file("keep.earshot")), "keep.earshot");
  return project;
}

void fuzz_project(std::string_view bytes) {
  const Project project = parse_with_library(bytes, input_name);
  require_kept(project);
  check_inheritance(project, input_name);
  unknown_names(project);
  hear_design(design_data_of(project));
  plan_buses(project, {});
  for (const Source& source : project.sources) require_finite({glm::length(source.position_at(7))});
  for (const Listener& listener : project.listeners) require_finite({listener.pose_at(7).yaw_deg});
}

std::filesystem::path input_file() {
  static const ScratchFolder folder;
  return folder / input_name;
}

std::filesystem::path file_holding(std::string_view bytes) {
  const std::filesystem::path file = input_file();
  // A new file each time, as some file systems wait for the disk when one is emptied.
  std::filesystem::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void fuzz_table(std::string_view bytes) {
  const std::array files{file_holding(bytes)};
  const Project project = import_tables(stored_project(), files, bytes.size() % 2 == 0).project;
  require_kept(project);
  hear_design(design_data_of(project));
}

const Bake& kept_small_bake() {
  static const Bake bake = small_bake();
  return bake;
}

}  // namespace

bool fuzz(std::string_view parser, std::string_view bytes) {
  try {
    if (parser == "bake") fuzz_bake(bytes);
    if (parser == "design") hear_design(parse_design(bytes, input_name).data);
    if (parser == "project") fuzz_project(bytes);
    if (parser == "table") fuzz_table(bytes);
    if (parser == "link") fuzz_link(bytes, kept_small_bake());
    if (parser == "capture") fuzz_capture(bytes, input_name);
    if (parser == "mesh") fuzz_mesh(bytes, input_file());
    if (parser == "sound") fuzz_sound(file_holding(bytes));
    if (parser == "render") fuzz_render_data(bytes, input_name);
    return true;
  } catch (const Error& problem) {
    const std::string_view message = problem.what();
    const auto names = [&](std::string_view name) { return message.find(name) != std::string_view::npos; };
    require_that(parser == "link" ? names("the editor") || names("the game") : names(input_name),
                 fmt::format("\"{}\" names its input", message));
    return false;
  }
}

std::vector<std::string> fuzz_inputs(std::string_view parser) {
  std::vector<std::string> inputs(1);
  const auto of_each_release = [](std::string_view name) {
    const auto compact = [](const std::filesystem::path& file) {
      return format_json_line(Json::parse(read_file(file)));
    };
    return std::vector{compact(stored_file(name)), compact(source_file("tests/fixtures/format-2") / name)};
  };
  if (parser == "bake") {
    serialize_bake(small_bake(), [&](std::string_view bytes) { inputs[0] += bytes; });
    inputs.push_back(inputs[0] + ' ');
  }
  if (parser == "design") inputs = of_each_release("design.json");
  if (parser == "project") inputs = of_each_release("keep.earshot");
  if (parser == "link") inputs = link_inputs(small_bake(), of_each_release("design.json").back());
  if (parser == "capture") inputs = capture_inputs();
  if (parser == "mesh") inputs = mesh_inputs();
  if (parser == "sound") inputs = sound_inputs();
  if (parser == "render") inputs = render_data_inputs();
  if (parser == "table") {
    inputs = {volume_table(stored_project()), curve_point_table(stored_project()), impact_table(stored_project()),
              "time_s;event;object;x;y;z;speed_m_s;force_n;surface\n0,5;impact;wood;1;2;3;4;;stone\n",
              "x\ty\tz\tgroup\tqueueing\thappiness\n1\t0\t2\tmen\tyes\t0.5\n"};
  }
  std::error_code none;
  for (const auto& file : std::filesystem::directory_iterator(source_file("tests/fuzz/inputs") / parser, none)) {
    inputs.push_back(read_file(file));
  }
  return inputs;
}

}  // namespace earshot
