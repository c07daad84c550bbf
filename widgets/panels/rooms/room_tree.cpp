#include "widgets/panels/rooms/room_tree.h"

#include <QAction>
#include <QHeaderView>

#include "widgets/controls/controls.h"

namespace earshot {

void choose_and_frame(const std::vector<uint32_t>& chosen, RoomModel& rooms, Visits& visits) {
  rooms.choose_rooms(chosen);
  Box bounds;
  float head_y = 0;
  for (const uint32_t room : chosen) {
    if (room == open_air) continue;
    bounds.include(rooms.map()->rooms[room].bounds.grown(1));
    head_y = rooms.map()->rooms[room].center.y;
  }
  if (!bounds.empty()) visits.look_at(bounds, head_y);
}

RoomTree::RoomTree(RoomModel& rooms, Visits& visits, const QList<QAction*>& actions) : rooms_(rooms), visits_(visits) {
  setObjectName("room tree");
  setColumnCount(2);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(12);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  setSelectionMode(QAbstractItemView::ExtendedSelection);
  setToolTip("Double-click a room to listen in it. Right-click to bake, rename or merge rooms");
  setContextMenuPolicy(Qt::ActionsContextMenu);
  addActions(actions);
  connect(this, &QTreeWidget::itemSelectionChanged, this, &RoomTree::choose);
  connect(this, &QTreeWidget::itemDoubleClicked, actions.front(), &QAction::trigger);
  connect(&rooms, &RoomModel::changed, this, &RoomTree::refresh);
  connect(&rooms, &RoomModel::choice_changed, this, &RoomTree::show_choice);
}

void RoomTree::refresh() {
  if (std::exchange(shown_, rooms_.map()) == rooms_.map()) return;
  const QSignalBlocker quiet(this);
  clear();
  items_.assign(shown_ ? shown_->rooms.size() : 0, nullptr);
  std::map<uint32_t, QTreeWidgetItem*> storeys;
  const QIcon room_icon = icon("room");
  for (uint32_t number = 0; number < items_.size(); ++number) {
    const Room& room = shown_->rooms[number];
    if (number != open_air && !storeys.contains(room.storey))
      storeys[room.storey] = new QTreeWidgetItem(this, {to_qt(storey_title(*shown_, room.storey))});
    items_[number] = new QTreeWidgetItem({to_qt(room.name), to_qt(rooms_.table().text(number, RoomColumn::volume))});
    items_[number]->setIcon(0, room_icon);
    items_[number]->setForeground(1, palette().placeholderText());
    (number == open_air ? invisibleRootItem() : storeys[room.storey])->addChild(items_[number]);
  }
  for (const auto& [storey, item] : storeys) item->setFirstColumnSpanned(true);
  expandAll();
  filter(search_);
}

void RoomTree::filter(const QString& text) {
  search_ = text;
  for (QTreeWidgetItem* item : items_) item->setHidden(!item->text(0).contains(text, Qt::CaseInsensitive));
}

void RoomTree::show_choice() {
  if (is_choosing_) return;
  const QSignalBlocker quiet(this);
  clearSelection();
  for (const uint32_t room : rooms_.chosen_rooms()) items_.at(room)->setSelected(true);
}

void RoomTree::choose() {
  std::vector<uint32_t> chosen;
  for (uint32_t room = 0; room < items_.size(); ++room) {
    const QTreeWidgetItem* storey = items_[room]->parent();
    if (items_[room]->isSelected() || (storey != nullptr && storey->isSelected())) chosen.push_back(room);
  }
  is_choosing_ = true;
  choose_and_frame(chosen, rooms_, visits_);
  is_choosing_ = false;
}

}  // namespace earshot
