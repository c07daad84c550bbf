#include "widgets/panels/common/outliner.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include <QTabBar>
#include "widgets/controls/controls.h"
#include "widgets/panels/inspector/level_rows.h"

namespace earshot {
namespace {

QString remark_on(const Listener& listener, const Outliner::Models& models) {
  QStringList remarks;
  if (&listener == models.poses.listener()) remarks.append("active");
  if (listener.path) remarks.append("on a path");
  return remarks.join(", ");
}

QString remark_on(const Source& source, const Outliner::Models& models) {
  const SoundBank& sounds = models.sounds.bank();
  const bool is_silent =
      std::ranges::all_of(cue_of(models.document.shown(), source).layers, [&](const CueLayer& layer) {
        return std::ranges::all_of(layer.files,
                                   [&](const auto& file) { return sounds.contains(file) && !sounds.at(file); });
      });
  if (is_silent) return "no sound";
  if (source.follow) return "follows listener";
  return source.path ? "on a path" : "";
}

QString remark_on(const Door& door) {
  return door.state.empty() && door.open == 0 ? "closed" : to_qt(door.state);
}

QString remark_on_cue(const std::string& cue) {
  return cue.empty() ? "no cue" : "";
}

}  // namespace

Outliner::Outliner(const Models& models, const QList<QAction*>& room_actions)
    : models_(models),
      search_(new QLineEdit),
      list_(make_table("outliner", {"Name", "Remark"})),
      hint_(make_label("", "hint")) {
  search_->setPlaceholderText("Search");
  search_->setClearButtonEnabled(true);
  search_->setObjectName("search");
  list_->setHeaderHidden(true);
  list_->setUniformRowHeights(true);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setToolTip("Double-click a listener to make it the active listener");
  auto* rooms = new RoomTree(models.rooms, models.visits, room_actions);
  rooms->hide();
  auto* tabs = new QTabBar;
  tabs->setObjectName("outliner tabs");
  tabs->setDrawBase(false);
  tabs->setUsesScrollButtons(false);
  tabs->addTab("Objects");
  tabs->addTab("Rooms");
  lay_out_column(this, {make_row({tabs, search_}), list_, rooms, hint_}, 1);
  qobject_cast<QBoxLayout*>(layout())->setStretchFactor(rooms, 1);
  connect(tabs, &QTabBar::currentChanged, this, [this, rooms](int tab) {
    list_->setVisible(tab == 0);
    rooms->setVisible(tab == 1);
    if (tab == 0) models_.rooms.choose_rooms({});
    filter();
  });
  connect(search_, &QLineEdit::textChanged, rooms, &RoomTree::filter);

  connect(search_, &QLineEdit::textChanged, this, &Outliner::filter);
  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
    Selection selection;
    for (QTreeWidgetItem* item : list_->selectedItems()) {
      selection.push_back(rows_.at(list_->indexOfTopLevelItem(item)).what);
    }
    models_.document.select(selection);
  });
  connect(list_, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
    if (const Row row = rows_.at(index.row()); row.kind == "listener") models_.poses.set_listener(row.what.id);
  });
  connect(&models.document, &Document::changed, this, &Outliner::refresh);
  connect(&models.sounds, &SoundBankModel::changed, this, &Outliner::refresh);
  connect(&models.poses, &PoseModel::listener_chosen, this, &Outliner::refresh);
  connect(&models.level, &LevelModel::changed, this, &Outliner::refresh);
  connect(&models.document, &Document::selection_changed, this, &Outliner::show_selection);
}

