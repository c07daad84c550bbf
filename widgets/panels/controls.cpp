#include "widgets/panels/controls.h"

#include <QApplication>
#include <QHBoxLayout>

#include "core/base/files.h"

namespace earshot {

QString icon_file(const char* name) {
  return path_to_qt(resource_file("icons") / name) + ".svg";
}

QLabel* make_label(const QString& text, const char* role) {
  auto* label = new QLabel(text);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

QPushButton* make_button(const QString& text, const QString& tip, const std::function<void()>& click) {
  auto* button = new QPushButton(text);
  button->setToolTip(tip);
  QObject::connect(button, &QPushButton::clicked, button, click);
  return button;
}

QComboBox* make_choice(const QStringList& items, const QString& tip, const std::function<void(int)>& choose) {
  auto* choice = new QComboBox;
  choice->addItems(items);
  choice->setToolTip(tip);
  choice->setMaxVisibleItems(20);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  choice->setMinimumContentsLength(8);
  QObject::connect(choice, &QComboBox::activated, choice, choose);
  return choice;
}

QFormLayout* make_form(QWidget* parent) {
  auto* form = new QFormLayout(parent);
  form->setContentsMargins(8, 6, 8, 6);
  form->setVerticalSpacing(4);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return form;
}

QWidget* make_row(const std::vector<QWidget*>& widgets) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(4);
  for (QWidget* widget : widgets) layout->addWidget(widget);
  return row;
}

void commit_typing() {
  QWidget* focus = QApplication::focusWidget();
  if (focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled)) focus->clearFocus();
}

QString capitalized(std::string_view name) {
  const QString text = to_qt(name);
  return text.left(1).toUpper() + text.mid(1);
}

}  // namespace earshot
