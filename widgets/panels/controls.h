// Small pieces that every panel is built from, so that they all look and behave alike.
#pragma once

#include <QComboBox>
#include <QFormLayout>
#include <QIcon>
#include <QLabel>
#include <QPushButton>

#include "core/base/names.h"
#include "widgets/qt_text.h"

namespace earshot {

/// From resources/icons.
QString icon_file(const char* name);
inline QIcon icon(const char* name) {
  return QIcon(icon_file(name));
}

/// Plain text that wraps. `role` picks a look from resources/theme.qss.
QLabel* make_label(const QString& text = {}, const char* role = "");

QPushButton* make_button(const QString& text, const QString& tip, const std::function<void()>& click);

/// `choose` is called only for the user's own choices.
QComboBox* make_choice(const QStringList& items, const QString& tip, const std::function<void(int)>& choose);

QFormLayout* make_form(QWidget* parent);
QWidget* make_row(const std::vector<QWidget*>& widgets);

/// Has a field hand over what was typed into it, which it does only when it loses the focus.
void commit_typing();

/// "standard" becomes "Standard".
QString capitalized(std::string_view name);

template <typename Enum, size_t Count>
QStringList capitalized(const Names<Enum, Count>& names) {
  QStringList items;
  for (const std::string_view name : names.names) items.append(capitalized(name));
  return items;
}

}  // namespace earshot
