#include "widgets/panels/outliner.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include "widgets/panels/parts.h"

namespace earshot {

Outliner::Outliner(Session& session)
    : session_(session), search_(new QLineEdit), list_(new QTreeWidget), hint_(make_label("", "hint")) {
  search_->setPlaceholderText("Search");
  search_->setClearButtonEnabled(true);
  list_->setObjectName("outliner");
  search_->setObjectName("search");
  list_->setColumnCount(2);
  list_->setHeaderHidden(true);
  list_->setRootIsDecorated(false);
  list_->setUniformRowHeights(true);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->header()->setStretchLastSection(false);
  list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
  list_->setToolTip("Double-click a listener to hear with it");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  for (QWidget* widget : std::initializer_list<QWidget*>{search_, list_, hint_}) layout->addWidget(widget);

  connect(search_, &QLineEdit::textChanged, this, &Outliner::filter);
  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
    Selection selection;
    for (QTreeWidgetItem* item : list_->selectedItems()) {
      selection.push_back({rows_.at(list_->indexOfTopLevelItem(item)).id});
    }
    session_.document.select(selection);
  });
  connect(list_, &QTreeWidget::doubleClicked, this, [this](const QModelIndex& index) {
    if (const Row row = rows_.at(index.row()); row.kind == "listener") session_.transport.set_listener(row.id);
  });
  connect(&session.transport, &Transport::heard_changed, this, &Outliner::refresh);
  connect(&session.level, &LevelModel::changed, this, &Outliner::refresh);
  connect(&session.document, &Document::selection_changed, this, &Outliner::show_selection);
}

std::vector<Outliner::Row> Outliner::rows() const {
  const Project& project = session_.document.project();
  std::vector<Row> rows;
  rows.reserve(rows_.size());
  const QString level_remark = session_.level.problem().empty() ? "" : "not loaded";
  for (const MeshReference& mesh : project.meshes) {
    rows.push_back({mesh.id, path_to_qt(mesh.file.filename()), "mesh", level_remark});
  }
  for (const Listener& listener : project.listeners) {
    QStringList remarks;
    if (&listener == session_.transport.listener()) remarks.append("active");
    if (listener.path) remarks.append("on a path");
    rows.push_back({listener.id, to_qt(listener.name), "listener", remarks.join(", ")});
  }
  const SoundBank& sounds = session_.sounds.bank();
  for (const Source& source : project.sources) {
    const bool is_silent = source.sound.empty() || (sounds.contains(source.sound) && !sounds.at(source.sound));
    QString remark = source.path ? "on a path" : "";
    if (source.follow) remark = "follows";
    rows.push_back({source.id, to_qt(source.name), "source", is_silent ? "no sound" : remark});
  }
  return rows;
}

void Outliner::refresh() {
  std::vector<Row> rows = this->rows();
  if (rows == rows_) return;
  const QSignalBlocker quiet(list_);
  rows_ = std::move(rows);
  // Items are reused, so that the list keeps its place and a double-click its item.
  while (list_->topLevelItemCount() > std::ssize(rows_)) delete list_->topLevelItem(list_->topLevelItemCount() - 1);
  std::map<std::string, QIcon> icons;
  for (int index = 0; index < std::ssize(rows_); ++index) {
    QTreeWidgetItem* item =
        index < list_->topLevelItemCount() ? list_->topLevelItem(index) : new QTreeWidgetItem(list_);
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
  for (int index = 0; index < std::ssize(rows_); ++index) {
    list_->topLevelItem(index)->setSelected(
        std::ranges::count(session_.document.selection(), rows_[index].id, &Selected::id) > 0);
  }
}

void Outliner::filter() {
  bool has_match = false;
  for (int index = 0; index < std::ssize(rows_); ++index) {
    const bool matches = rows_[index].name.contains(search_->text(), Qt::CaseInsensitive);
    list_->topLevelItem(index)->setHidden(!matches);
    has_match |= matches;
  }
  hint_->setText(has_match ? "Drop a sound file into the viewport to make a source." : "No name has those letters.");
  hint_->setVisible(!has_match || session_.document.project().sources.empty());
}

}  // namespace earshot
