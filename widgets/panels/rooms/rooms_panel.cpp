#include "widgets/panels/rooms/rooms_panel.h"

#include <QAction>

#include "core/rooms/room_changes.h"
#include "widgets/controls/controls.h"
#include "widgets/panels/rooms/room_tree.h"

namespace earshot {

RoomsPanel::RoomsPanel(const Models& models, const QList<QAction*>& actions)
    : models_(models),
      table_(make_table("rooms", capitalized(room_column_titles), static_cast<int>(RoomColumn::materials))),
      target_(new NumberField({"s", shortest_target_decay_s, longest_played_decay_s, 2, 0.01, {}},
                              "The mid band's decay time that the chosen rooms should have. Earshot makes an override "
                              "volume that gives it")),
      hint_(make_label("", "hint")) {
  table_->setUniformRowHeights(true);
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  table_->headerItem()->setToolTip(
      static_cast<int>(RoomColumn::clarity),
      "C50: the energy of the first 50 ms over that of the rest. Speech is clear above 0 dB");
  target_->setObjectName("target decay");
  target_->edit_with(models.document, "Set target decay", [this](Project& project, float decay_s) {
    for (const uint32_t room : models_.rooms.chosen_rooms())
      set_target_decay(project, models_.rooms.map(), room, decay_s);
  });
  std::vector<QWidget*> row;
  for (QAction* action : actions) row.push_back(make_action_button(action));
  hint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  hint_->setWordWrap(false);
  QLabel* title = make_label("Target decay");
  title->setWordWrap(false);
  title->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  title->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  target_->setFixedWidth(6 * layout_line_px(*this));
  row.insert(row.end(), {title, target_});
  lay_out_column(this, {make_row(row), table_, hint_}, 1);

  connect(table_, &QTreeWidget::itemSelectionChanged, this, [this] {
    std::vector<uint32_t> chosen;
    for (QTreeWidgetItem* item : table_->selectedItems()) chosen.push_back(table_->indexOfTopLevelItem(item));
    choose_and_frame(chosen, models_.rooms, models_.visits);
  });
  connect(table_, &QTreeWidget::itemDoubleClicked, actions.front(), &QAction::trigger);
  connect(&models.rooms, &RoomModel::changed, this, &RoomsPanel::refresh);
  connect(&models.view, &ViewModel::floor_changed, this, &RoomsPanel::refresh);
  connect(&models.rooms, &RoomModel::choice_changed, this, &RoomsPanel::show_choice);
  connect(&models.document, &Document::changed, this, &RoomsPanel::show_target);
  refresh();
}

void RoomsPanel::refresh() {
  const RoomTable& rooms = models_.rooms.table();
  const QSignalBlocker quiet(table_);
  set_row_count(*table_, rooms.acoustics.size());
  for (int room = 0; room < table_->topLevelItemCount(); ++room) {
    QTreeWidgetItem& item = *table_->topLevelItem(room);
    item.setHidden(room != open_air && !item.isSelected() && !models_.view.lists_floor(rooms.map->rooms[room].floor_y));
    for (const RoomColumn column : room_column_titles.all())
      item.setText(static_cast<int>(column), to_qt(rooms.text(room, column)));
    item.setToolTip(static_cast<int>(RoomColumn::materials),
                    as_tooltip(item.text(static_cast<int>(RoomColumn::materials))));
  }
  hint_->setText(rooms.map ? "No rooms were found: the whole level is in the open air." : "Finding the rooms…");
  hint_->setVisible(rooms.acoustics.size() < 2);
  show_target();
}

void RoomsPanel::show_choice() {
  const QSignalBlocker quiet(table_);
  const std::vector<uint32_t>& chosen = models_.rooms.chosen_rooms();
  for (int room = 0; room < table_->topLevelItemCount(); ++room)
    table_->topLevelItem(room)->setSelected(std::ranges::count(chosen, room) > 0);
  show_target();
}

void RoomsPanel::show_target() {
  const RoomTable& rooms = models_.rooms.table();
  std::set<float> decays_s;
  for (const uint32_t room : models_.rooms.chosen_rooms()) {
    const Volume* volume = own_volume_of(models_.document.shown(), *rooms.map, room);
    const std::optional<RoomAcoustics>& heard = rooms.acoustics[room];
    const float heard_s = heard ? heard->designed.decay_s : 1;
    decays_s.insert(volume != nullptr ? volume->decay_s.value_or(heard_s) : heard_s);
  }
  target_->setEnabled(!decays_s.empty());
  if (!decays_s.empty())
    target_->show_value(decays_s.size() == 1 ? std::optional<double>(*decays_s.begin()) : std::nullopt);
}

}  // namespace earshot
