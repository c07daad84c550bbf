#include <fmt/format.h>

#include "core/checks/report/plan_picture.h"
#include "core/checks/report/report_formats.h"
#include "core/checks/report/room_plan.h"

namespace earshot {
namespace {

constexpr size_t most_close_ups = 100;
constexpr std::string_view page_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; background: #17191d; color: #e8eaee; max-width: 62rem; margin: 2rem auto; padding: 0 1rem; }
h1, p { overflow-wrap: anywhere; } h2 { margin-top: 2rem; } h3 { margin: 0; font-size: 1rem; } p { margin: .3rem 0; }
article { display: flex; gap: 1rem; justify-content: space-between; background: #22252b; border-left: 4px solid; margin: .6rem 0; padding: .7rem 1rem; }
.error { border-color: #ff8278; } .warning { border-color: #ffd66e; } .accepted { border-color: #bec4ce; }
.faint, figcaption { color: #a6acb6; } figure { margin: 1rem 0; } figure img { max-width: 100%; } article img { align-self: start; }
th, td { padding: .15rem 1.4rem .15rem 0; text-align: left; } i { display: inline-block; width: .8em; height: .8em; margin-right: .4em; }
ul { columns: 3; } .rooms { font-size: .85rem; } .rooms td, .rooms th { padding-right: .8rem; } .rooms td:not(:nth-child(5)) { white-space: nowrap; }
)";

std::string as_html(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const bool is_markup = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return escaped;
}

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view group = bytes.substr(first, 3);
    uint32_t bits = 0;
    for (size_t byte = 0; byte < group.size(); ++byte)
      bits |= uint32_t{static_cast<uint8_t>(group[byte])} << (16 - 8 * byte);
    for (size_t digit = 0; digit < 4; ++digit)
      text += digit <= group.size() ? digits[bits >> (18 - 6 * digit) & 63] : '=';
  }
  return text;
}

std::string embedded(const Image& image, std::string_view description) {
  return fmt::format(R"(<img alt="{}" src="data:image/png;base64,{}">)", description, to_base64(image.to_png()));
}

PlanMark mark_of(const Report& report, size_t number) {
  return {report.findings[number].position, std::to_string(number + 1), color_of(report.findings[number])};
}

/// Returns the storey on which the finding's listener stands.
size_t storey_of(const Report& report, const Finding& finding) {
  return report.coverage.storey_at(finding.spot.listener.value_or(finding.position).y - head_height_m);
}

std::string finding_as_html(const Report& report, size_t number) {
  const Finding& finding = report.findings[number];
  std::string html = fmt::format(
      R"(<article class="{0}"><div><h3>{1}. {2}: {0}</h3><p>{3}</p><p class="faint">{4}</p><p class="faint">At {5} · {6} {7}</p></div>)",
      finding.standing(), number + 1, find_check(finding.check)->title, as_html(finding.message),
      as_html(finding.acceptance ? "Note: " + finding.acceptance->note : finding.advice), as_html(finding.place()),
      finding.check, finding.id());
  if (number < most_close_ups) {
    Vec3 middle = finding.position;
    middle.y = finding.spot.listener.value_or(middle).y;
    html += embedded(draw_plan(report.coverage, storey_of(report, finding), *report.geometry,
                               Box::around(middle, std::clamp(finding.radius_m + 2, 6.0F, 60.0F)), 180,
                               std::array{mark_of(report, number)}),
                     "The place, from above");
  }
  return html + "</article>\n";
}

std::string swatch(Color color, std::string_view meaning) {
  return fmt::format(R"(<i style="background: #{:02x}{:02x}{:02x}"></i>{})", color.r, color.g, color.b, meaning);
}

std::string passed_checks_as_html(const Report& report) {
  std::vector<std::string_view> titles;
  for (const Check* check : report.checks) {
    if (std::ranges::count(report.findings, check->name, &Finding::check) == 0) titles.push_back(check->title);
  }
  if (titles.empty()) return {};
  return fmt::format("<h2>Checks that passed</h2>\n<ul><li>{}</li></ul>\n", fmt::join(titles, "</li><li>"));
}

std::string rooms_as_html(const RoomTable& rooms) {
  std::string html = fmt::format("<h2>Rooms</h2>\n<table class=\"rooms\"><tr><th>{}</th></tr>\n",
                                 fmt::join(room_column_titles.names, "</th><th>"));
  for (uint32_t room = 0; room < rooms.map->rooms.size(); ++room) {
    html += "<tr>";
    for (const RoomColumn column : room_column_titles.all())
      html += "<td>" + as_html(rooms.text(room, column)) + "</td>";
    html += "</tr>\n";
  }
  html += "</table>\n";
  std::string key = "Designed decay in the mid band:";
  for (const float decay_s : {0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F})
    key +=
        " &ensp;" + swatch(room_decay_scale.color_at(room_decay_scale.share_of(decay_s)), fmt::format("{} s", decay_s));
  key += "; grey is not baked.<br>Openings:";
  for (const OpeningKind kind : opening_kind_names.all())
    key += " &ensp;" + swatch(opening_colors[kind], opening_kind_names.of(kind));
  for (uint32_t storey = 0; storey < rooms.map->storeys_y.size(); ++storey) {
    if (const std::optional<Image> plan = draw_room_plan(rooms, storey, 960)) {
      html += fmt::format("<figure>{}<figcaption>{}. {}</figcaption></figure>\n", embedded(*plan, "The storey's rooms"),
                          storey_title(*rooms.map, storey), key);
    }
  }
  return html;
}

std::string coverage_table(const Coverage& coverage) {
  std::string html = "<table><tr><th>Walkable floor</th><th>Area</th>";
  for (const Cover cover : cover_names.all()) {
    html += "<th>" + swatch(cover_colors.at(static_cast<size_t>(cover)), cover_names.of(cover)) + "</th>";
  }
  const auto add_row = [&](const std::string& title, const CoverAreas& areas) {
    html += fmt::format("</tr>\n<tr><td>{}</td><td>{:.0f} m²</td>", title, areas.total_m2());
    for (const Cover cover : cover_names.all()) html += fmt::format("<td>{}</td>", areas.percent_of(cover));
  };
  add_row(coverage.left_out_m2 > 0 ? "The part that the bake volumes include" : "The level", coverage.areas);
  for (const Storey& storey : coverage.storeys)
    add_row(fmt::format("Storey at y = {} m", storey.floor_y), storey.areas);
  return html + "</tr></table>\n";
}

std::string storey_as_html(const Report& report, size_t storey) {
  const float floor_y = report.coverage.storeys[storey].floor_y;
  Box area;
  for (const CoveredSquare& square : report.coverage.squares)
    area.include(Box::around(square.floor.middle, square.floor.size_m + 2));
  area.min.y = area.max.y = floor_y + head_height_m;
  std::vector<PlanMark> marks;
  for (size_t number = report.findings.size(); number-- > 0;) {
    if (storey_of(report, report.findings[number]) == storey) marks.push_back(mark_of(report, number));
  }
  return fmt::format(
      "<figure>{}<figcaption>The storey at y = {} m. +X is to the right, and +Z downward.</figcaption></figure>\n",
      embedded(draw_plan(report.coverage, storey, *report.geometry, area, 900, marks), "A plan of the storey"),
      floor_y);
}

}  // namespace

std::string report_as_html(const Report& report, std::string_view title) {
  std::string html =
      fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}: acoustics report</title><style>{1}</style></head>
<body><h1>{0}</h1><p>{2}, from {3}.</p><p>{4}</p>
)",
                  as_html(title), page_style, report.summary(), counted(report.checks.size(), "check"), report.scope());
  for (const Check* check : report.skipped)
    html += fmt::format("<p class=\"faint\">Skipped because no probe is baked and up to date: {}</p>\n", check->title);
  if (!report.findings.empty()) html += "<h2>Findings</h2>\n";
  for (size_t number = 0; number < report.findings.size(); ++number) html += finding_as_html(report, number);
  html += passed_checks_as_html(report) + rooms_as_html(report.rooms);
  html += "<h2>Probe coverage</h2>\n" + coverage_table(report.coverage);
  for (size_t storey = 0; storey < report.coverage.storeys.size(); ++storey) html += storey_as_html(report, storey);
  return html + "</body></html>\n";
}

}  // namespace earshot
