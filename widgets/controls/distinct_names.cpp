#include "widgets/controls/distinct_names.h"

#include <algorithm>

#include "widgets/qt_text.h"

namespace earshot {
namespace {

constexpr int shared_start_role = Qt::UserRole + 7;

}  // namespace

void DistinctNameDelegate::prepare(std::span<QTreeWidgetItem* const> items) {
  std::map<QString, qsizetype> shared;
  for (const QTreeWidgetItem* item : items) shared[item->text(0)] = 0;
  // Of all the names, its neighbours in sorted order have the longest start in common with a name.
  std::pair<const QString, qsizetype>* before = nullptr;
  for (auto& entry : shared) {
    if (before != nullptr) {
      entry.second = std::ranges::mismatch(entry.first, before->first).in1 - entry.first.begin();
      before->second = std::max(before->second, entry.second);
    }
    before = &entry;
  }
  for (QTreeWidgetItem* item : items) {
    item->setData(0, shared_start_role, shared[item->text(0)]);
    item->setToolTip(0, item->text(0).size() > 16 ? as_tooltip(item->text(0)) : QString());
  }
}

QString DistinctNameDelegate::shortened(const QString& name, qsizetype shared, const QFontMetrics& metrics,
                                        int width_px) {
  QString plain = metrics.elidedText(name, Qt::ElideRight, width_px);
  constexpr qsizetype telling_letters = 3;
  if (plain == name || plain.size() > shared + telling_letters) return plain;
  // The text starts as early as it can while it still shows the first letters that differ, and at a word if one starts
  // in time.
  const qsizetype needed_end = std::min(shared + 2 * telling_letters, name.size());
  const auto fits_from = [&](qsizetype start) {
    return metrics.horizontalAdvance("…" + name.mid(start, needed_end - start) + "…") <= width_px;
  };
  qsizetype start = shared;
  while (start > 1 && fits_from(start - 1)) --start;
  for (qsizetype word = start; word <= shared; ++word) {
    if (word == 0 || name[word - 1].isLetterOrNumber()) continue;
    start = word;
    break;
  }
  return metrics.elidedText("…" + name.mid(start), Qt::ElideRight, width_px);
}

void DistinctNameDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
  QStyledItemDelegate::initStyleOption(option, index);
  const int width_px = option->rect.width() - option->decorationSize.width() - 14;
  if (width_px > 0)
    option->text = shortened(option->text, index.data(shared_start_role).toLongLong(), option->fontMetrics, width_px);
}

}  // namespace earshot
