#include "widgets/panels/qa/probe_list_model.h"

#include "widgets/qt_text.h"

namespace earshot {

void ProbeListModel::set_rows(std::vector<ProbeRow> rows) {
  rows_ = std::move(rows);
  arrange();
}

void ProbeListModel::set_filter(ProbeFilter filter) {
  filter_ = std::move(filter);
  arrange();
}

void ProbeListModel::set_heights(std::function<bool(float)> is_listed) {
  is_height_listed_ = std::move(is_listed);
  arrange();
}

void ProbeListModel::sort(int column, Qt::SortOrder order) {
  sorted_by_ = static_cast<ProbeColumn>(std::max(column, 0));
  is_rising_ = order == Qt::AscendingOrder;
  arrange();
}

void ProbeListModel::arrange() {
  beginResetModel();
  order_.clear();
  for (uint32_t probe = 0; probe < rows_.size(); ++probe) {
    if (filter_.accepts(rows_[probe]) && is_height_listed_(rows_[probe][ProbeColumn::y].value_or(0)))
      order_.push_back(probe);
  }
  // Rows without a value in this column go last, in both sort directions.
  std::ranges::stable_sort(order_, {}, [&](uint32_t probe) {
    const std::optional<float>& value = rows_[probe][sorted_by_];
    return value ? *value * (is_rising_ ? 1.0F : -1.0F) : infinity;
  });
  endResetModel();
}

QModelIndex ProbeListModel::index_of(uint32_t probe) const {
  return index(static_cast<int>(std::ranges::find(order_, probe) - order_.begin()), 0);
}

int ProbeListModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int ProbeListModel::columnCount(const QModelIndex& /*parent*/) const {
  return static_cast<int>(probe_column_names.names.size());
}

QVariant ProbeListModel::data(const QModelIndex& index, int role) const {
  const auto column = static_cast<ProbeColumn>(index.column());
  if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
  return role == Qt::DisplayRole ? to_qt(rows_.at(probe_in(index.row())).text(column)) : QVariant();
}

QVariant ProbeListModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
  static constexpr std::array<std::array<const char*, 2>, probe_column_names.names.size()> headers{
      {{"Probe", "The probe's number"},
       {"X", "The probe's X position, in metres"},
       {"Y", "The probe's Y position (height), in metres"},
       {"Z", "The probe's Z position, in metres"},
       {"State", "Current, not baked, stale (out of date), or walled in (enclosed too tightly for the solver's grid)"},
       {"Quality", "The quality at which the probe was simulated"},
       {"Spacing", "The distance to the nearest other probe in line of sight, in metres"},
       {"Outdoor", "Outdoorness: the share of the probe's sound that escapes to the sky"},
       {"Decay", "The late decay time of a sound just below the probe, in seconds"},
       {"Bytes", "The size of the probe's data in the bake file"},
       {"Time", "The probe's simulation time in seconds, if the probe was simulated on this machine"}}};
  if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
  return headers.at(section).at(role == Qt::DisplayRole ? 0 : 1);
}

}  // namespace earshot
