#include "app/cli/map_picture.h"

#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/base/os/files.h"
#include "core/maps/picture.h"

namespace earshot {
namespace {

Viewpoint choose_viewpoint(const HeatmapOptions& options, const Project& project, const Bake& bake) {
  const std::vector<Vec3>& probes = bake.layout->positions();
  if (options.source) return {Viewpoint::Kind::source, *options.source};
  if (options.probe) {
    if (*options.probe >= probes.size()) {
      throw Error(fmt::format("--probe: there are {} probes, counted from 0", probes.size()));
    }
    return {Viewpoint::Kind::probe, probes[*options.probe], *options.probe};
  }
  if (options.listener) return {Viewpoint::Kind::listener, *options.listener};
  if (!project.listeners.empty()) return {Viewpoint::Kind::listener, project.listeners.front().pose_at(0).position};
  if (is_of_a_pair(options.field)) throw Error("the project has no listener; give one with --listener X,Y,Z");
  return {Viewpoint::Kind::listener, probes.empty() ? bake.geometry->bounds().center() : probes.front()};
}

}  // namespace

void write_map_picture(const HeatmapOptions& options, const Project& project, const Listening& listening,
                       const Bake& bake, const Bake* before, const std::string& before_name) {
  const bool implies_design = options.category || !has_version(options.field, MapVersion::physical);
  const MapVersion version = options.version.value_or(implies_design ? MapVersion::designed : MapVersion::physical);
  if (!has_version(options.field, version)) {
    throw Error(
        fmt::format("the field {} has no {} map", field_names.of(options.field), map_version_names.of(version)));
  }
  MapStyle style{before != nullptr ? change_scale(options.field) : usual_scale(options.field, version),
                 options.contours};
  if (options.range) {
    style.scale.low = options.range->x;
    style.scale.high = options.range->y;
    if (!style.scale.is_valid())
      throw Error("--range: LOW must be below HIGH, and above 0 on a logarithmic scale such as a decay time");
  }
  const std::optional<MapDesign> design(
      {version, listening, category_asked_for(*listening.design, options.category.value_or(""))});

  const Viewpoint viewpoint = choose_viewpoint(options, project, bake);
  if (is_of_a_pair(options.field) && !is_of_the_path(options.field) && !options.source)
    warn_if_unheard(bake, viewpoint.stencil_in(bake));
  const float position_m = options.position_m.value_or(viewpoint.position[axis_of(options.slice)]);
  const Slice slice = Slice::across(bake.geometry->bounds(), options.slice, position_m, viewpoint.position);
  const Band band = band_asked_for(options.band, options.field, bake);
  Heatmap map = HeatmapMaker().make(bake, slice, options.field, viewpoint, design, band);
  if (before != nullptr) {
    subtract_map(HeatmapMaker().make(*before, slice, options.field, viewpoint.in_other(*before), design, band),
                 before_name, map);
  }
  if (!options.range && (before != nullptr || version == MapVersion::difference))
    style.scale = widened_for(map, style.scale);
  write_file(options.output, draw_picture(map, style, bake).to_png());
}

}  // namespace earshot
