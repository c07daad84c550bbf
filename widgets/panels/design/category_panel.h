#pragma once

#include <QWidget>
#include "widgets/controls/name_choice.h"
#include "widgets/controls/property_form.h"
#include "widgets/model/document/document.h"
#include "widgets/model/document/messages.h"
#include "widgets/model/sound/design_model.h"

namespace earshot {

/// Adds, renames and removes categories, and edits the shown category's settings. CurvesPanel edits the curves.
class CategoryPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    Messages& messages;
    DesignModel& design;
  };

  explicit CategoryPanel(const Models& models);

 private:
  [[nodiscard]] std::string name() const { return models_.design.shown_category().name(); }
  /// Returns the shown category as the project or a library stores it, without inherited values.
  [[nodiscard]] Category stored() const;
  void edit(const QString& step_name, const std::function<void(Category&)>& change);

  void add_head_rows();
  void add_setting_row(Setting setting);
  void add_fallback_row(Gap gap);
  void add_echo_row();
  void fill_menu(QMenu& menu);
  void add();
  void offer_to_selected_sources(const std::string& category);
  void rename();
  void remove();

  Models models_;
  PropertyForm form_;
};

}  // namespace earshot
