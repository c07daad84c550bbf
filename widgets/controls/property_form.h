#pragma once

#include <QCheckBox>
#include <QGridLayout>
#include <QLineEdit>

#include "widgets/controls/controls.h"
#include "widgets/controls/name_choice.h"
#include "widgets/controls/number_field.h"

namespace earshot {

/// Returns the value that all elements have, or nullopt if they differ or there are none.
template <typename Value>
std::optional<Value> shared_value(const std::vector<Value>& values) {
  if (values.empty() || std::ranges::count(values, values.front()) != std::ssize(values)) return std::nullopt;
  return values.front();
}

/// Returns the selected object if exactly one object is selected and it is in `objects`. Otherwise returns null.
template <typename Objects>
auto* sole_selected(const Document& document, Objects& objects) {
  return document.selection().size() == 1 ? find_object(objects, document.selection().front().id) : nullptr;
}

QCheckBox* make_switch(const QString& text, const QString& tip, const std::function<void(bool)>& set);
/// Sets the check box from `values`, partly checked if they differ. Returns false if `values` is empty.
bool show_switch(QCheckBox* box, const std::vector<bool>& values);

QPushButton* make_file_button(const std::function<void()>& choose);
void show_file(QPushButton* button, const std::filesystem::path& file);

/// A form in which each row shows and edits one property of all the selected objects that have that property. A
/// property is given as an accessor, `value_in(object)`, which returns a pointer to the value, or null. Objects of
/// types that the accessor does not accept are skipped.
class PropertyForm {
 public:
  PropertyForm(QWidget* parent, Document& edited);

  Document& document;

  /// Adds a row. `show` updates the row's widget, and returns whether the row applies to the selection.
  void add_row(const QString& label, QWidget* widget, std::function<bool()> show);
  /// Calls `add_rows`, and shows the rows that it adds only while `is_open` returns true.
  void add_page(const std::function<bool()>& is_open, const std::function<void()>& add_rows);
  void refresh();

  template <typename Value, typename ValueIn>
  [[nodiscard]] std::vector<Value> values(const ValueIn& value_in) const {
    std::vector<Value> found;
    for_each_accepted(document.shown(), document.chosen(), value_in, [&](auto copy) {
      // The object is copied, so that one non-const accessor serves for both reading and writing.
      if (const Value* value = value_in(copy)) found.push_back(*value);
    });
    return found;
  }

  template <typename Value, typename ValueIn>
  static void assign(Project& project, const Selection& selection, const ValueIn& value_in, const Value& value) {
    for_each_accepted(project, SelectionIndex(selection), value_in, [&](auto& object) {
      if (Value* property = value_in(object)) *property = value;
    });
  }

  template <typename Value, typename ValueIn>
  void set(const QString& step_name, const ValueIn& value_in, const Value& value) {
    document.edit(step_name, [&](Project& project) { assign(project, document.selection(), value_in, value); });
  }

  template <typename ValueIn>
  NumberField* add_number(const QString& label, const NumberRange& range, const QString& tip, ValueIn value_in) {
    NumberField* field = make_number(label, range, tip, value_in);
    field->setObjectName(label.toLower());
    add_row(label, field, [this, field, value_in] { return show_number(field, value_in); });
    return field;
  }

  /// Adds one row with two number fields, for two properties that always apply together.
  template <typename OneIn, typename OtherIn>
  void add_two_numbers(const QString& label, const NumberRange& range, const std::array<QString, 2>& tips, OneIn one_in,
                       OtherIn other_in) {
    NumberField* one = make_number(label, range, tips[0], one_in);
    NumberField* other = make_number(label, range, tips[1], other_in);
    one->setObjectName(label.toLower() + " 1");
    other->setObjectName(label.toLower() + " 2");
    add_row(label, make_row({one, other}),
            [this, one, other, one_in, other_in] { return show_number(one, one_in) && show_number(other, other_in); });
  }

  /// Adds one row with X, Y and Z fields, for a Vec3.
  template <typename ValueIn>
  void add_numbers(const QString& label, const NumberRange& range, const QString& tip, ValueIn value_in) {
    const auto along = [value_in](int axis) {
      return [value_in, axis](auto& object) -> decltype(&value_in(object)->x) {
        auto* vector = value_in(object);
        return vector ? &(*vector)[axis] : nullptr;
      };
    };
    std::vector<NumberField*> fields;
    for (int axis = 0; axis < 3; ++axis) {
      const QChar letter("XYZ"[axis]);
      fields.push_back(make_number(label, range, letter + ("; " + tip), along(axis)));
      fields.back()->setObjectName(label.toLower() + ' ' + letter);
    }
    add_row(label, make_row({fields.begin(), fields.end()}), [this, fields, along] {
      return show_number(fields[0], along(0)) && show_number(fields[1], along(1)) && show_number(fields[2], along(2));
    });
  }

