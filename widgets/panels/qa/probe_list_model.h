#pragma once

#include <QAbstractTableModel>

#include "core/checks/compare/probe_table.h"

namespace earshot {

/// The probe table's model. It lists the probes that pass a filter, sorted by one column.
class ProbeListModel : public QAbstractTableModel {
 public:
  void set_rows(std::vector<ProbeRow> rows);
  void set_filter(ProbeFilter filter);
  /// Lists only the probes at the heights for which `is_listed` is true.
  void set_heights(std::function<bool(float)> is_listed);

  [[nodiscard]] size_t probe_count() const { return rows_.size(); }
  [[nodiscard]] uint32_t probe_in(int row) const { return order_.at(row); }
  /// Returns the index of the probe's row, or an invalid index if the probe is not listed.
  [[nodiscard]] QModelIndex index_of(uint32_t probe) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  void sort(int column, Qt::SortOrder order) override;

 private:
  void arrange();

  std::vector<ProbeRow> rows_;
  std::vector<uint32_t> order_;
  ProbeFilter filter_;
  std::function<bool(float)> is_height_listed_ = [](float /*y*/) { return true; };
  ProbeColumn sorted_by_ = ProbeColumn::probe;
  bool is_rising_ = true;
};

}  // namespace earshot
