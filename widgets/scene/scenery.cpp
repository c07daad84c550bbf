#include "widgets/scene/scenery.h"

#include <fmt/format.h>

#include "core/checks/compare/probe_table.h"

namespace earshot {
namespace {

constexpr Color stone_color{168, 170, 176, 255};
constexpr Color highlight_color{255, 150, 50, 255};

/// An up-to-date probe is coloured by its quality, and any other probe by its state.
struct ProbeLook {
  std::string_view name;
  Color color;
};
constexpr std::array<ProbeLook, 6> probe_looks{{{quality_names.of(Quality::draft), {86, 180, 233, 255}},
                                                {quality_names.of(Quality::standard), {255, 255, 255, 255}},
                                                {quality_names.of(Quality::fine), {225, 160, 255, 255}},
                                                {probe_state_names.of(ProbeState::not_baked), {105, 108, 116, 255}},
                                                {probe_state_names.of(ProbeState::stale), {240, 160, 0, 255}},
                                                {probe_state_names.of(ProbeState::buried), {235, 60, 50, 255}}}};

std::vector<Color> material_colors(const Session& session, Overlay& overlay) {
  const auto& loaded = session.level.loaded();
  if (!loaded || session.baker.other()) return {stone_color};
  const ViewOptions& view = session.view.options();
  const int octave_hz = session.document.shown().bake.absorption_hz;
  std::vector<Color> colors;
  for (size_t index = 0; index < loaded->materials.size(); ++index) {
    const bool is_highlighted = view.highlighted_materials.contains(loaded->scene.level->mesh.material_names[index]);
    const Color plain =
        view.materials ? absorption_color(loaded->materials[index].absorption_at(octave_hz)) : stone_color;
    colors.push_back(is_highlighted ? highlight_color : plain);
  }
  for (const float absorption : {0.01F, 0.03F, 0.1F, 0.3F, 1.0F}) {
    if (view.materials) overlay.key.emplace_back(absorption_color(absorption), fmt::format("absorbs {}", absorption));
  }
  return colors;
}

std::vector<Dot> probe_dots(const Session& session, const Bake& bake, Overlay& overlay) {
  const auto& loaded = session.level.loaded();
  std::map<size_t, size_t> counts;
  std::vector<Dot> dots;
  for (size_t index = 0; index < bake.probes.size(); ++index) {
    const ProbePointer& probe = bake.probes[index];
    const ProbeState state = state_of(probe, loaded ? &loaded->scene : nullptr);
    const size_t look =
        state == ProbeState::current ? static_cast<size_t>(probe->summary().quality) : 2 + static_cast<size_t>(state);
    ++counts[look];
    dots.push_back({bake.layout->positions()[index], probe_looks.at(look).color});
  }
  for (const auto& [look, count] : counts) {
    overlay.key.emplace_back(probe_looks.at(look).color,
                             fmt::format("{} {}", counted(count, "probe"), probe_looks.at(look).name));
  }
  return dots;
}

}  // namespace

Color absorption_color(float absorption) {
  constexpr ColorScale scale{0.01F, 1, Palette::viridis, true};
  return scale.color_at(0.1F + 0.9F * scale.share_of(absorption));
}

SceneView describe_scene(Session& session, Overlay& overlay) {
  const ViewOptions& view = session.view.options();
  SceneView scene{session.view.camera(), session.view.cutaway()};
  const std::shared_ptr<const Place> place = session.view.place();
  if (!place) return scene;
  scene.level = {place->level, &place->level->mesh};
  scene.material_colors = material_colors(session, overlay);
  if (view.walkable) scene.walkable = {place, &place->walkable};
  if (const Bake* bake = session.baker.shown(); bake != nullptr && view.probes) {
    scene.probes = probe_dots(session, *bake, overlay);
  }

  if (const auto map = view.coverage && !session.baker.other() ? session.coverage.map() : nullptr) {
    scene.walkable = {map, &map->mesh};
    scene.walkable_colors.assign(cover_colors.begin(), cover_colors.end());
    for (const Cover cover : cover_names.all()) {
      overlay.key.emplace_back(cover_colors.at(static_cast<size_t>(cover)),
                               fmt::format("{} {}", map->coverage.areas.percent_of(cover), cover_names.of(cover)));
    }
  } else if (view.walkable) {
    overlay.key.emplace_back(SceneView::walkable_color, "walkable");
  }
  if (view.grid) overlay.key.emplace_back(SceneView::grid_color, "the solver's walls");
  if (!view.highlighted_materials.empty()) overlay.key.emplace_back(highlight_color, "selected materials");

  scene.heatmap = session.heatmap.layer();
  scene.heatmap_opacity = view.shows_surfaces() ? 0.12F : 0.9F;
  // In walk mode, a map at ear height would be seen edge-on, so it is drawn on the floor.
  if (view.tool == Tool::walk && axis_of(session.heatmap.settings().slice) == 1 &&
      !session.heatmap.settings().position_m) {
    scene.heatmap_offset = (0.05F - head_height_m) * world_up;
  }
  return scene;
}

}  // namespace earshot
