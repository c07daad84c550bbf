#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/audition/explain.h"
#include "core/base/formats/json_text.h"
#include "core/base/formats/table.h"
#include "core/project/library.h"
#include "core/runtime/baked_fields.h"

namespace earshot {
namespace {

struct Pair {
  Vec3 source{0};
  Vec3 listener{0};
};

std::vector<Pair> read_pairs(const std::filesystem::path& file) {
  const Table table(file, {"source_x", "source_y", "source_z", "listener_x", "listener_y", "listener_z"});
  warn(table.warnings());
  if (table.row_count() == 0) throw Error(file, "the table has no rows below its header");
  std::vector<Pair> pairs(table.row_count());
  for (size_t row = 0; row < pairs.size(); ++row) {
    for (int column = 0; column < 6; ++column) {
      const double value = table.number(row, column);
      if (std::abs(value) > max_coordinate_m) table.fail(row, column, fmt::format("is beyond ±{}", max_coordinate_m));
      (column < 3 ? pairs[row].source : pairs[row].listener)[column % 3] = static_cast<float>(value);
    }
  }
  return pairs;
}

Json mix_as_json(const Mix& mix, const Design& design) {
  Json object;
  for (const auto& [key, value] : {std::pair("dry_db", mix.dry_db),
                                   {"wet_db", mix.wet_db},
                                   {"decay_s", mix.decay_s},
                                   {"lowpass_hz", mix.single_band_lowpass_hz()},
                                   {"highpass_hz", mix.highpass_hz},
                                   {"wet_lowpass_hz", mix.single_band_wet_lowpass_hz()},
                                   {"early_decay_s", mix.early_decay_s},
                                   {"predelay_s", mix.predelay_s},
                                   {"outdoorness", mix.outdoorness},
                                   {"spread", mix.spread},
                                   {"focus", mix.focus},
                                   {"pitch", mix.pitch_semitones},
                                   {"echo_db", mix.echo_db},
                                   {"through_db", mix.through_db},
                                   {"late_echo_db", mix.late_echo_db},
                                   {"late_echo_delay_s", mix.late_echo_delay_s},
                                   {"nearness", mix.nearness},
                                   {"bands_lowpass_hz", mix.lowpass_hz},
                                   {"through_lowpass_hz", mix.through_lowpass_hz},
                                   {"bands_wet_lowpass_hz", mix.wet_lowpass_hz}}) {
    object[key] = to_json(value);
  }
  for (const auto& [key, bands] : {std::pair("dry_bands_db", levels_of(mix.dry_db, mix.dry_tone)),
                                   {"through_bands_db", levels_of(mix.through_db, mix.through_tone)},
                                   {"wet_bands_db", levels_of(mix.wet_db, mix.wet_tone)},
                                   {"late_echo_bands_db", levels_of(mix.late_echo_db, mix.late_echo_tone)},
                                   {"decay_bands_s", mix.decays_s()},
                                   {"early_decay_bands_s", mix.early_decays_s()}}) {
    object[key] = list_to_json(bands.values);
  }
  object["reverb_direction"] = to_json(mix.reverb_direction);
  object["late_echo_direction"] = to_json(mix.late_echo_direction);
  object["echo"] = echo_kind_names.of(mix.echo_kind);
  for (size_t set = 0; set < design.reverb_sets().size(); ++set) {
    if (mix.set_shares.at(set) > 0) object["reverb_sets"][design.reverb_sets()[set]] = to_json(mix.set_shares.at(set));
  }
  return object;
}

Json acoustics_as_json(const Acoustics& acoustics) {
  Json object;
  for (const BakedFieldInfo& field : baked_fields) {
    if (field.json_key.empty()) continue;
    object[std::string(field.json_key)] =
        field.blend == FieldBlend::direction ? to_json(acoustics.direction) : to_json(acoustics.*field.value);
  }
  for (const BandedValue& banded : banded_values)
    object[std::string(banded.json_key)] = list_to_json(acoustics.bands_of(banded.value).values);
  object["through_bands_db"] = list_to_json(acoustics.through_db.values);
  object["reverb_direction"] = to_json(acoustics.reverb_direction());
  object["late_echo_direction"] = to_json(acoustics.late_echo_direction());
  return object;
}

Json answer_as_json(const Answer& answer) {
  return {{"status", status_names.of(answer.status)},
          {"acoustics", acoustics_as_json(answer.acoustics)},
          {"path",
           {{"straight_m", to_json(answer.straight_m)},
            {"length_m", to_json(answer.path_m())},
            {"diversion", to_json(answer.diversion())},
            {"found", !answer.has_no_path}}},
          {"doors",
           {{"loss_db", to_json(answer.doors.loss_db)},
            {"lowpass_hz", to_json(answer.doors.lowpass_hz)},
            {"loss_bands_db", list_to_json(answer.doors.losses_db().values)}}},
          {"derived",
           {{"occlusion_db", to_json(answer.occlusion_db())},
            {"obstruction_db", to_json(answer.obstruction_db())},
            {"wetness_db", to_json(answer.wetness_db())}}}};
}

void print_answer(const Answer& answer, const Mix& mix) {
  const Acoustics& acoustics = answer.acoustics;
  fmt::print("  energy       initial {:.1f} dB, reflected {:.1f} dB\n", acoustics.initial_db, acoustics.reflected_db);
  fmt::print("  bands        low {:.1f} dB, high {:.1f} dB\n", acoustics.initial_low_db, acoustics.initial_high_db);
  for (const ExplainRow& row : explain_bands(acoustics))
    fmt::print("  {}: {}\n", ascii_lowercase(row.step), row.effect);
  fmt::print("  pre-delay    {:.0f} ms\n", 1000 * acoustics.predelay_s);
  fmt::print("  decay        early {:.2f} s, late {:.2f} s\n", acoustics.early_decay_s, acoustics.late_decay_s);
  fmt::print("  arrival      after {:.1f} ms, from {:.2f},{:.2f},{:.2f}\n", 1000 * acoustics.delay_s,
             acoustics.direction.x, acoustics.direction.y, acoustics.direction.z);
  fmt::print("  path         {} for a straight line of {:.1f} m\n",
             answer.has_no_path ? "none" : fmt::format("{:.1f} m", answer.path_m()), answer.straight_m);
  if (answer.doors.loss_db > 0)
    fmt::print("  doors        loss {:.1f} dB, low-pass {:.0f} Hz\n", answer.doors.loss_db, answer.doors.lowpass_hz);
  fmt::print("  outdoorness  {:.2f}\n", acoustics.outdoorness);
  fmt::print("  mix          dry {:.1f} dB, wet {:.1f} dB, decay {:.2f} s, low-pass {:.0f} Hz\n", mix.dry_db,
             mix.wet_db, mix.decay_s, mix.single_band_lowpass_hz());
  if (mix.through_db > silence_db) fmt::print("  through      {:.1f} dB\n", mix.through_db);
}

std::vector<Pair> pairs_asked_for(const QueryOptions& options) {
  if (options.pairs) return read_pairs(*options.pairs);
  if (!options.source || !options.listener) throw Error("query needs --source and --listener, or --pairs");
  return {{*options.source, *options.listener}};
}

}  // namespace

void run_query(const ProjectOptions& inputs, const QueryOptions& options) {
  const std::vector<Pair> pairs = pairs_asked_for(options);
  const Project project = open_project(inputs);
  const size_t category = category_asked_for(Design(design_data_of(project)), options.category);
  Query query(bake_to_query(inputs, project));
  const Listening listening = open_listening(inputs, project, query.bake().rooms, options.mode);
  listening.set_doors_of(query, 0);
  for (const Pair& pair : pairs) {
    const Answer answer = query.answer_with_doors(pair.source, pair.listener);
    const Emission emission{pair.source, pair.listener, category};
    const Mix mix = listening.mix(answer, emission);
    const auto rows = options.explain ? explain(query.bake(), answer, emission, listening,
                                                query.other_route(pair.source, pair.listener))
                                      : std::vector<ExplainRow>();
    if (options.json) {
      Json line = answer_as_json(answer);
      line["mix"] = mix_as_json(mix, *listening.design);
      for (const ExplainRow& row : rows) {
        line["explain"].push_back({{"cause", cause_names.of(row.cause)}, {"step", row.step}, {"effect", row.effect}});
        if (row.levels_db) line["explain"].back()["levels_db"] = list_to_json(*row.levels_db);
      }
      fmt::print("{}\n", format_json_line(line));
      continue;
    }
    fmt::print("Source {},{},{} to listener {},{},{}: {}\n", pair.source.x, pair.source.y, pair.source.z,
               pair.listener.x, pair.listener.y, pair.listener.z, status_names.of(answer.status));
    for (const ExplainRow& row : rows) fmt::print("  {:<26} {}\n", row.step, row.effect);
    if (!options.explain) print_answer(answer, mix);
  }
}

}  // namespace earshot
