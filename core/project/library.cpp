#include "core/project/library.h"

#include <fmt/format.h>

#include <set>
#include "core/project/material_library.h"
#include "core/runtime/design_json/design_sections.h"

namespace earshot {
namespace {

std::string undefined_state(const std::string& name) {
  return fmt::format(R"(the state "{}" is not under "states"; it fades in {} s)", name, GameState().fade_s);
}

void add_unknown_reverb_sets(const Project& project, std::set<std::string>& warnings) {
  std::set<std::string> sets{project.mixer.reverb_set};
  for (const Volume& volume : project.volumes) {
    if (!volume.reverb_set.empty()) sets.insert(volume.reverb_set);
  }
  if (sets.size() > max_reverb_sets) {
    warnings.insert(
        fmt::format("a project can use {} reverb sets; volumes that name more do not switch", max_reverb_sets));
  }
  for (const std::string& name : sets) {
    if (built_in_reverb_sets().contains(name) || find_entry(project, &Tuning::reverb_sets, name) != nullptr) continue;
    warnings.insert(fmt::format("there is no reverb set \"{}\"; the default is heard instead", name));
  }
}

void add_unknown_soundscape_names(const Project& project, std::set<std::string>& warnings) {
  const SoundMaterials materials = all_entries(project, &Tuning::sound_materials);
  for_each_soundscape_cue(project.soundscape, materials, [&](const std::string& name) {
    if (name.empty() || find_entry(project, &Tuning::cues, name) != nullptr) return;
    warnings.insert(fmt::format("there is no cue \"{}\"; its sources are silent", name));
  });
  const auto need_material = [&](const std::string& name) {
    if (name.empty() || materials.contains(name)) return;
    warnings.insert(fmt::format("there is no sound material \"{}\"; it adds no layer to a hit", name));
  };
  need_material(project.soundscape.impact_rules.default_surface);
  for (const Prop& prop : project.soundscape.props) need_material(prop.material);
  for (const ImpactReport& event : project.soundscape.events) {
    need_material(event.key.object);
    need_material(event.key.surface);
  }
}

void add_unknown_mixing_names(const Project& project, std::set<std::string>& warnings) {
  const auto need_bus = [&](const std::string& name) {
    if (name.empty() || name == master_bus || find_entry(project, &Tuning::buses, name) != nullptr) return;
    warnings.insert(fmt::format(
        "there is no bus \"{}\"; voices go to the master instead, and ducking and snapshots ignore it", name));
  };
  for (const Source& source : project.sources) {
    need_bus(source.bus);
    if (source.cue.empty() || find_entry(project, &Tuning::cues, source.cue) != nullptr) continue;
    warnings.insert(fmt::format("there is no cue \"{}\"; its sources are silent", source.cue));
  }
  for (const auto& [name, cue] : all_entries(project, &Tuning::cues)) need_bus(cue.bus);
  const Buses buses = all_entries(project, &Tuning::buses);
  if (buses.size() >= max_buses)
    warnings.insert(fmt::format("the mixer has room for {} buses; what plays on more goes to the master", max_buses));
  for (const auto& [name, bus] : buses) {
    if (is_within_bus(buses, bus.parent, name))
      warnings.insert(fmt::format("the bus \"{}\" is in a loop, so it feeds the master", name));
    need_bus(bus.parent);
    need_bus(bus.ducking.by);
  }
  for (const auto& [name, snapshot] : all_entries(project, &Tuning::snapshots)) {
    for (const auto& [bus, gain_db] : snapshot.gains_db) need_bus(bus);
    if (!snapshot.state.empty() && find_entry(project, &Tuning::states, snapshot.state) == nullptr)
      warnings.insert(undefined_state(snapshot.state));
  }
}

}  // namespace

void check_inheritance(const Project& project, const std::filesystem::path& project_file) {
  const Categories categories = all_entries(project, &Tuning::categories);
  for (const auto& [name, category] : categories) {
    std::string cause = inheritance_loop(categories, name);
    const std::string& parent = category.inherits;
    if (!parent.empty() && parent != default_category && parent != physical_category && !categories.contains(parent)) {
      cause = fmt::format("there is no category \"{}\"", parent);
    }
    if (cause.empty()) continue;
    throw Error(project.tuning.categories.contains(name) ? project_file
                                                         : library_with(project, &Tuning::categories, name)->file,
                fmt::format("categories.{}.inherits: {}", name, cause));
  }
}

DesignData design_data_of(const Project& project) {
  DesignData data{all_entries(project, &Tuning::categories),
                  all_entries(project, &Tuning::states),
                  project.volumes,
                  project.mixer.reverb_set,
                  all_entries(project, &Tuning::reverb_sets),
                  project.doors,
                  all_entries(project, &Tuning::echoes)};
  for (Door& door : data.doors) {
    if (door.material.empty()) continue;
    if (const std::optional<BandValues> loss_db = loss_through(door.material, project)) door.loss_bands_db = loss_db;
  }
  for (const auto& [name, snapshot] : all_entries(project, &Tuning::snapshots)) {
    if (!snapshot.state.empty()) data.states.try_emplace(snapshot.state);
  }
  return data;
}

Warnings unknown_names(const Project& project) {
  const auto is_category = [&](const std::string& name) {
    return name.empty() || name == default_category || name == physical_category ||
           find_entry(project, &Tuning::categories, name) != nullptr;
  };
  std::set<std::string> warnings;
  for (const Source& source : project.sources) {
    if (is_category(source.category)) continue;
    warnings.insert(
        fmt::format("there is no category \"{}\"; its sources are heard with the default", source.category));
  }
  for (const Volume& volume : project.volumes) {
    for (const std::string& name : volume.categories) {
      if (!is_category(name)) {
        warnings.insert(fmt::format(R"(there is no category "{}" for the volume "{}")", name, volume.name));
      }
    }
    if (!volume.state.empty() && find_entry(project, &Tuning::states, volume.state) == nullptr) {
      warnings.insert(undefined_state(volume.state));
    }
  }
  for (const Door& door : project.doors) {
    if (!door.state.empty() && find_entry(project, &Tuning::states, door.state) == nullptr)
      warnings.insert(undefined_state(door.state));
    if (!door.material.empty() && !loss_through(door.material, project)) {
      warnings.insert(fmt::format(R"(there is no material "{}" for the door "{}"; its closed_db is used instead)",
                                  door.material, door.name));
    }
  }
  for_each_soundscape_category(project.soundscape, [&](const std::string& name) {
    if (!is_category(name))
      warnings.insert(fmt::format("there is no category \"{}\"; its sources are heard with the default", name));
  });
  add_unknown_soundscape_names(project, warnings);
  add_unknown_reverb_sets(project, warnings);
  add_unknown_mixing_names(project, warnings);
  return {warnings.begin(), warnings.end()};
}

}  // namespace earshot
