#include "widgets/model/analysis/heatmap_model.h"

#include <fmt/format.h>

#include "core/base/os/files.h"
#include "core/maps/picture.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

/// Returns only the probes that the map depends on, so that probes finishing elsewhere in the level do not cause a
/// listener's map to be redrawn.
std::vector<ProbePointer> probes_used_by_map(const Bake& bake, Field field, const Viewpoint& viewpoint) {
  if (field == Field::diversion) return {};
  if (!is_of_a_pair(field) || viewpoint.kind == Viewpoint::Kind::source) return bake.probes;
  std::vector<ProbePointer> probes;
  for (const auto& [probe, weight] : viewpoint.stencil_in(bake).probes) probes.push_back(bake.probes[probe]);
  return probes;
}

}  // namespace

HeatmapModel::HeatmapModel(const Models& models)
    : models_(models), picture_worker_(models.messages.warner()), worker_(models.messages.warner()) {
  connect(&models.document, &Document::replaced, this, [this] {
    change([](HeatmapSettings& settings) {
      settings.position_m.reset();
      settings.viewpoint = Viewpoint::Kind::listener;
    });
  });
  connect(&models.design, &DesignModel::shown_changed, this, &HeatmapModel::refresh);
  connect(&models.comparison, &Comparison::earlier_changed, this, [this] {
    refresh();
    Q_EMIT settings_changed();
  });
  connect(&models.hearing, &HearingModel::changed, this, &HeatmapModel::refresh);
}

void HeatmapModel::change(const std::function<void(HeatmapSettings&)>& change) {
  change(settings_);
  refresh();
  Q_EMIT settings_changed();
}

std::optional<ColorScale> HeatmapModel::own_scale() const {
  const auto own = scales_.find({settings_.field, settings_.version(), shows_change()});
  return own != scales_.end() ? own->second : std::nullopt;
}

ColorScale HeatmapModel::default_scale() const {
  return shows_change() ? change_scale(settings_.field) : usual_scale(settings_.field, settings_.version());
}

ColorScale HeatmapModel::scale() const {
  const bool is_widened = requested_ && requested_->widens_scale && layer_ && layer_->map.field == settings_.field &&
                          layer_->style.scale.palette == default_scale().palette;
  return own_scale().value_or(is_widened ? layer_->style.scale : default_scale());
}

void HeatmapModel::set_scale(std::optional<ColorScale> scale) {
  scales_[{settings_.field, settings_.version(), shows_change()}] = scale;
  change([](HeatmapSettings& settings) { settings.shown = true; });
}

float HeatmapModel::slice_position_m() const {
  return settings_.position_m.value_or(models_.poses.listener_pose().position[axis_of(settings_.slice)]);
}

std::optional<MapDesign> HeatmapModel::map_design() const {
  if (settings_.version() == MapVersion::physical && settings_.field != Field::door_loss) return std::nullopt;
  MapDesign design{settings_.version(), models_.design.listening(),
                   models_.design.listening().category_named(models_.design.shown_category().name())};
  design.listening.mode = ListeningMode::designed;
  const std::vector<Door>& doors = design.listening.design->doors();
  if (std::ranges::any_of(doors, [](const Door& door) { return door.cycle_s > 0; }))
    design.time_s = models_.transport.time_s();
  return design;
}

std::optional<Viewpoint> HeatmapModel::viewpoint(const Bake& bake) const {
  const Viewpoint::Kind kind = is_of_a_pair(settings_.field) ? settings_.viewpoint : Viewpoint::Kind::listener;
  if (kind == Viewpoint::Kind::listener) return Viewpoint{kind, models_.poses.listener_pose().position};
  if (kind == Viewpoint::Kind::probe) {
    if (settings_.probe >= bake.probes.size()) return std::nullopt;
    return Viewpoint{kind, bake.layout->positions()[settings_.probe], settings_.probe};
  }
  const auto source = models_.poses.focused_source();
  return source ? std::optional(Viewpoint{kind, models_.hearing.hearings()[*source].position}) : std::nullopt;
}

std::string HeatmapModel::subject() const {
  if (!is_of_a_pair(settings_.field)) return "for a listener at each place";
  if (settings_.viewpoint == Viewpoint::Kind::probe) return fmt::format("heard at probe {}", settings_.probe);
  if (settings_.viewpoint == Viewpoint::Kind::source) {
    const auto source = models_.poses.focused_source();
    return source ? fmt::format("where {} is heard", models_.document.shown().sources[*source].name)
                  : "add a source to see where it is heard";
  }
  return models_.poses.listener() != nullptr ? "heard by " + models_.poses.listener()->name
                                             : "heard at the first probe";
}

void HeatmapModel::refresh() {
  const Bake* bake = models_.baker.shown();
  const std::optional<Viewpoint> from = bake != nullptr && settings_.shown ? viewpoint(*bake) : std::nullopt;
  if (!from) {
    worker_.cancel();
    requested_.reset();
    if (std::exchange(layer_, nullptr)) Q_EMIT layer_changed();
    return;
  }
  Request request{Slice::across(bake->geometry->bounds(), settings_.slice, slice_position_m(), from->position),
                  settings_.field,
                  is_of_a_pair(settings_.field) ? *from : Viewpoint(),
                  {own_scale().value_or(default_scale()), settings_.contours},
                  map_design(),
                  bake->layout,
                  probes_used_by_map(*bake, settings_.field, *from),
                  shows_change() ? models_.comparison.earlier() : nullptr,
                  settings_.band,
                  !own_scale() && (shows_change() || settings_.version() == MapVersion::difference),
                  shown_place(models_.level, models_.baker)};
  if (request == requested_) return;
  requested_ = request;
  worker_.submit([this, request = std::move(request), snapshot = *bake](const auto&) {
    return [this, layer = make_layer(request, snapshot)] {
      layer_ = layer;
      Q_EMIT layer_changed();
    };
  });
}

std::shared_ptr<const HeatmapLayer> HeatmapModel::make_layer(const Request& request, const Bake& bake) {
  Heatmap map = maker_.make(bake, request.slice, request.field, request.viewpoint, request.design, request.band);
  if (const auto& earlier = request.earlier) {
    subtract_map(earlier_maker_.make(earlier->bake, request.slice, request.field,
                                     request.viewpoint.in_other(earlier->bake), request.design, request.band),
                 earlier->name, map);
  }
  MapStyle style = request.style;
  if (request.widens_scale) style.scale = widened_for(map, style.scale);
  if (const std::pair wanted(request.slice, request.place); wanted != footings_for_) {
    footings_for_ = wanted;
    footings_ =
        request.place ? footings_below(request.slice, *bake.geometry, request.place->floors) : std::vector<Footing>();
  }
  return std::make_shared<HeatmapLayer>(std::move(map), style, footings_);
}

void HeatmapModel::save_picture(const std::filesystem::path& file) {
  if (!layer_) return;
  picture_worker_.submit([this, file, layer = layer_, bake = *models_.baker.shown()](const auto&) {
    write_file(file, draw_picture(layer->map, layer->style, bake).to_png());
    return [this, file] { Q_EMIT models_.messages.said("Saved " + path_to_qt(file)); };
  });
}

}  // namespace earshot
