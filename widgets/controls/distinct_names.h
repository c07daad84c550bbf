#pragma once

#include <QStyledItemDelegate>
#include <QTreeWidgetItem>
#include <span>

namespace earshot {

/// Shortens a name that does not fit so that it keeps the part in which it differs from the other names, as in
/// "…floor_02.dae".
class DistinctNameDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  /// Compares the names in the items' first column. Call it whenever one has changed.
  static void prepare(std::span<QTreeWidgetItem* const> items);

  /// `shared` is the length of the longest start that the name has in common with another.
  static QString shortened(const QString& name, qsizetype shared, const QFontMetrics& metrics, int width_px);

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

}  // namespace earshot
