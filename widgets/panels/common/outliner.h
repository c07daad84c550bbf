#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>
#include "widgets/model/document/document.h"
#include "widgets/model/level/level_model.h"
#include "widgets/model/sound/pose_model.h"
#include "widgets/model/sound/sound_bank_model.h"
#include "widgets/panels/rooms/room_tree.h"

namespace earshot {

/// A searchable list of the project's objects, in which the user can select them. A second tab lists the level's
/// storeys and rooms.
class Outliner : public QWidget {
 public:
  struct Models {
    Document& document;
    const LevelModel& level;
    const SoundBankModel& sounds;
    PoseModel& poses;
    RoomModel& rooms;
    Visits& visits;
  };

  Outliner(const Models& models, const QList<QAction*>& room_actions);

 private:
  struct Row {
    Selected what;
    QString name;
    std::string kind;  ///< The kind of object, which is also the name of the row's icon.
    QString remark;

    bool operator==(const Row&) const = default;
  };

  [[nodiscard]] std::vector<Row> rows() const;
  void refresh();
  void show_selection();
  void filter();

  Models models_;
  std::vector<Row> rows_;
  QLineEdit* search_;
  QTreeWidget* list_;
  QLabel* hint_;
};

}  // namespace earshot
