#include "widgets/model/sound/design_model.h"

#include "core/project/edits/tuning_edits.h"

namespace earshot {

DesignModel::DesignModel(Document& document, World& world) : document_(document), world_(world) {
  connect(&document, &Document::replaced, this, [this] {
    held_.reset();
    world_.reset_states();
    listening_.door_animator = {};
    listening_.mode = ListeningMode::designed;
    follow_document();
    publish();
    const std::vector<Source>& sources = document_.project().sources;
    show_category(sources.empty() ? "" : sources.front().category);
  });
  connect(&document, &Document::changed, this, &DesignModel::follow_document);
  connect(&document, &Document::selection_changed, this, &DesignModel::follow_selection);
  connect(&libraries_, &FileWatch::changed, &document, &Document::reread_libraries);
}

void DesignModel::follow_document() {
  libraries_.watch(document_.project().includes);
  if (DesignData data = design_data_of(document_.shown()); data != data_) {
    data_ = std::move(data);
    listening_.design = std::make_shared<Design>(data_, rooms_);
    publish();
    Q_EMIT shown_changed();
  }
  if (std::exchange(was_hearing_held_, is_hearing_held()) != is_hearing_held()) {
    Q_EMIT changed();
    Q_EMIT switched();
  }
  follow_selection();
}

void DesignModel::set_rooms(std::shared_ptr<const RoomMap> rooms) {
  rooms_ = std::move(rooms);
  if (!has_room_volume(data_.volumes)) return;
  listening_.design = std::make_shared<Design>(data_, rooms_);
  publish();
  Q_EMIT shown_changed();
}

void DesignModel::follow_selection() {
  const Selection& selection = document_.selection();
  const Source* source = selection.empty() ? nullptr : find_object(document_.shown().sources, selection.back().id);
  const auto category = source != nullptr ? std::optional(source->category) : std::nullopt;
  if (std::exchange(selected_category_, category) != category && category && *category != shown_category_) {
    show_category(*category);
  }
}

void DesignModel::publish() {
  listening_.state_levels = state_levels_for(*listening_.design);
  Q_EMIT changed();
}

void DesignModel::follow_world(const DoorAnimator& doors) {
  if (listening_.state_levels == state_levels_for(*listening_.design) && listening_.door_animator == doors) return;
  listening_.door_animator = doors;
  publish();
}

void DesignModel::set_mode(ListeningMode mode) {
  listening_.mode = mode;
  publish();
  Q_EMIT switched();
}

void DesignModel::switch_state(const std::string& name, bool on, bool at_once) {
  world_.set_state(name, on, at_once);
  publish();
  Q_EMIT switched();
}

std::vector<std::string> DesignModel::states_on() const {
  std::vector<std::string> names;
  for (const auto& [name, settings] : current().states()) {
    if (state(name).is_on) names.push_back(name);
  }
  return names;
}

std::vector<float> DesignModel::state_levels_for(const Design& design) const {
  std::vector<float> levels;
  levels.reserve(design.states().size());
  for (const auto& [name, settings] : design.states()) levels.push_back(state(name).level);
  return levels;
}

void DesignModel::hold() {
  held_ = document_.project();
  hear_held(false);
}

void DesignModel::hear_held(bool held) {
  document_.show_design_of(held && held_ ? &*held_ : nullptr);
  set_mode(ListeningMode::designed);
}

void DesignModel::swap_with_held() {
  if (!held_) return;
  const Project other = *held_;
  hold();
  document_.edit("Swap with held design", [&](Project& project) {
    GameStates own_states = project.tuning.states;
    copy_design(other, project);
    // Snapshots are not swapped with B, so keep the game states that they refer to.
    for (const auto& [name, snapshot] : all_entries(project, &Tuning::snapshots))
      project.tuning.states.insert(own_states.extract(snapshot.state));
  });
}

const FullCategory& DesignModel::shown_category() const {
  return current().categories()[current().find_category(shown_category_).value_or(0)];
}

void DesignModel::show_category(const std::string& name, size_t curve) {
  shown_category_ = name;
  shown_curve_ = curve;
  Q_EMIT shown_changed();
}

}  // namespace earshot
