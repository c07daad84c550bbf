#pragma once

#include <QLabel>
#include <QTreeWidget>

#include "widgets/model/analysis/room_model.h"
#include "widgets/model/view/visits.h"

namespace earshot {

/// Lists the openings with their doors, and with their shares of the focused source's sound. Those that carry most come
/// first.
class OpeningsPanel : public QWidget {
 public:
  struct Models {
    const Document& document;
    const PoseModel& poses;
    RoomModel& rooms;
    const ViewModel& view;
    Visits& visits;
  };

  /// `actions` become buttons.
  OpeningsPanel(const Models& models, const QList<QAction*>& actions);

 private:
  void refresh();
  [[nodiscard]] QString describe_shares() const;

  Models models_;
  QTreeWidget* table_;
  QLabel* subject_;
  std::vector<size_t> order_;  ///< The opening in each row.
};

}  // namespace earshot
