#include "core/checks/probing/sweep.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace earshot {
namespace {

constexpr float patch_m = 16;

using Patches = std::map<std::pair<int, int>, std::vector<const FloorSquare*>>;

/// Returns the cells of the sampling grid whose points lie on the square. Y is unused.
IndexBox cells_on(const FloorSquare& floor, float step_m) {
  Int3 first(glm::ceil((floor.middle - floor.size_m / 2) / step_m));
  Int3 end(glm::ceil((floor.middle + floor.size_m / 2) / step_m));
  first.y = 0;
  end.y = 1;
  return {first, end - first};
}

int patch_of(int cell, int patch_cells) {
  return (cell >= 0 ? cell : cell - patch_cells + 1) / patch_cells;
}

Patches patches_of(const Coverage& coverage, float step_m, int patch_cells) {
  Patches patches;
  for (const CoveredSquare& square : coverage.squares) {
    const IndexBox cells = cells_on(square.floor, step_m);
    if (square.cover == Cover::uncovered || cells.count() == 0) continue;
    for (int x = patch_of(cells.origin.x - 1, patch_cells); x <= patch_of(cells.last().x, patch_cells); ++x) {
      for (int z = patch_of(cells.origin.z - 1, patch_cells); z <= patch_of(cells.last().z, patch_cells); ++z) {
        patches[{x, z}].push_back(&square.floor);
      }
    }
  }
  return patches;
}

std::optional<ListenerSample> listener_sample_at(Query& query, Vec3 floor) {
  const Bake& bake = query.bake();
  ListenerSample sample{.listener = listener_stencil(bake, ear_above(*bake.geometry, floor))};
  const auto is_baked = [&](const auto& part) { return bake.probes[part.item] != nullptr; };
  if (sample.listener.probes.empty() || !std::ranges::all_of(sample.listener.probes, is_baked)) return std::nullopt;
  sample.own = query.baked_answer(source_stencil(bake, own_sound_of(sample.ear())), sample.listener);
  return sample;
}

Situation situation_for(const Listening& listening, std::string words, const Box& reach) {
  Situation situation{listening, {}, std::move(words), reach};
  auto state = listening.design->states().begin();
  for (const float level : listening.state_levels) {
    if (level > 0.5F) situation.states.push_back(state->first);
    ++state;
  }
  return situation;
}

}  // namespace

void sweep_floors(Inspection& inspection, float step_m,
                  const std::function<void(std::span<const ListenerSample>)>& visit) {
  const int patch_cells = static_cast<int>(std::lround(patch_m / step_m));
  const Patches patches = patches_of(inspection.coverage, step_m, patch_cells);
  size_t done = 0;
  std::vector<ListenerSample> samples;
  for (const auto& [patch, floors] : patches) {
    inspection.advance(done++, patches.size());
    const IndexBox own{Int3(patch.first, 0, patch.second) * patch_cells, {patch_cells, 1, patch_cells}};
    const IndexBox with_border{own.origin, own.size + Int3(1, 0, 1)};
    samples.clear();
    for (const FloorSquare* floor : floors) {
      cells_on(*floor, step_m).for_each([&](Int3 cell) {
        if (!with_border.contains(cell)) return;
        if (const auto sample = listener_sample_at(inspection.query, floor->under(Vec3(cell) * step_m))) {
          samples.push_back({{cell.x, cell.z}, sample->listener, sample->own, !own.contains(cell)});
        }
      });
    }
    std::ranges::sort(samples, {}, [](const ListenerSample& sample) {
      return std::tuple(sample.cell.x, sample.cell.y, sample.ear().y);
    });
    if (!samples.empty()) visit(samples);
  }
}

std::vector<Situation> situations_of(const Listening& listening) {
  const Design& design = *listening.design;
  Listening usual = listening;
  usual.state_levels.resize(design.states().size());
  std::vector situations{situation_for(usual, "", Box::around(Vec3(0), infinity))};
  size_t number = 0;
  for (const auto& [name, state] : design.states()) {
    Box reach;
    for (const Volume& volume : design.volumes()) {
      if (volume.state == name) reach.include(volume.reach());
    }
    Listening switched = usual;
    float& level = switched.state_levels[number++];
    level = level > 0.5F ? 0 : 1;
    if (reach.empty()) continue;
    situations.push_back(
        situation_for(switched, fmt::format(" while \"{}\" is {}", name, level > 0 ? "on" : "off"), reach.grown(1)));
  }
  return situations;
}

std::vector<size_t> categories_in_use(const Project& project, const Design& design) {
  std::set<size_t> used{0};
  for (const Source& source : project.sources) used.insert(design.find_category(source.category).value_or(0));
  for (const Volume& volume : design.volumes()) {
    for (const std::string& name : volume.categories) used.insert(design.find_category(name).value_or(0));
  }
  return {used.begin(), used.end()};
}

void sweep_own_sounds(Inspection& inspection, float step_m,
                      const std::function<void(const ListenerSample&, const Situation&, size_t, const Mix&)>& visit) {
  const std::vector<Situation> situations = situations_of(inspection.subject.listening);
  const std::vector<size_t> categories = categories_in_use(inspection.project, *inspection.subject.listening.design);
  sweep_floors(inspection, step_m, [&](std::span<const ListenerSample> samples) {
    for (const ListenerSample& sample : samples) {
      if (sample.is_border || sample.own.status != Status::ok) continue;
      for (const Situation& situation : situations) {
        if (!situation.reach.contains(sample.ear())) continue;
        for (const size_t category : categories) {
          visit(sample, situation, category, own_mix(sample, situation.listening, category));
        }
      }
    }
  });
}

Spot own_spot(const ListenerSample& sample, const Situation& situation, size_t category) {
  return {sample.ear(), own_sound_of(sample.ear()), "", situation.listening.design->categories()[category].name(),
          situation.states};
}

std::string words_for(Band band) {
  return band == Band::mid ? std::string() : fmt::format(" in the {} band", band_names.of(band));
}

std::vector<const Source*> nearest_sources(const Project& project, Vec3 point, size_t count) {
  std::vector<std::pair<float, const Source*>> all;
  for (const Source& source : project.sources) {
    if (!source.follow) all.emplace_back(glm::distance(source.position_at(0), point), &source);
  }
  std::vector<const Source*> nearest(std::min(count, all.size()));
  std::ranges::partial_sort(all, all.begin() + std::ssize(nearest));
  for (size_t place = 0; place < nearest.size(); ++place) nearest[place] = all[place].second;
  return nearest;
}

}  // namespace earshot