std::vector<Outliner::Row> Outliner::rows() const {
  const Project& project = models_.document.shown();
  std::vector<Row> rows;
  rows.reserve(rows_.size());
  const auto add = [&](const ObjectId& id, const QString& name, const char* kind, const QString& remark) {
    const Selected whole{id};
    rows.push_back({whole, name, kind, remark});
  };
  const auto use_remark = [](MeshUse use) { return mesh_use_labels().at(static_cast<int>(use)).toLower(); };
  const QString level_remark = models_.level.problem().empty() ? "" : "not loaded";
  for (const MeshReference& mesh : project.meshes) {
    const QString remark = mesh.use == MeshUse::solid ? level_remark : use_remark(mesh.use);
    add(mesh.id, path_to_qt(mesh.file.filename()), "mesh", remark);
  }
  for (const PartRule& rule : project.part_rules) {
    add(rule.id, to_qt(rule.title()), "rule", rule.use ? use_remark(*rule.use) : "material");
  }
  for (const Listener& listener : project.listeners) {
    add(listener.id, to_qt(listener.name), "listener", remark_on(listener, models_));
  }
  for (const Source& source : project.sources) add(source.id, to_qt(source.name), "source", remark_on(source, models_));
  for (const Volume& volume : project.volumes) add(volume.id, to_qt(volume.name), "override", to_qt(volume.state));
  for (const Door& door : project.doors) {
    add(door.id, to_qt(door.name), "door", remark_on(door));
  }
  for (const Prop& prop : project.soundscape.props) add(prop.id, to_qt(prop.name), "prop", to_qt(prop.material));
  for (const Crowd& crowd : project.soundscape.crowds) add(crowd.id, to_qt(crowd.name), "crowd", "");
  for (const Scatter& scatter : project.soundscape.scatters)
    add(scatter.id, to_qt(scatter.name), "scatter", remark_on_cue(scatter.cue));
  for (const Bed& bed : project.soundscape.beds) add(bed.id, to_qt(bed.name), "bed", remark_on_cue(bed.cue));
  for (const BakeVolume& volume : project.bake.volumes) {
    add(volume.id, to_qt(volume.name), "volume", to_qt(bake_volume_kind_names.of(volume.kind)));
  }
  for (size_t probe = 0; probe < project.bake.pinned_probes.size(); ++probe) {
    add(pinned_probe(probe).id, QString("pinned probe %1").arg(probe + 1), "pin", "");
    rows.back().what.point = probe;
  }
  return rows;
}

void Outliner::refresh() {
  std::vector<Row> rows = this->rows();
  if (rows == rows_) return;
  const QSignalBlocker quiet(list_);
  rows_ = std::move(rows);
  set_row_count(*list_, rows_.size());
  std::map<std::string, QIcon> icons;
  for (int index = 0; index < std::ssize(rows_); ++index) {
    QTreeWidgetItem* item = list_->topLevelItem(index);
    const Row& row = rows_[index];
    if (!icons.contains(row.kind)) icons[row.kind] = icon(row.kind.c_str());
    item->setIcon(0, icons[row.kind]);
    item->setText(0, row.name.isEmpty() ? "(no name)" : row.name);
    item->setText(1, row.remark);
    item->setForeground(1, palette().placeholderText());
  }
  show_selection();
  filter();
}

void Outliner::show_selection() {
  const QSignalBlocker quiet(list_);
  const SelectionIndex& chosen = models_.document.chosen();
  const auto is_chosen = [&](const Selected& what) {
    return what.point ? chosen.has(what) : chosen.has_any_of(what.id);
  };
  // Consecutive rows are selected as one range, because Qt scans the whole selection for each range that is added.
  QItemSelection runs;
  for (int first = 0; first < std::ssize(rows_); ++first) {
    int end = first;
    while (end < std::ssize(rows_) && is_chosen(rows_[end].what)) ++end;
    if (end > first) runs.select(list_->model()->index(first, 0), list_->model()->index(end - 1, 1));
    first = end;
  }
  list_->selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void Outliner::filter() {
  bool has_match = false;
  for (int index = 0; index < std::ssize(rows_); ++index) {
    const bool matches = rows_[index].name.contains(search_->text(), Qt::CaseInsensitive);
    list_->topLevelItem(index)->setHidden(!matches);
    has_match |= matches;
  }
  hint_->setText(has_match ? "Drop a sound file into the viewport to make a source."
                           : "No object's name matches the search.");
  hint_->setVisible(!list_->isHidden() && (!has_match || models_.document.shown().sources.empty()));
}

}  // namespace earshot
