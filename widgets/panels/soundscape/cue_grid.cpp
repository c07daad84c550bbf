#include "widgets/panels/soundscape/cue_grid.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStyledItemDelegate>

#include "widgets/controls/entry_form.h"

namespace earshot {
namespace {

constexpr int stand_in_role = Qt::UserRole;

/// Draws an empty cell's fallback in italics. The fallback is only displayed, and is not part of the editable text.
class StandInDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (!option->text.isEmpty()) return;
    option->features |= QStyleOptionViewItem::HasDisplay;
    option->text = index.data(stand_in_role).toString();
    option->font.setItalic(true);
  }
};

bool is_grid_key(const QKeyEvent& key) {
  return key.matches(QKeySequence::Copy) || key.matches(QKeySequence::Paste) || key.matches(QKeySequence::Delete) ||
         key.matches(QKeySequence::SelectAll);
}

}  // namespace

CueGrid::CueGrid(const Models& models, const char* name, Access access) : models_(models), access_(std::move(access)) {
  setObjectName(name);
  setItemDelegate(new StandInDelegate(this));
  setSelectionMode(ContiguousSelection);
  setEditTriggers(DoubleClicked | EditKeyPressed);
  setWordWrap(false);
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  horizontalHeader()->setMinimumSectionSize(5 * fontMetrics().height());
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
  connect(this, &QTableWidget::cellClicked, this, [this](int row, int column) { access_.play(row, column); });
  connect(this, &QTableWidget::itemChanged, this, [this](const QTableWidgetItem* changed) {
    put_block("Set cue", changed->row(), changed->column(), {{changed->text()}});
  });
}

int CueGrid::show_cells(const QStringList& rows, const QStringList& columns,
                        const std::function<Cell(int, int)>& cell_at) {
  const QSignalBlocker no_edits(this);
  setRowCount(static_cast<int>(rows.size()));
  setColumnCount(static_cast<int>(columns.size()));
  setVerticalHeaderLabels(rows);
  setHorizontalHeaderLabels(columns);
  const auto is_unknown = [&](const std::string& cue) {
    return !cue.empty() && find_entry(models_.document.shown(), &Tuning::cues, cue) == nullptr;
  };
  int gaps = 0;
  for (int place = 0; place < rowCount() * columnCount(); ++place) {
    const int row = place / columnCount();
    const int column = place % columnCount();
    const Cell cell = cell_at(row, column);
    if (item(row, column) == nullptr) setItem(row, column, new QTableWidgetItem);
    QTableWidgetItem& shown = *item(row, column);
    const bool is_gap = cell.exists && cell.own.empty() && cell.stand_in.empty();
    const bool names_unknown = std::ranges::any_of(cell.cues, is_unknown);
    gaps += is_gap ? 1 : 0;
    shown.setFlags(cell.exists ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsEditable
                               : Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    shown.setText(to_qt(cell.own));
    shown.setData(stand_in_role, is_gap ? "gap" : to_qt(cell.stand_in));
    shown.setBackground(is_gap ? QBrush(QColor(90, 40, 40)) : QBrush());
    shown.setForeground(cell.own.empty() ? palette().placeholderText() : palette().text());
    if (names_unknown) shown.setForeground(QColor(255, 206, 110));
    shown.setToolTip("<p>" + to_qt(cell.own.empty() ? cell.stand_in : cell.own).toHtmlEscaped() +
                     (names_unknown ? "<br>This cell names a cue that does not exist." : "") + "</p>");
  }
  return gaps;
}

void CueGrid::put_block(const QString& step_name, int first_row, int first_column, const QList<QStringList>& block) {
  try_edit(models_.document, models_.messages, step_name, [&](Project& project) {
    for (int row = 0; row < block.size(); ++row) {
      if (first_row + row >= rowCount() || first_column + block[row].size() > columnCount()) {
        throw Error(QString("line %1 of the pasted cells reaches beyond the grid").arg(row + 1).toStdString());
      }
      for (int column = 0; column < block[row].size(); ++column)
        access_.put(project, first_row + row, first_column + column, block[row][column].trimmed().toStdString());
    }
  });
}

void CueGrid::copy_block() {
  const QTableWidgetSelectionRange range = selectedRanges().constFirst();
  QString text;
  for (int row = range.topRow(); row <= range.bottomRow(); ++row) {
    for (int column = range.leftColumn(); column <= range.rightColumn(); ++column) {
      const QString own = item(row, column)->text().simplified();
      // A leading apostrophe keeps a spreadsheet from reading the cell as a formula.
      text += (own.isEmpty() || own.front().isLetter() ? "" : "'") + own + (column < range.rightColumn() ? '\t' : '\n');
    }
  }
  QApplication::clipboard()->setText(text);
}

void CueGrid::paste_block() {
  QString text = QApplication::clipboard()->text().remove('\r');
  if (text.endsWith('\n')) text.chop(1);
  QList<QStringList> block;
  for (const QString& line : text.split('\n'))
    block.append(line.split('\t').replaceInStrings(QRegularExpression("^'"), ""));
  const QTableWidgetSelectionRange range = selectedRanges().constFirst();
  put_block("Paste cues", range.topRow(), range.leftColumn(), block);
}

void CueGrid::clear_selected() {
  const QTableWidgetSelectionRange range = selectedRanges().constFirst();
  put_block("Clear cues", range.topRow(), range.leftColumn(),
            QList<QStringList>(range.rowCount(), QStringList(range.columnCount(), "")));
}

bool CueGrid::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride || !is_grid_key(*static_cast<QKeyEvent*>(event)))
    return QTableWidget::event(event);
  event->accept();
  return true;
}

void CueGrid::keyPressEvent(QKeyEvent* event) {
  const bool has_selection = !selectedRanges().empty();
  if (has_selection && event->matches(QKeySequence::Copy)) {
    copy_block();
  } else if (has_selection && event->matches(QKeySequence::Paste)) {
    paste_block();
  } else if (has_selection && event->matches(QKeySequence::Delete)) {
    clear_selected();
  } else {
    QTableWidget::keyPressEvent(event);
  }
}

}  // namespace earshot
