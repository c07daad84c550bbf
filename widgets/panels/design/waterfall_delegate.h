#pragma once

#include <QStyledItemDelegate>

#include "core/audition/explain_bake.h"

namespace earshot {

/// Paints the effect of a step as one bar for each path, from the level before the step to the level after it. A step
/// that changes no level is painted as its text.
class WaterfallDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  /// Sets the rows, in the table's order. With no rows, every cell is painted as its text.
  void set_rows(std::span<const ExplainRow> rows);
  [[nodiscard]] bool has_bars(int row) const;

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

 private:
  struct Step {
    PathLevels before_db{};
    PathLevels after_db{};
  };

  std::vector<Step> steps_;
  std::vector<size_t> paths_;  ///< The paths that are heard at any step.
  float lowest_db_ = 0;
  float highest_db_ = 0;
};

}  // namespace earshot
