#include "core/project/edits/tuning_edits.h"

#include <fmt/format.h>

#include "core/project/file/project_sections.h"

namespace earshot {
namespace {

float clamp_and_round_to_axis(const CurveAxis& axis, float value) {
  const double steps = std::pow(10.0, axis.decimals);
  return static_cast<float>(std::round(std::clamp(value, axis.allowed.low, axis.allowed.high) * steps) / steps) + 0.0F;
}

}  // namespace

void copy_design(const Project& from, Project& to) {
  to.tuning.categories = from.tuning.categories;
  to.tuning.states = from.tuning.states;
  to.tuning.echoes = from.tuning.echoes;
  to.tuning.reverb_sets = from.tuning.reverb_sets;
  to.mixer.reverb_set = from.mixer.reverb_set;
  to.volumes = from.volumes;
  to.doors = from.doors;
}

void rename_category(Project& project, const std::string& from, const std::string& to) {
  rename_entry(project, &Tuning::categories, from, to);
  for_each_soundscape_category(project.soundscape, [&](std::string& category) {
    if (category == from) category = to;
  });
  for (auto& [name, category] : project.tuning.categories) {
    if (category.inherits == from) category.inherits = to;
  }
  for (Source& source : project.sources) {
    if (source.category == from) source.category = to;
  }
  for (Volume& volume : project.volumes) std::ranges::replace(volume.categories, from, to);
}

void rename_state(Project& project, const std::string& from, const std::string& to) {
  rename_entry(project, &Tuning::states, from, to);
  for (auto& [name, snapshot] : project.tuning.snapshots) {
    if (snapshot.state == from) snapshot.state = to;
  }
  for (Volume& volume : project.volumes) {
    if (volume.state == from) volume.state = to;
  }
  for (Door& door : project.doors) {
    if (door.state == from) door.state = to;
  }
  for (Expectation& expectation : project.expectations) std::ranges::replace(expectation.states, from, to);
}

std::string add_category(Project& project, const std::string& wanted) {
  return add_entry(project, &Tuning::categories, wanted, {std::string(default_category)});
}

std::string add_state(Project& project, const std::string& wanted) {
  return add_entry(project, &Tuning::states, wanted, {});
}

std::string user_of_category(const Project& project, const std::string& name) {
  for (const Source& source : project.sources) {
    if (source.category == name) return fmt::format("the source \"{}\"", source.name);
  }
  for (const Volume& volume : project.volumes) {
    if (std::ranges::count(volume.categories, name) > 0) return fmt::format("the volume \"{}\"", volume.name);
  }
  bool is_in_soundscape = false;
  for_each_soundscape_category(project.soundscape,
                               [&](const std::string& category) { is_in_soundscape |= category == name; });
  if (is_in_soundscape) return "the impacts, the crowds or a scatter zone";
  for (const auto& [child, category] : all_entries(project, &Tuning::categories)) {
    if (category.inherits == name) return fmt::format("the category \"{}\"", child);
  }
  return {};
}

std::string user_of_state(const Project& project, const std::string& name) {
  for (const auto& [user, snapshot] : all_entries(project, &Tuning::snapshots)) {
    if (snapshot.state == name) return fmt::format("the snapshot \"{}\"", user);
  }
  for (const Expectation& user : project.expectations) {
    if (std::ranges::count(user.states, name) > 0) return fmt::format("the expectation \"{}\"", user.name);
  }
  if (const auto door = std::ranges::find(project.doors, name, &Door::state); door != project.doors.end()) {
    return fmt::format("the door \"{}\"", door->name);
  }
  const auto volume = std::ranges::find(project.volumes, name, &Volume::state);
  return volume != project.volumes.end() ? fmt::format("the volume \"{}\"", volume->name) : "";
}

Curve& own_curve(Project& project, const std::string& category, size_t number) {
  const FullCategory full = full_category(all_entries(project, &Tuning::categories), category);
  const FullCategory::OwnedCurve& wanted = full.curves.at(number);
  std::vector<Curve>& curves = own_entry(project, &Tuning::categories, category).curves;
  size_t own_number = wanted.number;
  for (size_t other = 0; other < full.curves.size() && wanted.owner != category; ++other) {
    if (other == number) own_number = curves.size();
    if (full.curves[other].curve.maps_same_as(wanted.curve)) curves.push_back(full.curves[other].curve);
  }
  return curves.at(own_number);
}

void put_curve(Project& project, const std::string& category, const Curve& curve) {
  std::vector<Curve>& curves = own_entry(project, &Tuning::categories, category).curves;
  std::erase_if(curves, [&](const Curve& other) { return other.maps_same_as(curve); });
  curves.push_back(curve);
}

Curve starting_curve(CurveInput input, CurveOutput output) {
  const Span across = axis_of(input).usual;
  Span values{0, 0};
  if (output == CurveOutput::decay_s || output == CurveOutput::early_decay_s) {
    values = input == CurveInput::decay ? across : Span{1.5F, 1.5F};
  }
  if (output == CurveOutput::predelay_s) values = {0.02F, 0.02F};
  if (output == CurveOutput::decay_tilt) values = {0.6F, 0.6F};
  if (output == CurveOutput::transmission_loss_db) values = {30, 30};
  if (output == CurveOutput::late_echo_db) values = {-40, -40};
  if (output == CurveOutput::lowpass_hz) values = {open_lowpass_hz, open_lowpass_hz};
  if (output == CurveOutput::highpass_hz) values = {open_highpass_hz, open_highpass_hz};
  return {input, output, {{across.low, values.low}, {across.high, values.high}}};
}

void move_curve_point(std::vector<CurvePoint>& points, const CurveAxes& axes, size_t point, Vec2 place) {
  const CurveAxis& across = *axes.across;
  const float step = std::pow(10.0F, static_cast<float>(-across.decimals));
  const float before = point > 0 ? points[point - 1].x : -infinity;
  const float after = point + 1 < points.size() ? points[point + 1].x : infinity;
  const float x = clamp_and_round_to_axis(across, std::min(std::max(place.x, before + step), after - step));
  if (x > before && x < after) points[point].x = x;
  points[point].y = clamp_and_round_to_axis(*axes.up, place.y);
}

size_t add_curve_point(std::vector<CurvePoint>& points, const CurveAxes& axes, Vec2 place) {
  const float x = clamp_and_round_to_axis(*axes.across, place.x);
  const size_t point = std::ranges::lower_bound(points, x, {}, &CurvePoint::x) - points.begin();
  if (point == points.size() || points[point].x != x) {
    points.insert(points.begin() + point, {x, 0, points[std::max<size_t>(point, 1) - 1].shape});
  }
  points[point].y = clamp_and_round_to_axis(*axes.up, place.y);
  return point;
}

std::string curve_to_text(const Curve& curve) {
  return format_json_line(write_curve(curve));
}

Curve curve_from_text(std::string_view text) {
  const std::filesystem::path name = "the clipboard";
  const Json json = parse_json(text, name);
  JsonField object(json, name);
  Warnings unknown_keys;
  return read_curve(object, {{}, unknown_keys});
}

}  // namespace earshot
