#pragma once

#include <QTreeWidget>

#include "widgets/controls/controls.h"
#include "widgets/controls/number_field.h"
#include "widgets/model/document/document.h"
#include "widgets/model/level/level_model.h"
#include "widgets/model/view/view_model.h"

namespace earshot {

/// Lists the level's materials with their absorption, scattering and transmission loss. The selected materials are
/// highlighted in the viewport, and are assigned together.
class MaterialsPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    const LevelModel& level;
    ViewModel& view;
  };

  explicit MaterialsPanel(const Models& models);

 private:
  void exclude_selected();
  void refresh();
  void show_selection();
  void assign(Project& project, const std::optional<MaterialChoice>& choice) const;

  Models models_;
  QTreeWidget* table_;
  QComboBox* library_;
  NumberField* absorption_;
  QComboBox* octave_;
  QPushButton* custom_;
  QWidget* setters_;
  QLabel* hint_;
  std::vector<std::string> names_;
};

}  // namespace earshot
