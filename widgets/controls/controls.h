// Small pieces that every panel is built from, so that they all look and behave alike.
#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QIcon>
#include <QLabel>
#include <QPushButton>

#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>
#include "core/base/names.h"
#include "widgets/qt_text.h"

namespace earshot {

/// Returns the path of the named icon in resources/icons.
QString icon_file(const char* name);
inline QIcon icon(const char* name) {
  return QIcon(icon_file(name));
}

/// Returns the height of a line of text, as the unit of a panel's or a dialog's size. It has a lower limit, because
/// icons and padding do not shrink with the font.
inline int layout_line_px(const QWidget& widget) {
  return std::max(widget.fontMetrics().height(), 14);
}

/// Makes a word-wrapped, plain-text label. `role` selects a style from resources/theme.qss.
QLabel* make_label(const QString& text = {}, const char* role = "");

QPushButton* make_button(const QString& text, const QString& tip, const std::function<void()>& click);

/// Makes a button that runs the action and follows its state. An empty `text` keeps the action's own.
QToolButton* make_action_button(QAction* action, const QString& text = {});

/// Makes a drop-down list. `choose` is called when the user picks an item, but not when code changes the current item.
QComboBox* make_choice(const QStringList& items, const QString& tip, const std::function<void(int)>& choose);

QFormLayout* make_form(QWidget* parent);
QWidget* make_row(const std::vector<QWidget*>& widgets);
QWidget* scrolled(QWidget* panel);

/// Makes a button that opens a menu. `fill` rebuilds the menu each time it opens.
QPushButton* make_menu_button(const QString& text, const QString& tip, const std::function<void(QMenu&)>& fill);

/// Makes a flat list with columns. The column `stretched_column` takes the spare width.
QTreeWidget* make_table(const char* name, const QStringList& titles, int stretched_column = 0);
/// Adds or removes rows at the end. The other rows are reused, so that the table keeps its scroll position.
void set_row_count(QTreeWidget& table, size_t count);
/// Sets a cell's text and tooltip, and makes the cell tall enough for the wrapped text, which Qt does not do by itself.
void set_wrapped_text(QTreeWidgetItem& item, int column, const QString& text);
/// Returns the index of the current row, or -1 if there is none.
int current_row(const QTreeWidget& table);

/// Stacks the widgets vertically to fill `parent`. The widget at index `stretched` takes the spare height.
void lay_out_column(QWidget* parent, const std::vector<QWidget*>& widgets, int stretched);
/// Places `list` on the left at a fixed width, and `chosen`, which shows the list's current entry, on the right.
void lay_out_beside(QWidget* parent, QWidget* list, QWidget* chosen);

/// Escapes each & in a user's text, so that a menu does not treat it as a keyboard mnemonic.
QString as_menu_text(std::string_view text);

/// Makes the focused text field commit what was typed into it. A field commits only when it loses the focus.
void commit_typing();

/// "standard" becomes "Standard".
QString capitalized(std::string_view name);

template <typename Enum, size_t Count>
QStringList capitalized(const Names<Enum, Count>& names) {
  QStringList items;
  for (const std::string_view name : names.names) items.append(capitalized(name));
  return items;
}

/// Returns the titles of the heatmap fields, in the order of the Field enum.
QStringList field_titles();
/// Returns the titles of the frequency bands, in the order of Band.
QStringList band_titles();

}  // namespace earshot
