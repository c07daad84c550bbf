#include "widgets/viewport/scenery.h"

#include <fmt/format.h>

namespace earshot {
namespace {

constexpr Color stone_color{168, 170, 176, 255};
constexpr Color highlight_color{255, 150, 50, 255};

/// Draft, standard and fine come first, in the order of Quality.
enum class ProbeState : uint8_t { draft, standard, fine, not_baked, stale, buried };
constexpr Names<ProbeState, 6> probe_state_names{{"draft", "standard", "fine", "not baked", "stale", "walled in"}};
constexpr std::array<Color, 6> probe_colors{{{86, 180, 233, 255},
                                             {255, 255, 255, 255},
                                             {225, 160, 255, 255},
                                             {105, 108, 116, 255},
                                             {240, 160, 0, 255},
                                             {235, 60, 50, 255}}};

std::vector<Color> material_colors(const Session& session, Overlay& overlay) {
  const auto& loaded = session.level.loaded();
  if (!loaded || session.baker.other()) return {stone_color};
  const ViewOptions& view = session.view();
  const int octave_hz = session.document.project().bake.absorption_hz;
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
  const auto state_of_probe = [&](const ProbePointer& probe) {
    if (!probe) return ProbeState::not_baked;
    const ProbeSummary& summary = probe->summary();
    if (loaded && !loaded->scene.fits(probe)) return ProbeState::stale;
    return summary.is_buried() ? ProbeState::buried : static_cast<ProbeState>(summary.quality);
  };
  std::map<ProbeState, size_t> counts;
  std::vector<Dot> dots;
  for (size_t index = 0; index < bake.probes.size(); ++index) {
    const ProbeState state = state_of_probe(bake.probes[index]);
    ++counts[state];
    dots.push_back({bake.layout->positions()[index], probe_colors.at(static_cast<size_t>(state))});
  }
  for (const auto& [state, count] : counts) {
    overlay.key.emplace_back(probe_colors.at(static_cast<size_t>(state)),
                             fmt::format("{} probe{} {}", count, count == 1 ? "" : "s", probe_state_names.of(state)));
  }
  return dots;
}

}  // namespace

Color absorption_color(float absorption) {
  constexpr ColorScale scale{0.01F, 1, Palette::viridis, true};
  return scale.color_at(0.1F + 0.9F * scale.share_of(absorption));
}

SceneView describe_scene(const Session& session, Overlay& overlay) {
  const ViewOptions& view = session.view();
  SceneView scene{session.camera(), session.cutaway()};
  const std::shared_ptr<const Place> place = session.place();
  if (!place) return scene;
  scene.level = {place->level, &place->level->mesh};
  scene.material_colors = material_colors(session, overlay);
  if (view.walkable) scene.walkable = {place, &place->walkable};
  if (const Bake* bake = session.baker.shown(); bake != nullptr && view.probes) {
    scene.probes = probe_dots(session, *bake, overlay);
  }

  if (view.walkable) overlay.key.emplace_back(SceneView::walkable_color, "walkable");
  if (view.grid) overlay.key.emplace_back(SceneView::grid_color, "the solver's walls");
  if (!view.highlighted_materials.empty()) overlay.key.emplace_back(highlight_color, "selected materials");

  scene.heatmap = session.heatmap.layer();
  scene.heatmap_opacity = view.shows_surfaces() ? 0.12F : 0.9F;
  // From the listener's own eyes a map at ear height would be seen edge on, so it is laid on the floor.
  if (view.tool == Tool::walk && axis_of(session.heatmap.settings().slice) == 1 &&
      !session.heatmap.settings().position_m) {
    scene.heatmap_offset = (0.05F - head_height_m) * world_up;
  }
  return scene;
}

}  // namespace earshot
