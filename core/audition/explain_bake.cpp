#include "core/audition/explain_bake.h"

#include <fmt/format.h>

#include <map>

#include "core/base/text.h"
#include "core/runtime/baked_fields.h"

namespace earshot {
namespace {

void add_probes(const Bake& bake, Vec3 listener, std::vector<ExplainRow>& rows) {
  const ListenerStencil stencil = listener_stencil(bake, listener);
  float total = 0;
  for (const auto& [probe, weight] : stencil.probes) total += bake.probes[probe] ? weight : 0;
  for (const auto& [probe, weight] : stencil.probes) {
    const ProbePointer& baked = bake.probes[probe];
    if (baked && weight < 0.005F * total) continue;
    const std::string use =
        baked ? fmt::format("{:.0f}%, {}", 100 * weight / total, quality_names.of(baked->summary().quality))
              : "not baked";
    rows.push_back({Cause::probe, fmt::format("Probe {}", probe),
                    fmt::format("{}, {:.1f} m away", use, glm::distance(listener, bake.layout->positions()[probe])), "",
                    probe});
  }
}

/// Lists the baked fields that belong in one row, such as "decay 1.20 s, early 0.90 s, outdoorness 0.10".
std::string describe_baked_fields(std::string_view row, const Acoustics& acoustics) {
  std::multimap<int, std::string> by_place;
  for (const BakedFieldInfo& field : baked_fields) {
    if (field.explanation.row != row) continue;
    const FieldDisplay& display = field.display;
    const float value = field.displayed(acoustics);
    const std::string text =
        display.unit == "dB" ? format_level(value) : fmt::format("{:.{}f} {}", value, display.decimals, display.unit);
    by_place.emplace(field.explanation.place, fmt::format("{} {}", field.explanation.label, trimmed(text)));
  }
  std::string list;
  for (const auto& [place, text] : by_place) list += (list.empty() ? "" : ", ") + text;
  return list;
}

void add_baked(const Answer& answer, std::vector<ExplainRow>& rows) {
  constexpr std::array remarks{"", "no air joins the two", "the source is outside what was simulated",
                               "the listener has no probe in sight", "the listener's probes are not baked"};
  const Acoustics& acoustics = answer.acoustics;
  const auto add = [&](std::string_view step, const std::string& effect) {
    rows.push_back({Cause::bake, std::string(step), effect});
  };
  if (answer.status != Status::ok) add("Status", remarks.at(static_cast<size_t>(answer.status)));
  add("Distance", fmt::format("{:.1f} m: {:.1f} dB", answer.straight_m, -distance_loss_db(answer.straight_m)));
  // Before the level's geometry counts, every path has the level of the free field.
  const float free_field_db = -distance_loss_db(answer.straight_m);
  const auto if_heard = [&](float level_db) { return level_db > silence_db ? free_field_db : silence_db; };
  rows.back().levels_db = {free_field_db, if_heard(acoustics.through_db[Band::mid]), if_heard(acoustics.reflected_db)};
  add("Path", answer.has_no_path
                  ? "none"
                  : fmt::format("{:.1f} m by air: {:.0f}% diversion", answer.path_m(), 100 * answer.diversion()));
  std::ranges::copy(explain_bands(acoustics), std::back_inserter(rows));
  if (acoustics.reflected_db <= silence_db) return;
  std::vector<std::string_view> field_rows;
  for (const BakedFieldInfo& field : baked_fields) {
    const std::string_view row = field.explanation.row;
    if (row.empty() || std::ranges::count(field_rows, row) > 0) continue;
    field_rows.push_back(row);
    add(row, describe_baked_fields(row, acoustics));
    // The losses are derived from the energies, so their row follows the row of the energies.
    if (field.field != BakedField::initial) continue;
    add("Baked losses", fmt::format("occlusion {:.1f} dB, obstruction {:.1f} dB, wetness {:.1f} dB",
                                    answer.occlusion_db(), answer.obstruction_db(), answer.wetness_db()));
  }
}

/// Returns the point at which a path turns most sharply, which is at the edge of the opening that it passes.
Vec3 sharpest_bend(const Bends& path) {
  Vec3 sharpest = path.front().position;
  float least_cosine = infinity;
  for (size_t bend = 1; bend + 1 < path.size(); ++bend) {
    const Vec3 point = path[bend].position;
    const float cosine =
        glm::dot(unit_or(point - path[bend - 1].position, Vec3(0)), unit_or(path[bend + 1].position - point, Vec3(0)));
    if (cosine >= least_cosine) continue;
    least_cosine = cosine;
    sharpest = point;
  }
  return sharpest;
}

}  // namespace

std::string format_level(float level_db) {
  return level_db > silence_db ? fmt::format("{:.1f} dB", level_db) : "silent";
}

std::string format_bands(const BandValues& values, std::string_view unit, int decimals) {
  std::vector<std::string> parts;
  for (const Band band : band_names.all()) {
    const std::string text =
        unit == "dB" ? format_level(values[band]) : fmt::format("{:.{}f} {}", values[band], decimals, unit);
    parts.push_back(fmt::format("{} {}", band_names.of(band), text));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<ExplainRow> explain_bake(const Bake& bake, const Answer& answer, Vec3 listener) {
  std::vector<ExplainRow> rows;
  add_probes(bake, listener, rows);
  add_baked(answer, rows);
  return rows;
}

std::vector<ExplainRow> explain_bands(const Acoustics& acoustics) {
  std::vector<ExplainRow> rows;
  const auto add = [&](const std::string& step, const BandValues& values, const FieldDisplay& display) {
    rows.push_back({Cause::bake, step, format_bands(values, display.unit, display.decimals)});
  };
  if (acoustics.through_db[Band::mid] > silence_db)
    add("Through walls", acoustics.through_db, info_of(BakedField::initial).display);
  if (acoustics.banded == 0) return rows;
  for (const BandedValue& banded : banded_values) {
    const FieldDisplay& display = info_of(banded.field).display;
    add(fmt::format("{} by band", display.title), acoustics.bands_of(banded.value), display);
  }
  const Vec3 direction = acoustics.reverb_direction();
  rows.push_back({Cause::bake, "Reverb direction",
                  fmt::format("from {:.2f},{:.2f},{:.2f}, focus {:.2f}", direction.x, direction.y, direction.z,
                              glm::length(direction))});
  if (acoustics.late_echo_db > silence_db) {
    const Vec3 from = acoustics.late_echo_direction();
    rows.push_back({Cause::bake, "Late echo",
                    fmt::format("{} after {:.0f} ms, from {:.2f},{:.2f},{:.2f}", format_level(acoustics.late_echo_db),
                                1000 * acoustics.late_echo_delay_s, from.x, from.y, from.z)});
  }
  return rows;
}

ExplainRow explain_route(const Route& route, std::span<const Door> doors) {
  ExplainRow row{Cause::bake, "Other way"};
  std::vector<std::string> names;
  names.reserve(route.doors.size());
  for (const size_t door : route.doors) names.push_back(fmt::format("\"{}\"", doors[door].name));
  if (names.empty()) {
    // Adding zero turns -0 into 0.
    const Vec3 opening = glm::round(10.0F * sharpest_bend(route.path)) / 10.0F + 0.0F;
    names.push_back(fmt::format("the opening at {:.1f}, {:.1f}, {:.1f}", opening.x, opening.y, opening.z));
  } else {
    row.cause = Cause::door;
    row.name = doors[route.doors.front()].id;
  }
  row.effect = fmt::format("{:.1f} m through {}", length_of(route.path), fmt::join(names, " and "));
  return row;
}

}  // namespace earshot
