#include "widgets/panels/design/waterfall_delegate.h"

#include <QPainter>

#include "widgets/panels/design/spectrum_plot.h"

namespace earshot {
namespace {

bool differs(float one_db, float other_db) {
  return std::abs(one_db - other_db) >= 0.05F;
}

}  // namespace

void WaterfallDelegate::set_rows(std::span<const ExplainRow> rows) {
  steps_.clear();
  paths_.clear();
  lowest_db_ = -30;
  highest_db_ = 0;
  std::optional<PathLevels> levels_db;
  for (const ExplainRow& row : rows) {
    Step& step = steps_.emplace_back();
    if (!row.levels_db) continue;
    step.after_db = *row.levels_db;
    for (size_t path = 0; path < step.after_db.size(); ++path) {
      const float level_db = step.after_db[path];
      // The waterfall starts from the sound at 1 m.
      const float start_db = level_db > silence_db ? 0 : silence_db;
      step.before_db[path] = levels_db ? (*levels_db)[path] : start_db;
      if (level_db <= silence_db) continue;
      lowest_db_ = std::min(lowest_db_, level_db - 3);
      highest_db_ = std::max(highest_db_, level_db);
      if (std::ranges::count(paths_, path) == 0) paths_.push_back(path);
    }
    levels_db = row.levels_db;
  }
  std::ranges::sort(paths_);
}

bool WaterfallDelegate::has_bars(int row) const {
  return row < std::ssize(steps_) &&
         !std::ranges::equal(steps_[row].before_db, steps_[row].after_db, std::not_fn(differs));
}

void WaterfallDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
  if (!has_bars(index.row())) {
    QStyledItemDelegate::paint(painter, option, index);
    return;
  }
  const Step& step = steps_[index.row()];
  const double number_px = option.fontMetrics.horizontalAdvance("-00.0") + 3;
  const auto count = static_cast<double>(paths_.size());
  const QRectF bars = QRectF(option.rect).adjusted(2, 2, -count * number_px - 2, -2);
  const auto x_of = [&](float level_db) {
    return bars.left() + bars.width() * (std::max(level_db, lowest_db_) - lowest_db_) / (highest_db_ - lowest_db_);
  };
  painter->save();
  painter->fillRect(bars, QColor(255, 255, 255, 12));
  for (size_t place = 0; place < paths_.size(); ++place) {
    const float before_db = step.before_db[paths_[place]];
    const float after_db = step.after_db[paths_[place]];
    if (std::max(before_db, after_db) <= silence_db) continue;
    const QColor color = path_colors.at(paths_[place]);
    const double top = bars.top() + static_cast<double>(place) * bars.height() / count;
    const double height_px = bars.height() / count - 1;
    // The bar is faint, and a bright mark shows the end at which the level now stands.
    painter->fillRect(QRectF(x_of(before_db), top, x_of(after_db) - x_of(before_db), height_px).normalized(),
                      color.darker(190));
    painter->fillRect(QRectF(x_of(after_db) - 1, top, 2, height_px), color);
    if (!differs(before_db, after_db)) continue;
    QString number = QString::asprintf("%+.1f", after_db - before_db);
    if (std::min(before_db, after_db) <= silence_db) number = after_db > silence_db ? "on" : "off";
    painter->setPen(color);
    painter->drawText(QRectF(bars.right() + static_cast<double>(place) * number_px, option.rect.top(), number_px,
                             option.rect.height()),
                      Qt::AlignRight | Qt::AlignVCenter, number);
  }
  painter->restore();
}

}  // namespace earshot
