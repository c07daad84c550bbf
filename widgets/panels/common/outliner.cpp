#include "widgets/panels/common/outliner.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTabBar>
#include "widgets/controls/controls.h"
#include "widgets/controls/distinct_names.h"
#include "widgets/panels/inspector/level_rows.h"

namespace earshot {
namespace {

/// A column in which a click adds an object to one of the view's sets, or removes it.
struct SwitchColumn {
  int column;
  std::set<ObjectId> ViewOptions::*set;
  std::array<const char*, 2> icons;  ///< The icons of an object that is not in the set, and of one that is.
  const char* tip;
};
constexpr std::array<SwitchColumn, 2> switch_columns{
    {{2, &ViewOptions::hidden, {"shown", "hidden"}, "Hide or show in the viewport. A hidden object still sounds"},
     {3, &ViewOptions::locked, {"unlocked", "locked"}, "Lock against picking, dragging and deleting, or unlock"}}};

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

Outliner::Outliner(const Models& models, const QList<QAction*>& object_actions, const QList<QAction*>& room_actions)
    : models_(models),
      search_(new QLineEdit),
      list_(make_table("outliner", {"Name", "Remark", "Hide", "Lock"})),
      hint_(make_label("", "hint")) {
  search_->setPlaceholderText("Search");
  search_->setClearButtonEnabled(true);
  search_->setObjectName("search");
  list_->setHeaderHidden(true);
  list_->setUniformRowHeights(true);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setToolTip("Double-click a listener to make it the active listener");
  list_->setIndentation(12);
  list_->setItemDelegateForColumn(0, new DistinctNameDelegate(list_));
  list_->header()->setMinimumSectionSize(0);
  for (const SwitchColumn& one : switch_columns) {
    list_->header()->setSectionResizeMode(one.column, QHeaderView::Fixed);
    list_->header()->resizeSection(one.column, 22);
  }
  list_->setContextMenuPolicy(Qt::ActionsContextMenu);
  list_->addActions(object_actions);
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
  connect(list_, &QTreeWidget::itemSelectionChanged, this, &Outliner::select);
  connect(list_, &QTreeWidget::itemClicked, this, &Outliner::switch_at);
  connect(list_, &QTreeWidget::itemDoubleClicked, this, [this](const QTreeWidgetItem* item) {
    const size_t row = std::ranges::find(items_, item) - items_.begin();
    if (row < rows_.size() && rows_[row].kind == "listener") models_.poses.set_listener(ObjectId(rows_[row].what.id));
  });
  connect(list_, &QTreeWidget::itemCollapsed, this,
          [this](const QTreeWidgetItem* item) { closed_folders_.insert(item->text(0)); });
  connect(list_, &QTreeWidget::itemExpanded, this,
          [this](const QTreeWidgetItem* item) { closed_folders_.erase(item->text(0)); });
  connect(&models.view, &ViewModel::options_changed, this, [this] {
    if (shown_switches_ != std::array{models_.view.options().hidden, models_.view.options().locked}) show_switches();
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
    const auto folder = project.folders.find(id);
    rows.push_back({whole, name, kind, remark, folder != project.folders.end() ? to_qt(folder->second) : ""});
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
  std::ranges::stable_sort(rows, {}, &Row::folder);
  return rows;
}

void Outliner::refresh() {
  std::vector<Row> rows = this->rows();
  if (rows == rows_) return;
  const QSignalBlocker quiet(list_);
  // The items are kept if they can be, so that the list keeps its scroll position and its current item.
  const bool has_same_shape = std::ranges::equal(rows, rows_, {}, &Row::folder, &Row::folder);
  rows_ = std::move(rows);
  if (!has_same_shape) make_items();
  std::map<std::string, QIcon> icons;
  for (size_t index = 0; index < rows_.size(); ++index) {
    QTreeWidgetItem* item = items_[index];
    const Row& row = rows_[index];
    if (!icons.contains(row.kind)) icons[row.kind] = icon(row.kind.c_str());
    item->setIcon(0, icons[row.kind]);
    item->setText(0, row.name.isEmpty() ? "(no name)" : row.name);
    item->setText(1, row.remark);
    // A mesh has no eye and no lock, so its long file name can use the whole row.
    if (const bool is_wide = row.kind == "mesh" && row.remark.isEmpty(); is_wide != item->isFirstColumnSpanned())
      item->setFirstColumnSpanned(is_wide);
    item->setForeground(1, palette().placeholderText());
  }
  DistinctNameDelegate::prepare(items_);
  show_switches();
  show_selection();
  filter();
}

void Outliner::make_items() {
  const int scrolled_to = list_->verticalScrollBar()->value();
  list_->clear();
  items_.clear();
  folders_.clear();
  QList<QTreeWidgetItem*> top;
  for (const Row& row : rows_) {
    items_.push_back(new QTreeWidgetItem);
    items_.back()->setData(0, Qt::UserRole, QVariant::fromValue(items_.size() - 1));
    if (row.folder.isEmpty()) {
      top.append(items_.back());
      continue;
    }
    QTreeWidgetItem*& folder = folders_[row.folder];
    if (folder == nullptr) folder = top.emplace_back(new QTreeWidgetItem({row.folder}));
    folder->addChild(items_.back());
  }
  list_->addTopLevelItems(top);
  list_->setRootIsDecorated(!folders_.empty());
  for (const auto& [name, folder] : folders_) {
    folder->setIcon(0, icon("folder"));
    folder->setExpanded(!closed_folders_.contains(name));
  }
  list_->doItemsLayout();
  list_->verticalScrollBar()->setValue(scrolled_to);
}

void Outliner::show_switches() {
  const ViewOptions& view = models_.view.options();
  const QSignalBlocker quiet(list_);
  shown_switches_ = {view.hidden, view.locked};
  for (const auto& [column, set, icon_names, tip] : switch_columns) {
    const std::array icons{icon(icon_names[0]), icon(icon_names[1])};
    std::set<QTreeWidgetItem*> folders_with_others;
    for (size_t row = 0; row < rows_.size(); ++row) {
      const bool has_switch = has_marker(models_.document.shown(), rows_[row].what.id);
      const bool is_in_set = (view.*set).contains(rows_[row].what.id);
      items_[row]->setIcon(column, has_switch ? icons.at(is_in_set ? 1 : 0) : QIcon());
      items_[row]->setToolTip(column, has_switch ? tip : "");
      if (has_switch && !is_in_set) folders_with_others.insert(items_[row]->parent());
    }
    for (const auto& [name, folder] : folders_)
      folder->setIcon(column, icons.at(folders_with_others.contains(folder) ? 0 : 1));
  }
}

void Outliner::switch_at(QTreeWidgetItem* item, int column) {
  const auto* clicked = std::ranges::find(switch_columns, column, &SwitchColumn::column);
  if (clicked == switch_columns.end()) return;
  std::set<ObjectId> ids;
  for (size_t row = 0; row < rows_.size(); ++row) {
    if ((items_[row] == item || items_[row]->parent() == item) &&
        has_marker(models_.document.shown(), rows_[row].what.id))
      ids.insert(rows_[row].what.id);
  }
  models_.view.toggle_in(clicked->set, ids);
}

void Outliner::select() {
  Selection selection;
  const auto add = [&](const QTreeWidgetItem* item) {
    selection.push_back(rows_.at(item->data(0, Qt::UserRole).toULongLong()).what);
  };
  for (const QTreeWidgetItem* item : list_->selectedItems()) {
    if (item->childCount() == 0 && (item->parent() == nullptr || !item->parent()->isSelected())) add(item);
    for (int child = 0; child < item->childCount(); ++child) add(item->child(child));
  }
  const QScopedValueRollback selecting(is_selecting_, true);
  models_.document.select(selection);
}

void Outliner::show_selection() {
  if (is_selecting_) return;
  const QSignalBlocker quiet(list_);
  const SelectionIndex& chosen = models_.document.chosen();
  const auto is_chosen = [&](const Selected& what) {
    return what.point ? chosen.has(what) : chosen.has_any_of(what.id);
  };
  // Consecutive rows are selected as one range, because Qt scans the whole selection for each range that is added.
  QItemSelection runs;
  for (size_t first = 0; first < rows_.size();) {
    size_t end = first;
    while (end < rows_.size() && is_chosen(rows_[end].what) && rows_[end].folder == rows_[first].folder) ++end;
    if (end > first)
      runs.select(list_->indexFromItem(items_[first]), list_->indexFromItem(items_[end - 1], list_->columnCount() - 1));
    first = std::max(end, first + 1);
  }
  list_->selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void Outliner::filter() {
  std::set<QTreeWidgetItem*> parents_of_matches;
  for (size_t row = 0; row < rows_.size(); ++row) {
    const bool matches = rows_[row].name.contains(search_->text(), Qt::CaseInsensitive) ||
                         rows_[row].folder.contains(search_->text(), Qt::CaseInsensitive);
    items_[row]->setHidden(!matches);
    if (matches) parents_of_matches.insert(items_[row]->parent());
  }
  for (const auto& [name, folder] : folders_) folder->setHidden(!parents_of_matches.contains(folder));
  const bool has_match = !parents_of_matches.empty();
  hint_->setText(has_match ? "Drop a sound file into the viewport to make a source."
                           : "No object's name matches the search.");
  hint_->setVisible(!list_->isHidden() && (!has_match || models_.document.shown().sources.empty()));
}

}  // namespace earshot