  template <typename ValueIn>
  void add_switch(const QString& text, const QString& tip, ValueIn value_in) {
    QCheckBox* box = make_switch(text, tip, [this, text, value_in](bool on) { set(text, value_in, on); });
    add_row("", box, [this, box, value_in] { return show_switch(box, values<bool>(value_in)); });
  }

  /// Adds a drop-down list. `items` holds one label for each of `options`.
  template <typename Value, typename ValueIn>
  QComboBox* add_choice(const QString& label, const QStringList& items, const std::vector<Value>& options,
                        const QString& tip, ValueIn value_in) {
    QComboBox* choice = make_choice(items, tip, [this, label, options, value_in](int index) {
      set("Set " + label.toLower(), value_in, options.at(index));
    });
    choice->setPlaceholderText("mixed");
    add_row(label, choice, [this, choice, options, value_in] {
      const auto found = values<Value>(value_in);
      const auto shared = shared_value(found);
      choice->setCurrentIndex(shared ? static_cast<int>(std::ranges::find(options, *shared) - options.begin()) : -1);
      return !found.empty();
    });
    return choice;
  }

  /// Adds a drop-down list of the names that `names` returns at each refresh. `none` is the label of the empty name.
  template <typename ValueIn>
  NameChoice* add_name_choice(const QString& label, const QString& none, const QString& tip,
                              const std::function<std::vector<std::string>()>& names, ValueIn value_in) {
    auto* choice = new NameChoice(
        none, tip, [this, label, value_in](const std::string& name) { set("Set " + label.toLower(), value_in, name); });
    choice->setObjectName(label.toLower());
    add_row(label, choice, [this, choice, names, value_in] {
      const auto found = values<std::string>(value_in);
      if (!found.empty()) choice->show_names(names(), shared_value(found));
      return !found.empty();
    });
    return choice;
  }

  /// Adds a text field, which is shown only while exactly one selected object has the property.
  template <typename ValueIn>
  QLineEdit* add_text(const QString& label, const QString& step_name, ValueIn value_in) {
    return add_text_row(
        label, [this, value_in] { return values<std::string>(value_in); },
        [this, step_name, value_in](const Selection& owner, const std::string& text) {
          document.edit(step_name, [&](Project& project) { assign(project, owner, value_in, text); });
        });
  }

 private:
  /// Visits each selected object that the accessor accepts. An object counts as selected if a point of its path is.
  template <typename AnyProject, typename ValueIn, typename Visit>
  static void for_each_accepted(AnyProject& project, const SelectionIndex& chosen, const ValueIn& /*value_in*/,
                                const Visit& visit) {
    for_each_object(project, [&](auto& object) {
      if constexpr (std::is_invocable_v<ValueIn, std::remove_cvref_t<decltype(object)>&>) {
        if (chosen.has_any_of(object.id)) visit(object);
      }
    });
  }

  template <typename ValueIn>
  NumberField* make_number(const QString& label, const NumberRange& range, const QString& tip, ValueIn value_in) {
    auto* field = new NumberField(range, tip);
    field->edit_with(document, "Set " + label.toLower(), [this, value_in](Project& project, float value) {
      assign(project, document.selection(), value_in, value);
    });
    return field;
  }

  template <typename ValueIn>
  bool show_number(NumberField* field, const ValueIn& value_in) const {
    const auto found = values<float>(value_in);
    field->show_value(shared_value(found));
    return !found.empty();
  }

  QLineEdit* add_text_row(const QString& label, const std::function<std::vector<std::string>()>& get,
                          const std::function<void(const Selection&, const std::string&)>& put);

  struct Row {
    QLabel* label;  ///< Null if the row has no label.
    QWidget* widget;
    std::function<bool()> show;
  };

  /// This is not a QFormLayout, because in Qt 6.4 that loses rows that are hidden and then shown again.
  QGridLayout* grid_;
  std::vector<Row> rows_;
};

/// Adds a check box for an optional property. Checking it sets the property to `fresh`, and unchecking it removes the
/// property.
template <typename Value, typename ValueIn>
void add_presence_row(PropertyForm& form, const QString& text, const QString& tip, const Value& fresh,
                      ValueIn value_in) {
  QCheckBox* box = make_switch(text, tip, [&form, text, fresh, value_in](bool on) {
    form.set(text, value_in, on ? std::optional(fresh) : std::nullopt);
  });
  box->setObjectName(text.toLower());
  form.add_row("", box, [&form, box, value_in] {
    const auto values = form.values<std::optional<Value>>(value_in);
    std::vector<bool> present(values.size());
    std::transform(values.begin(), values.end(), present.begin(), [](const auto& value) { return value.has_value(); });
    return show_switch(box, present);
  });
}

}  // namespace earshot
