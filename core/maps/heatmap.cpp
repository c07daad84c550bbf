#include "core/maps/heatmap.h"

#include <fmt/format.h>

#include "core/level/parallel.h"

namespace earshot {
namespace {

CellState cell_state_for(Status status) {
  if (status == Status::no_probe) return CellState::no_probe;
  return status == Status::not_baked ? CellState::not_baked : CellState::has_value;
}

HeatmapCell physical_cell(Field field, const Answer& answer, Vec3 position) {
  HeatmapCell cell{cell_state_for(answer.status), value_of(field, answer), position, answer.acoustics.direction};
  constexpr float crack_db = -45;  // A first arrival this faint has leaked through cracks in the mesh.
  cell.is_walled_off = answer.status == Status::unreachable ||
                       answer.acoustics.initial_db < std::max(answer.acoustics.through_db[Band::mid], crack_db);
  if (is_of_the_path(field)) {
    cell.state = answer.has_no_path ? CellState::unreachable : CellState::has_value;
    return cell;
  }
  if (cell.state == CellState::has_value && is_silent(field, answer.acoustics)) {
    cell.state = CellState::unreachable;
  }
  return cell;
}

void apply_design(const Heatmap& map, const MapDesign& design, const Answer& answer, HeatmapCell& cell) {
  Emission emission{cell.position, is_of_a_pair(map.field) ? map.viewpoint.position : cell.position, design.category};
  if (map.viewpoint.kind == Viewpoint::Kind::source) std::swap(emission.source, emission.listener);
  const Mix mix = design.listening.mix(answer, emission).in_band(map.band.value_or(Band::mid));
  const float designed = value_of(map.field, answer, mix);
  cell.value = design.version == MapVersion::difference ? designed - cell.value : designed;
  if (cell.state == CellState::unreachable && design.version == MapVersion::designed && mix.direct_db() > silence_db) {
    cell.state = CellState::has_value;
  }
}

/// Path finding is much slower than reading baked values, so it runs only if it can affect the map.
bool needs_paths(Field field, const std::optional<MapDesign>& design, const Query& query) {
  if (is_of_the_path(field)) return true;
  if (!design || design->version == MapVersion::physical) return false;
  return query.has_shut_door() ||
         std::ranges::any_of(design->listening.design->categories().at(design->category).curves,
                             [](const auto& owned) { return owned.curve.input == CurveInput::diversion; });
}

size_t count_buried(const Bake& bake) {
  return std::ranges::count_if(bake.probes,
                               [](const ProbePointer& probe) { return probe && probe->summary().is_buried(); });
}

/// Sets the doors as the design has them at its time. A map without a design has no doors.
void set_doors(const std::optional<MapDesign>& design, Query& query) {
  if (design) {
    design->listening.set_doors_of(query, design->time_s);
  } else {
    query.set_doors({}, {});
  }
}

}  // namespace

std::string MapDesign::title() const {
  return (version == MapVersion::difference ? "design's change to " : "designed for ") +
         listening.design->categories().at(category).name();
}

std::string Heatmap::version_title() const {
  std::vector<std::string> parts;
  if (band) parts.push_back(fmt::format("{} band", band_names.of(*band)));
  if (design) parts.push_back(design->title());
  if (!compared_with.empty()) parts.push_back("change since " + compared_with);
  return fmt::format("{}", fmt::join(parts, ", "));
}

float nearest_probe_m(const Bake& bake, const ListenerStencil& listener) {
  float nearest_m = infinity;
  for (const auto& part : listener.probes) {
    nearest_m = std::min(nearest_m, glm::distance(listener.position, bake.layout->positions()[part.item]));
  }
  return nearest_m;
}

void subtract_map(const Heatmap& before, std::string name, Heatmap& map) {
  map.compared_with = std::move(name);
  // For a level in dB, silence is a valid value. A place that has become reachable or unreachable therefore shows as a
  // large change.
  const bool is_level = map.field <= Field::total || map.field == Field::loudness;
  for (size_t number = 0; number < map.cells.size(); ++number) {
    HeatmapCell& cell = map.cells[number];
    const HeatmapCell& earlier = before.cells[number];
    const bool has_flipped = is_level && cell.state != earlier.state;
    cell.state = std::max(cell.state, earlier.state);
    if (has_flipped && cell.state == CellState::unreachable) cell.state = CellState::has_value;
    cell.value -= earlier.value;
    if (map.field == Field::direction) cell.value = std::remainder(cell.value, 360.0F);
  }
}

ColorScale widened_for(const Heatmap& map, ColorScale scale) {
  const float largest = info_of(map.field).unit == "dB" ? -silence_db / 2 : infinity;
  std::vector<float> sizes;
  for (const HeatmapCell& cell : map.cells) {
    const float size = std::abs(cell.value);
    if (cell.state == CellState::has_value && size > scale.high / 50 && size < largest) sizes.push_back(size);
  }
  if (sizes.empty()) return scale;
  const auto high = sizes.begin() + std::ssize(sizes) * 98 / 100;
  std::ranges::nth_element(sizes, high);
  if (*high <= scale.high) return scale;
  const float step = round_step_below(*high / 2);
  scale.high = step * std::ceil(*high / step);
  scale.low = -scale.high;
  return scale;
}

void HeatmapMaker::prepare(const Bake& bake, const Slice& slice) {
  const Bake& before = query_.bake();
  const bool same_cells = bake.geometry == before.geometry && slice == slice_;
  if (!same_cells) {
    slice_ = slice;
    points_ = sample_points(slice, *bake.geometry);
    sources_.clear();
  }
  if (!same_cells || bake.layout != before.layout || count_buried(bake) != count_buried(before)) {
    listeners_.clear();
  }
  query_.set_bake(bake);
}

void HeatmapMaker::find_stencils(bool of_sources) {
  if (of_sources ? !sources_.empty() : !listeners_.empty()) return;
  // The lists are kept only once they are whole, because a damaged bake may throw.
  std::vector<SourceStencil> sources(of_sources ? points_.size() : 0);
  std::vector<ListenerStencil> listeners(of_sources ? 0 : points_.size());
  for_each_in_parallel(points_.size(), [&](size_t cell) {
    const std::optional<Vec3> point = points_[cell];
    if (point && of_sources) sources[cell] = source_stencil(query_.bake(), *point);
    if (point && !of_sources) listeners[cell] = listener_stencil(query_.bake(), *point);
  });
  if (of_sources) {
    sources_ = std::move(sources);
  } else {
    listeners_ = std::move(listeners);
  }
}

HeatmapCell HeatmapMaker::place_cell(Field field, const ListenerStencil& listener) const {
  const Bake& bake = query_.bake();
  if (field == Field::coverage && !listener.probes.empty()) {
    return {CellState::has_value, nearest_probe_m(bake, listener), listener.position};
  }
  return {cell_state_for(listener_status(bake, listener)), outdoorness_at(bake, listener), listener.position};
}

Heatmap HeatmapMaker::make(const Bake& bake, const Slice& slice, Field field, const Viewpoint& viewpoint,
                           const std::optional<MapDesign>& design, Band band) {
  prepare(bake, slice);
  const SourceStencil source = source_stencil(bake, viewpoint.position);
  const ListenerStencil listener = viewpoint.stencil_in(bake);
  const bool is_designed = design && design->version != MapVersion::physical;
  Heatmap map{slice, field, viewpoint, std::vector<HeatmapCell>(slice.count()), is_designed ? design : std::nullopt};
  set_doors(design, query_);
  const bool has_paths = needs_paths(field, design, query_);
  const bool is_from_source = viewpoint.kind == Viewpoint::Kind::source;
  const auto shared = is_from_source ? Query::SharedEnd::source : Query::SharedEnd::listener;
  const auto answer_for = [&](const SourceStencil& from, const ListenerStencil& to) {
    if (has_paths) return query_.answer_with_doors(from, to, shared);
    Answer answer = query_.baked_answer(from, to);
    if (is_designed) answer.acoustics.through_db = query_.through_db(from.position, to.position);
    return answer;
  };
  find_stencils(is_of_a_pair(field) && !is_from_source);
  for (size_t cell = 0; cell < map.cells.size(); ++cell) {
    const std::optional<Vec3> point = points_[cell];
    if (!point) continue;
    Answer answer{Status::ok};
    if (is_of_a_pair(field)) {
      answer = is_from_source ? answer_for(source, listeners_[cell]) : answer_for(sources_[cell], listener);
      if (has_bands(field) && answer.acoustics.banded > 0) map.band = band;
      Answer in_band = answer;
      in_band.acoustics = answer.acoustics.in_band(map.band.value_or(Band::mid));
      map.cells[cell] = physical_cell(field, in_band, *point);
    } else {
      map.cells[cell] = place_cell(field, listeners_[cell]);
      answer.acoustics.outdoorness = map.cells[cell].value;
    }
    if (is_designed) apply_design(map, *design, answer, map.cells[cell]);
  }
  return map;
}

}  // namespace earshot
