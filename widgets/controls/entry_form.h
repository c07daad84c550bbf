// Helpers shared by the panels that edit named entries of the project's Tuning, such as cues and reverb sets.
#pragma once

#include "core/audition/bus_plan.h"
#include "core/project/edits/mixing_edits.h"
#include "core/project/library.h"
#include "widgets/controls/prompts.h"
#include "widgets/controls/property_form.h"
#include "widgets/model/document/messages.h"

namespace earshot {

/// Applies `change` as one undo step. If it throws an Error, shows the message in the status bar and returns false.
inline bool try_edit(Document& document, Messages& messages, const QString& step_name, const Document::Change& change) {
  try {
    document.edit(step_name, change);
    return true;
  } catch (const Error& problem) {
    Q_EMIT messages.said(capitalized(problem.what()));
    return false;
  }
}

inline std::vector<std::string> buses_below_master(const BusPlan& buses) {
  return {buses.names.begin() + 1, buses.names.end()};
}

/// Returns the names of the built-in reverb sets and of the project's.
inline std::vector<std::string> reverb_set_names(const Project& project) {
  ReverbSets sets = all_entries(project, &Tuning::reverb_sets);
  sets.insert(built_in_reverb_sets().begin(), built_in_reverb_sets().end());
  return names_in(sets);
}

/// The callbacks behind New, Rename and Remove for the entries of one Tuning table.
struct EntryEdits {
  QString kind;
  /// Adds an entry, and returns the name that the entry was given.
  std::function<std::string(Project&, const std::string&)> add;
  std::function<void(Project&, const std::string&, const std::string&)> rename;
  std::function<void(Project&, const std::string&)> remove;
  std::function<void(const std::string&)> show;
};

template <typename Table>
void fill_entry_menu(QMenu& menu, Document& document, Messages& messages, Table Tuning::*table, const std::string& name,
                     const EntryEdits& edits) {
  QWidget* window = menu.parentWidget()->window();
  const bool is_stored = (document.shown().tuning.*table).contains(name);
  const bool is_shared = library_with(document.shown(), table, name) != nullptr;
  const bool is_built_in = is_taken(Project(), table, name);
  menu.addAction("New…", [&document, &messages, window, edits] {
    const auto wanted = ask_for_name(window, "New " + edits.kind);
    std::string added;
    if (wanted && try_edit(document, messages, "Add " + edits.kind,
                           [&](Project& project) { added = edits.add(project, *wanted); }))
      edits.show(added);
  });
  menu.addAction("Rename…",
                 [&document, &messages, window, edits, name] {
                   const auto wanted = ask_for_name(window, "Rename " + edits.kind, name);
                   if (wanted && try_edit(document, messages, "Rename " + edits.kind,
                                          [&](Project& project) { edits.rename(project, name, *wanted); }))
                     edits.show(*wanted);
                 })
      ->setEnabled(is_stored && !is_shared && !is_built_in);
  const QString removal = is_built_in ? "Reset" : "Remove";
  menu.addAction(is_shared ? "Revert to Library" : removal,
                 [&document, &messages, edits, name, removal] {
                   try_edit(document, messages, removal + " " + edits.kind,
                            [&](Project& project) { edits.remove(project, name); });
                 })
      ->setEnabled(is_stored);
}

/// Returns a note saying that the entry comes from a library or overrides one. The note is empty if the entry exists
/// only in the project.
template <typename Table>
QString library_remark(const Project& project, Table Tuning::*table, const std::string& name) {
  return std::array{"", "This entry comes from the library. Editing it makes an override.",
                    "This entry overrides the library."}
      .at(static_cast<size_t>(ownership_of(project, table, name)));
}

/// A form that shows and edits one entry of the project, such as a cue. `value_in(entry)` returns a pointer to a row's
/// property, or null if the row does not apply to the entry.
template <typename Entry>
class EntryForm : public PropertyForm {
 public:
  /// `shown` returns the entry to display, or nullopt if there is none. `to_edit` returns that entry for editing, and
  /// is called only while an entry exists.
  EntryForm(QWidget* parent, Document& edited, std::function<std::optional<Entry>()> shown,
            std::function<Entry&(Project&)> to_edit)
      : PropertyForm(parent, edited), shown_(std::move(shown)), to_edit_(std::move(to_edit)) {}

  /// Adds a row for a float or an int. `value_in` may also be a pointer to a member.
  template <typename ValueIn>
  void number_row(const QString& label, const NumberRange& range, const QString& tip, ValueIn value_in) {
    auto* field = new NumberField(range, tip);
    field->setObjectName(label.toLower());
    field->edit_with(document, "Set " + label.toLower(), [this, value_in](Project& project, float value) {
      // A field commits typed text when it is hidden, and by then its entry may have been removed.
      if (!shown_()) return;
      if (auto* property = pointer_in(to_edit_(project), value_in))
        *property = static_cast<std::remove_reference_t<decltype(*property)>>(value);
    });
    add_shown(label, field, value_in, [field](auto value) { field->show_value(value); });
  }

  template <typename ValueIn>
  void switch_row(const QString& text, const QString& tip, ValueIn value_in) {
    QCheckBox* box = make_switch(text, tip, [this, text, value_in](bool on) { put(text, value_in, on); });
    box->setObjectName(text.toLower());
    add_shown("", box, value_in, [box](bool on) { box->setChecked(on); });
  }

  /// Adds a drop-down list of names. `none` is the label of the empty name. If `none` is empty, that item is omitted.
  template <typename ValueIn>
  void name_row(const QString& label, const QString& none, const QString& tip,
                const std::function<std::vector<std::string>()>& names, ValueIn value_in) {
    auto* choice = new NameChoice(
        none, tip, [this, label, value_in](const std::string& name) { put("Set " + label.toLower(), value_in, name); });
    choice->setObjectName(label.toLower());
    add_shown(label, choice, value_in, [choice, names](const std::string& name) { choice->show_names(names(), name); });
  }

 private:
  template <typename ValueIn>
  static auto* pointer_in(Entry& entry, const ValueIn& value_in) {
    if constexpr (std::is_member_object_pointer_v<ValueIn>) {
      return &(entry.*value_in);
    } else {
      return value_in(entry);
    }
  }

  template <typename ValueIn, typename Value>
  void put(const QString& step_name, const ValueIn& value_in, const Value& value) {
    document.edit(step_name, [&](Project& project) {
      if (auto* property = pointer_in(to_edit_(project), value_in)) *property = value;
    });
  }

  template <typename ValueIn, typename Show>
  void add_shown(const QString& label, QWidget* widget, ValueIn value_in, const Show& show) {
    add_row(label, widget, [this, value_in, show] {
      std::optional<Entry> entry = shown_();
      const auto* value = entry ? pointer_in(*entry, value_in) : nullptr;
      if (value != nullptr) show(*value);
      return value != nullptr;
    });
  }

  std::function<std::optional<Entry>()> shown_;
  std::function<Entry&(Project&)> to_edit_;
};

}  // namespace earshot
