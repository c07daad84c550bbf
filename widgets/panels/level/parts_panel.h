#pragma once

#include <QLineEdit>
#include <QTreeWidget>

#include "widgets/controls/controls.h"
#include "widgets/model/document/document.h"
#include "widgets/model/level/level_model.h"
#include "widgets/model/view/view_model.h"

namespace earshot {

/// Lists the named parts of the level's meshes. Choosing a use or a material makes a part rule for each selected part,
/// or for the search pattern if no part is selected.
class PartsPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    const LevelModel& level;
    ViewModel& view;
  };

  explicit PartsPanel(const Models& models);

 private:
  void refresh();
  void filter();
  void show_selection();
  [[nodiscard]] std::string pattern() const;
  void change_rules(const QString& step_name, const std::function<void(PartRule&)>& change);

  Models models_;
  std::shared_ptr<const Level> level_;
  QLineEdit* search_;
  QTreeWidget* table_;
  QLabel* subject_;
  QWidget* setters_ = nullptr;
};

}  // namespace earshot
