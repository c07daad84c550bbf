#include "widgets/scene/scenery.h"

#include <fmt/format.h>

#include "core/checks/compare/probe_table.h"

namespace earshot {
namespace {

constexpr Color stone_color{158, 160, 166, 255};
constexpr Vec3 sky_color{0.42F, 0.58F, 0.78F};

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
    const Level& level = *loaded->scene.level;
    const std::optional<Vec3> own =
        view.own_colors ? level.look_of(level.mesh.material_names[index]).color : std::nullopt;
    // A black material is lifted a little, so that its shading and its outlines can be seen.
    colors.push_back(own ? Color(255.0F * glm::mix(Vec3(0.15F), Vec3(1), glm::clamp(*own, 0.0F, 1.0F)), 255)
                         : stone_color);
    if (view.materials) colors.back() = absorption_color(loaded->materials[index].absorption_at(octave_hz));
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
    const Vec3 position = bake.layout->positions()[index];
    if (!session.view.lists_floor(position.y - head_height_m)) continue;
    ++counts[look];
    dots.push_back({position, probe_looks.at(look).color});
  }
  for (const auto& [look, count] : counts) {
    overlay.key.emplace_back(probe_looks.at(look).color,
                             fmt::format("{} {}{}", counted(count, "probe"),
                                         look < quality_names.names.size() ? "at " : "", probe_looks.at(look).name),
                             DiscShape::diamond);
  }
  return dots;
}

void add_floor_colors(Session& session, const std::shared_ptr<const Place>& place, SceneView& scene, Overlay& overlay) {
  const ViewOptions& view = session.view.options();
  if (const auto map = view.coverage && !session.baker.other() ? session.coverage.map() : nullptr) {
    scene.walkable = {map, &map->mesh};
    scene.walkable_colors.assign(cover_colors.begin(), cover_colors.end());
    for (const Cover cover : cover_names.all()) {
      overlay.key.emplace_back(cover_colors.at(static_cast<size_t>(cover)),
                               fmt::format("{} {}", map->coverage.areas.percent_of(cover), cover_names.of(cover)));
    }
  } else if (view.walkable) {
    scene.walkable = {place, &place->walkable};
    overlay.key.emplace_back(SceneView::walkable_color, "walkable");
  }
}

/// Returns the picture on the slice: the wave while that is watched, and otherwise the heatmap.
std::optional<SlicePicture> slice_picture(const Session& session, Overlay& overlay) {
  const ViewOptions& view = session.view.options();
  std::optional<SlicePicture> picture = session.wave.picture();
  if (picture) {
    overlay.key.emplace_back(compression_color, "high pressure");
    overlay.key.emplace_back(rarefaction_color, "low pressure");
  } else if (const auto& layer = session.heatmap.layer(); layer && !session.wave.is_watched()) {
    picture = {layer->map.slice,
               {layer, &layer->image},
               {layer, &layer->surface},
               Vec3(0),
               view.shows_surfaces() ? 0.12F : 0.92F};
    if (layer->has_dimmed_cells && !view.shows_surfaces())
      overlay.key.emplace_back(Color(52, 92, 90, 255), "dim: no floor on this storey");
  }
  // In walk mode, a picture at ear height would be seen edge-on, so it is drawn on the floor.
  if (picture && view.tool == Tool::walk && axis_of(session.heatmap.settings().slice) == 1 &&
      !session.heatmap.settings().position_m)
    picture->offset = (0.05F - head_height_m) * world_up;
  return picture;
}

}  // namespace

Color absorption_color(float absorption) {
  constexpr ColorScale scale{0.01F, 1, Palette::viridis, true};
  return scale.color_at(0.1F + 0.9F * scale.share_of(absorption));
}

void Scenery::update_cut_lines(const std::shared_ptr<const Level>& level, const Cutaway& cutaway) {
  if (std::exchange(cut_for_, {level, cutaway}) == std::pair(level, cutaway)) return;
  cut_lines_ = std::make_shared<std::vector<Line>>(cutaway.cut_lines(*level->geometry));
}

void Scenery::update_highlight(const std::shared_ptr<const Level>& level, const ViewOptions& view) {
  const std::tuple wanted(level, view.highlighted_materials, view.highlighted_parts);
  if (std::exchange(highlighted_for_, wanted) == wanted) return;
  highlighted_ = nullptr;
  if (!view.has_highlight()) return;
  const Mesh& mesh = level->mesh;
  std::vector<bool> is_material_chosen;
  is_material_chosen.reserve(mesh.material_names.size());
  for (const std::string& name : mesh.material_names)
    is_material_chosen.push_back(view.highlighted_materials.contains(name));
  const auto chosen = std::make_shared<Mesh>();
  for (const Level::Part& part : level->parts) {
    const bool is_part_chosen = view.highlighted_parts.contains(part.part.path);
    for (size_t triangle = part.first_triangle; triangle < part.end_triangle; ++triangle) {
      if (is_part_chosen || is_material_chosen[mesh.triangle_materials[triangle]])
        chosen->triangles.push_back(mesh.triangles[triangle]);
    }
  }
  chosen->triangle_materials.resize(chosen->triangles.size());
  highlighted_ = chosen;
}

SceneView Scenery::describe(Session& session, Overlay& overlay) {
  const ViewOptions& view = session.view.options();
  SceneView scene{session.view.camera(), session.view.cutaway()};
  const std::shared_ptr<const Place> place = session.view.place();
  if (!place) {
    *this = {};
    return scene;
  }
  scene.level = {place->level, &place->level->mesh};
  scene.material_colors = material_colors(session, overlay);
  if (const Bake* bake = session.baker.shown(); bake != nullptr && view.probes && !session.wave.is_watched()) {
    scene.probes = probe_dots(session, *bake, overlay);
  }
  add_floor_colors(session, place, scene, overlay);
  if (view.grid) overlay.key.emplace_back(SceneView::grid_color, "the solver's walls");
  if (view.has_highlight()) overlay.key.emplace_back(SceneView::highlight_color, "selected surfaces");
  scene.picture = slice_picture(session, overlay);

  update_highlight(place->level, view);
  scene.highlighted = highlighted_;
  scene.has_outlines = view.outlines;
  update_cut_lines(place->level, view.outlines ? scene.cutaway : Cutaway());
  scene.cut_lines = cut_lines_;
  if (view.tool == Tool::walk) {
    scene.background = sky_color;
    scene.hidden_line_opacity = 0;
  } else if (const auto storey = session.view.storey();
             storey && view.cutaway && axis_of(session.heatmap.settings().slice) == 1) {
    scene.floor_y = std::min(session.view.floor_y(), session.rooms.map()->storeys_y[*storey]);
  }
  return scene;
}

}  // namespace earshot
