#include "widgets/panels/qa/probes_panel.h"

#include <QAction>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

#include "core/checks/report/report_formats.h"
#include "widgets/controls/property_form.h"

namespace earshot {

ProbesPanel::ProbesPanel(const Models& models, QAction* show_coverage)
    : LazyPanel(std::chrono::milliseconds(200)),
      models_(models),
      filter_(new QLineEdit),
      count_(make_label("", "hint")),
      shows_map_(make_switch("Map", show_coverage->toolTip(), [show_coverage](bool) { show_coverage->trigger(); })),
      fill_(make_button(
          "Fill the Holes",
          "Add pinned probes wherever the floor is uncovered, as one undo step. Only the new probes need baking",
          [this] { models_.coverage.fill_holes(); })),
      table_(new QTreeView),
      storey_(make_choice({}, "The part of the level whose probe coverage is summarised",
                          [this](int) { this->show_coverage(); })),
      areas_(make_label()),
      worker_(models.messages.warner()) {
  filter_->setObjectName("probe filter");
  filter_->setPlaceholderText("Filter, such as: stale   decay > 2   y < 0");
  filter_->setClearButtonEnabled(true);
  count_->setWordWrap(false);
  fill_->setObjectName("fill holes");
  fill_->setEnabled(false);
  // A click disables this button. If the click also gave it focus, Qt would then move the keyboard focus to the filter
  // field.
  fill_->setFocusPolicy(Qt::TabFocus);
  areas_->setObjectName("coverage areas");
  areas_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  storey_->setMinimumContentsLength(13);
  table_->setObjectName("probe table");
  table_->setModel(&model_);
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->sortByColumn(0, Qt::AscendingOrder);
  table_->setSortingEnabled(true);
  table_->header()->setStretchLastSection(false);
  table_->header()->setDefaultAlignment(Qt::AlignCenter);
  table_->header()->setSectionResizeMode(QHeaderView::Stretch);
  lay_out_column(this, {make_row({storey_, areas_, shows_map_, fill_}), make_row({filter_, count_}), table_}, 2);

  connect(filter_, &QLineEdit::textChanged, this, &ProbesPanel::apply_filter);
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProbesPanel::go_to);
  connect(table_, &QTreeView::clicked, this, &ProbesPanel::go_to);
  connect(&model_, &QAbstractItemModel::modelReset, this, &ProbesPanel::keep_place);
  connect(show_coverage, &QAction::toggled, shows_map_, &QCheckBox::setChecked);
  connect(&models.view, &ViewModel::floor_changed, this, &ProbesPanel::follow_storey, Qt::QueuedConnection);
  refresh_on(models.coverage, &CoverageModel::changed);
  refresh_on(models.baker, &Baker::bake_changed);
}

void ProbesPanel::refresh() {
  show_coverage();
  const Bake* bake = models_.baker.shown();
  if (bake == nullptr) {
    worker_.cancel();
    listed_ = {};
    model_.set_rows({});
    return;
  }
  const std::pair wanted(bake->probes, models_.level.loaded());
  if (wanted == listed_) return;
  listed_ = wanted;
  worker_.submit([this, snapshot = *bake, level = wanted.second](const std::stop_token& stop) {
    return [this, layout = snapshot.layout, rows = probe_rows(snapshot, level ? &level->scene : nullptr, stop)] {
      const int scrolled_to = table_->verticalScrollBar()->value();
      positions_ = layout->positions();
      model_.set_rows(rows);
      table_->verticalScrollBar()->setValue(scrolled_to);
    };
  });
}

void ProbesPanel::show_coverage() {
  const auto map = models_.baker.other() ? nullptr : models_.coverage.map();
  QStringList titles{"Whole level"};
  for (const Storey& storey : map ? map->coverage.storeys : std::vector<Storey>())
    titles.append(QString("Storey at %1 m").arg(storey.floor_y));
  while (storey_->count() > titles.size()) storey_->removeItem(storey_->count() - 1);
  for (int item = 0; item < titles.size(); ++item) {
    if (item == storey_->count()) storey_->addItem({});
    storey_->setItemText(item, titles[item]);
    if (map)
      storey_->setItemData(
          item, to_qt(describe_areas(item > 0 ? map->coverage.storeys[item - 1].areas : map->coverage.areas)),
          Qt::ToolTipRole);
  }
  areas_->setText(map ? storey_->currentData(Qt::ToolTipRole).toString() : "");
  shows_map_->setEnabled(map != nullptr);
  fill_->setEnabled(map && models_.coverage.can_fill());
}

void ProbesPanel::follow_storey() {
  model_.set_heights([&view = models_.view](float y) { return view.lists_floor(y - head_height_m); });
  if (!isVisible()) return;
  const std::optional<float> floor_y = models_.view.options().floor_y;
  const auto map = models_.coverage.map();
  const bool has_storey = floor_y && map && !map->coverage.storeys.empty();
  storey_->setCurrentIndex(has_storey ? static_cast<int>(map->coverage.storey_at(*floor_y)) + 1 : 0);
  show_coverage();
}

void ProbesPanel::apply_filter() {
  try {
    model_.set_filter(ProbeFilter(filter_->text().toStdString()));
  } catch (const Error& problem) {
    count_->setText("Invalid filter");
    count_->setToolTip(as_tooltip(to_qt(as_sentence(problem.what()))));
  }
}

void ProbesPanel::keep_place() {
  count_->setText(QString("%1 of %2").arg(model_.rowCount({})).arg(model_.probe_count()));
  count_->setToolTip({});
  const QScopedValueRollback keeping(is_keeping_place_, true);
  if (chosen_)
    table_->setCurrentIndex(
        model_.index_of(static_cast<uint32_t>(std::ranges::find(positions_, *chosen_) - positions_.begin())));
}

void ProbesPanel::go_to(const QModelIndex& index) {
  if (is_keeping_place_ || !index.isValid()) return;
  const Vec3 position = positions_.at(model_.probe_in(index.row()));
  const Bake* bake = models_.baker.shown();
  const std::optional<uint32_t> probe = bake != nullptr ? bake->layout->find(position) : std::nullopt;
  if (!probe) return;
  chosen_ = position;
  models_.view.change_options([](ViewOptions& view) { view.coverage = false; });
  models_.view.cut_at(position.y);
  models_.heatmap.change([&](HeatmapSettings& settings) {
    settings.shown = true;
    if (!is_of_a_pair(settings.field)) settings.field = Field::loudness;
    settings.viewpoint = Viewpoint::Kind::probe;
    settings.probe = *probe;
    settings.position_m = position[axis_of(settings.slice)];
  });
  models_.view.look_down_at(Box::around(position, 6));
}

}  // namespace earshot
