#include "widgets/panels/rooms/openings_panel.h"

#include <numeric>

#include "core/rooms/opening_shares.h"
#include "widgets/controls/controls.h"

namespace earshot {

OpeningsPanel::OpeningsPanel(const Models& models, const QList<QAction*>& actions)
    : models_(models),
      table_(make_table("openings", {"Opening", "Kind", "Size", "Door", "Share of the sound"})),
      subject_(make_label("", "hint")) {
  table_->setUniformRowHeights(true);
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  table_->setToolTip("Double-click an opening to frame it");
  table_->headerItem()->setToolTip(
      4, "The share of the selected source's airborne sound that would be lost if the opening were sealed");
  subject_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  std::vector<QWidget*> row{subject_};
  for (QAction* action : actions) row.push_back(make_action_button(action));
  lay_out_column(this, {make_row(row), table_}, 1);

  connect(table_, &QTreeWidget::itemSelectionChanged, this, [this] {
    std::vector<size_t> chosen;
    for (QTreeWidgetItem* item : table_->selectedItems())
      chosen.push_back(order_.at(table_->indexOfTopLevelItem(item)));
    models_.rooms.choose_openings(chosen);
  });
  connect(table_, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
    const Doorway& frame = models_.rooms.map()->openings[order_.at(index.row())].frame;
    models_.visits.look_at(Box::around(frame.center, 3 + frame.size.x / 2), frame.center.y);
  });
  connect(&models.rooms, &RoomModel::changed, this, &OpeningsPanel::refresh);
  connect(&models.view, &ViewModel::floor_changed, this, &OpeningsPanel::refresh);
  for (const auto signal : {&Document::changed, &Document::selection_changed}) {
    connect(&models.document, signal, this, [this] {
      if (isVisible()) refresh();
    });
  }
  refresh();
}

QString OpeningsPanel::describe_shares() const {
  if (!models_.rooms.map()) return "Finding the rooms…";
  const std::optional<size_t> source = models_.poses.focused_source();
  if (!source) return "Add a source to see which openings carry its sound.";
  const std::vector<float>& shares = models_.rooms.shares();
  const bool passes_none = !shares.empty() && std::ranges::max(shares) < 0.005F;
  return QString(passes_none ? "The sound of \"%1\" passes through no door or window."
                             : "The shares are of the sound of \"%1\".")
      .arg(to_qt(models_.document.shown().sources[*source].name));
}

void OpeningsPanel::refresh() {
  const std::shared_ptr<const RoomMap>& map = models_.rooms.map();
  const std::vector<float>& shares = models_.rooms.shares();
  const auto percent_of = [&](size_t number) { return shares.empty() ? 0 : std::lround(100 * shares[number]); };
  order_.resize(map ? map->openings.size() : 0);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, std::greater(), percent_of);
  const std::vector<Door>& doors = models_.document.shown().doors;
  const QSignalBlocker quiet(table_);
  set_row_count(*table_, order_.size());
  for (int row = 0; row < std::ssize(order_); ++row) {
    const size_t number = order_[row];
    const Opening& opening = map->openings[number];
    const std::optional<size_t> door = door_in(opening, doors);
    QTreeWidgetItem& item = *table_->topLevelItem(row);
    item.setText(0, to_qt(map->name_of(opening)));
    item.setText(1, opening.is_horizontal ? "hole" : to_qt(opening_kind_names.of(opening.kind)));
    item.setText(2, QString("%1 × %2 m").arg(opening.frame.size.x, 0, 'f', 2).arg(opening.frame.size.y, 0, 'f', 2));
    item.setText(3, door ? to_qt(doors[*door].name) : "");
    item.setText(4, percent_of(number) > 0 ? QString("%1%").arg(percent_of(number)) : "");
    const auto is_listed = [&](uint32_t room) {
      return room != open_air && models_.view.lists_floor(map->rooms[room].floor_y);
    };
    item.setHidden(percent_of(number) == 0 && std::ranges::none_of(opening.rooms, is_listed));
    item.setSelected(std::ranges::count(models_.rooms.chosen_openings(), number) > 0);
  }
  subject_->setText(describe_shares());
}

}  // namespace earshot
