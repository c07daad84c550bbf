#include "widgets/panels/design/states_panel.h"

#include <fmt/format.h>

#include "core/project/edits/tuning_edits.h"
#include "widgets/controls/entry_form.h"
#include "widgets/controls/name_choice.h"
#include "widgets/controls/prompts.h"
#include "widgets/panels/common/library_panel.h"

namespace earshot {

StatesPanel::StatesPanel(const Models& models)
    : models_(models),
      list_(make_table("states", {"State", "Level", "Fade", "Used by", "Defined in"}, 3)),
      rename_(make_button("Rename…", "Rename the game state, and update the volumes, doors and snapshots that use it",
                          [this] { rename(); })),
      remove_(make_button("Remove", "Remove the game state, or this project's override of a library's state",
                          [this] { remove(); })),
      fade_(new NumberField({"s", 0, 3600, 2, 0.02, GameState().fade_s},
                            "The time that the game state takes to fade in or out")) {
  QPushButton* add_button = make_button("New…", "Add a game state", [this] { add(); });
  add_button->setObjectName("new state");
  fade_->setObjectName("state fade");
  fade_->setFixedWidth(72);
  fade_->edit_with(models.document, "Set fade time", [this](Project& project, float fade_s) {
    own_entry(project, &Tuning::states, current()).fade_s = fade_s;
  });
  QLabel* hint = make_label("Tick a state to audition it. Ticks are not saved.", "hint");
  hint->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  lay_out_column(this, {make_row({add_button, rename_, remove_, new QLabel("Fade"), fade_, hint}), list_}, 1);

  connect(list_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
    models_.design.switch_state(std::string(names_.at(list_->indexOfTopLevelItem(item))),
                                item->checkState(0) == Qt::Checked);
  });
  connect(list_, &QTreeWidget::currentItemChanged, this, &StatesPanel::refresh);
  connect(&models.design, &DesignModel::changed, this, &StatesPanel::refresh);
  connect(&models.document, &Document::settled, this, &StatesPanel::refresh);
  refresh();
}

std::string StatesPanel::current() const {
  return current_row(*list_) >= 0 ? names_.at(current_row(*list_)) : "";
}

void StatesPanel::add() {
  const auto wanted = ask_for_name(this, "New game state");
  if (!wanted) return;
  std::string added;
  models_.document.edit("Add state", [&](Project& project) { added = add_state(project, *wanted); });
  list_->setCurrentItem(list_->topLevelItem(static_cast<int>(std::ranges::find(names_, added) - names_.begin())));
}

void StatesPanel::rename() {
  const std::string name = current();
  const auto wanted = ask_for_name(this, "Rename game state", name);
  if (!wanted) return;
  try_edit(models_.document, models_.messages, "Rename state", [&](Project& project) {
    rename_state(project, name, *wanted);
    models_.design.carry_state_over(name, *wanted);
  });
}

void StatesPanel::remove() {
  const Project& project = models_.document.shown();
  const std::string user = user_of_state(project, current());
  if (!user.empty() && ownership_of(project, &Tuning::states, current()) == Ownership::own) {
    Q_EMIT models_.messages.said(to_qt(fmt::format("The game state cannot be removed while {} uses it", user)));
    return;
  }
  models_.document.edit("Remove state", [&](Project& edited) { edited.tuning.states.erase(current()); });
}

void StatesPanel::refresh() {
  const Project& project = models_.document.shown();
  const GameStates& states = models_.design.current().states();
  std::map<std::string, QStringList> users;
  for (const Volume& volume : project.volumes) {
    users[volume.state].append(to_qt(volume.name) + (volume.while_off ? " (while off)" : ""));
  }

  for (const Door& door : project.doors) users[door.state].append(to_qt(door.name) + " (door)");
  for (const auto& [name, snapshot] : all_entries(project, &Tuning::snapshots))
    users[snapshot.state].append(to_qt(name) + " (snapshot)");

  const QSignalBlocker quiet(list_);
  names_ = names_in(states);
  set_row_count(*list_, names_.size());
  for (int row = 0; row < std::ssize(names_); ++row) {
    const std::string& name = names_[row];
    const StateFade fade = models_.design.state(name);
    QTreeWidgetItem* item = list_->topLevelItem(row);
    item->setText(0, to_qt(name));
    item->setCheckState(0, fade.is_on ? Qt::Checked : Qt::Unchecked);
    item->setText(1, QString("%1%").arg(std::lround(100 * fade.level)));
    item->setText(2, QString("%1 s").arg(states.at(name).fade_s));
    item->setText(3, users[name].join(", "));
    show_ownership(*item, 4, ownership_of(project, &Tuning::states, name));
  }
  if (list_->currentItem() == nullptr) list_->setCurrentItem(list_->topLevelItem(0));
  const std::string name = current();
  const bool is_own = ownership_of(project, &Tuning::states, name) == Ownership::own;
  rename_->setEnabled(!name.empty() && is_own);
  remove_->setEnabled(project.tuning.states.contains(name));
  remove_->setText(is_own ? "Remove" : "Revert");
  fade_->setEnabled(!name.empty());
  fade_->show_value(name.empty() ? 0 : states.at(name).fade_s);
}

}  // namespace earshot
