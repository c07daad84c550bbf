#pragma once

#include <QCheckBox>
#include <QLineEdit>

#include "widgets/model/session.h"
#include "widgets/panels/number_field.h"
#include "widgets/panels/parts.h"

namespace earshot {

/// The properties of whatever is selected, and what is heard of a selected source.
class Inspector : public QWidget {
 public:
  explicit Inspector(Session& session);

 private:
  /// Adds a row that `show` fills in. It returns whether the row applies to the selection.
  void add_row(const QString& label, QWidget* widget, std::function<bool()> show);

  /// `value_in(object)` gives a pointer to the value, or null, for each kind of object that it accepts.
  template <typename ValueIn>
  NumberField* add_number(const QString& label, const NumberRange& range, const QString& tip, ValueIn value_in);
  template <typename ValueIn>
  void add_switch(const QString& text, const QString& tip, ValueIn value_in);

  void add_name();
  void add_position();
  void add_listener_rows();
  void add_source_rows();
  void add_path_rows();
  void add_mesh_rows();
  void add_heard_rows();
  void refresh();

  Session& session_;
  Document& document_;
  QFormLayout* form_;
  std::vector<std::pair<QWidget*, std::function<bool()>>> rows_;
};

}  // namespace earshot
