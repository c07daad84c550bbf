#include "widgets/controls/controls.h"

#include <QApplication>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QScrollArea>

#include "core/base/os/files.h"
#include "core/maps/field.h"

namespace earshot {
namespace {

/// A table whose columns fit their contents, with a gap between them. Qt would measure all the rows again for each cell
/// that changes, so the table is laid out once after a run of changes.
class FittedTable : public QTreeWidget {
 protected:
  [[nodiscard]] int sizeHintForColumn(int column) const override {
    constexpr int gap_px = 5;
    return QTreeWidget::sizeHintForColumn(column) + gap_px;
  }
  void dataChanged(const QModelIndex& first, const QModelIndex& last, const QList<int>& roles) override {
    constexpr int many_rows = 50;
    if (topLevelItemCount() > many_rows || first.parent().isValid()) scheduleDelayedItemsLayout();
    QTreeWidget::dataChanged(first, last, roles);
  }
};

}  // namespace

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
  for (QWidget* widget : widgets) {
    // A layout reserves no room for a widget whose size hint is ignored, even if that widget's width is fixed.
    if (widget->minimumWidth() == widget->maximumWidth()) widget->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    layout->addWidget(widget);
  }
  return row;
}

QToolButton* make_action_button(QAction* action, const QString& text) {
  auto* button = new QToolButton;
  if (!text.isEmpty()) action->setIconText(text);
  button->setDefaultAction(action);
  return button;
}

QWidget* scrolled(QWidget* panel) {
  auto* area = new QScrollArea;
  area->setWidget(panel);
  area->setWidgetResizable(true);
  area->setFrameShape(QFrame::NoFrame);
  return area;
}

QPushButton* make_menu_button(const QString& text, const QString& tip, const std::function<void(QMenu&)>& fill) {
  auto* button = new QPushButton(text);
  auto* menu = new QMenu(button);
  button->setToolTip(tip);
  button->setMenu(menu);
  menu->setToolTipsVisible(true);
  QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fill] {
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    fill(*menu);
  });
  return button;
}

QTreeWidget* make_table(const char* name, const QStringList& titles, int stretched_column) {
  auto* table = new FittedTable;
  table->setObjectName(name);
  table->setHeaderLabels(titles);
  table->setRootIsDecorated(false);
  table->header()->setStretchLastSection(false);
  table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  table->header()->setSectionResizeMode(stretched_column, QHeaderView::Stretch);
  return table;
}

void set_row_count(QTreeWidget& table, size_t count) {
  const auto wanted = static_cast<int>(count);
  while (table.topLevelItemCount() > wanted) delete table.topLevelItem(table.topLevelItemCount() - 1);
  while (table.topLevelItemCount() < wanted) table.addTopLevelItem(new QTreeWidgetItem);
}

void set_wrapped_text(QTreeWidgetItem& item, int column, const QString& text) {
  const QTreeWidget& table = *item.treeWidget();
  const QRect room(0, 0, table.columnWidth(column) - 8, 0);
  item.setText(column, text);
  item.setToolTip(column, as_tooltip(text));
  item.setSizeHint(column, table.fontMetrics().boundingRect(room, Qt::TextWordWrap, text).size());
}

int current_row(const QTreeWidget& table) {
  return table.indexOfTopLevelItem(table.currentItem());
}

void lay_out_column(QWidget* parent, const std::vector<QWidget*>& widgets, int stretched) {
  auto* layout = new QVBoxLayout(parent);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->setSpacing(4);
  for (QWidget* widget : widgets) layout->addWidget(widget);
  layout->setStretch(stretched, 1);
}

void lay_out_beside(QWidget* parent, QWidget* list, QWidget* chosen) {
  list->setFixedWidth(20 * layout_line_px(*parent));
  auto* layout = new QHBoxLayout(parent);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(list);
  layout->addWidget(chosen, 1);
}

QString as_menu_text(std::string_view text) {
  return to_qt(text).replace('&', "&&");
}

void commit_typing() {
  QWidget* focus = QApplication::focusWidget();
  if (focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled)) focus->clearFocus();
}

QString capitalized(std::string_view name) {
  const QString text = to_qt(name);
  return text.left(1).toUpper() + text.mid(1);
}

QStringList band_titles() {
  return {"Low, 125 and 250 Hz", "Mid, 500 Hz and 1 kHz", "High, 2 and 4 kHz"};
}

QStringList field_titles() {
  QStringList titles;
  for (const Field field : field_names.all()) titles.append(to_qt(info_of(field).title));
  return titles;
}

}  // namespace earshot
