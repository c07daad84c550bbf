#pragma once

#include <QTreeWidget>

#include "widgets/model/analysis/room_model.h"
#include "widgets/model/view/visits.h"

namespace earshot {

/// Lists the storeys with their rooms. Choosing one frames it, and choosing a storey chooses all of its rooms.
class RoomTree : public QTreeWidget {
 public:
  /// `actions` fill the context menu. A double-click runs the first.
  RoomTree(RoomModel& rooms, Visits& visits, const QList<QAction*>& actions);

  /// Hides the rooms whose names lack the text.
  void filter(const QString& text);

 private:
  void refresh();
  void show_choice();
  void choose();

  RoomModel& rooms_;
  Visits& visits_;
  std::shared_ptr<const RoomMap> shown_;
  std::vector<QTreeWidgetItem*> items_;  ///< One item for each room.
  QString search_;
  bool is_choosing_ = false;
};

/// Chooses the rooms, and frames those that are indoors.
void choose_and_frame(const std::vector<uint32_t>& chosen, RoomModel& rooms, Visits& visits);

}  // namespace earshot
