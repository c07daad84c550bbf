#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "widgets/controls/number_field.h"
#include "widgets/model/analysis/room_model.h"
#include "widgets/model/view/visits.h"

namespace earshot {

/// The table of rooms, with a field that sets the chosen rooms' decay.
class RoomsPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    RoomModel& rooms;
    const ViewModel& view;
    Visits& visits;
  };

  /// `actions` become buttons. A double-click runs the first.
  RoomsPanel(const Models& models, const QList<QAction*>& actions);

 private:
  void refresh();
  void show_choice();
  void show_target();

  Models models_;
  QTreeWidget* table_;
  NumberField* target_;
  QLabel* hint_;
};

}  // namespace earshot
