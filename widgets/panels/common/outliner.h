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
    ViewModel& view;
    Visits& visits;
  };

  /// The actions fill the right-click menus of the two tabs.
  Outliner(const Models& models, const QList<QAction*>& object_actions, const QList<QAction*>& room_actions);

 private:
  struct Row {
    Selected what;
    QString name;
    std::string kind;  ///< The kind of object, which is also the name of the row's icon.
    QString remark;
    QString folder;

    bool operator==(const Row&) const = default;
  };

  [[nodiscard]] std::vector<Row> rows() const;
  void refresh();
  void make_items();
  void show_switches();
  void select();
  void switch_at(QTreeWidgetItem* item, int column);
  void show_selection();
  void filter();

  Models models_;
  std::vector<Row> rows_;                ///< Sorted by folder.
  std::vector<QTreeWidgetItem*> items_;  ///< One item for each row.
  std::map<QString, QTreeWidgetItem*> folders_;
  std::set<QString> closed_folders_;
  std::array<std::set<ObjectId>, 2> shown_switches_;
  bool is_selecting_ = false;
  QLineEdit* search_;
  QTreeWidget* list_;
  QLabel* hint_;
};

}  // namespace earshot
