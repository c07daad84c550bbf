#include "widgets/panels/level/parts_panel.h"

#include <QHeaderView>
#include <QVBoxLayout>

#include "widgets/controls/material_picker.h"
#include "widgets/panels/inspector/level_rows.h"

namespace earshot {

namespace {

std::set<std::string> selected_names(const QTreeWidget& table) {
  std::set<std::string> names;
  for (const QTreeWidgetItem* item : table.selectedItems()) names.insert(item->text(0).toStdString());
  return names;
}

}  // namespace

PartsPanel::PartsPanel(const Models& models)
    : models_(models), search_(new QLineEdit), table_(new QTreeWidget), subject_(make_label("", "hint")) {
  search_->setObjectName("part pattern");
  search_->setPlaceholderText("Name, or a pattern such as UCX_*");
  search_->setClearButtonEnabled(true);
  table_->setObjectName("parts");
  table_->setHeaderLabels({"Part", "Triangles", "Use", "In its file"});
  table_->setRootIsDecorated(false);
  table_->setUniformRowHeights(true);
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  table_->setSortingEnabled(true);
  table_->sortByColumn(0, Qt::AscendingOrder);
  table_->header()->setStretchLastSection(false);
  table_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
  table_->header()->resizeSection(2, 130);
  QComboBox* use = make_choice(mesh_use_labels(), mesh_use_tip, [this](int index) {
    change_rules("Set use", [&](PartRule& rule) { rule.use = static_cast<MeshUse>(index); });
  });
  use->setObjectName("part use");
  use->setPlaceholderText("Use…");
  auto* material = new MaterialPicker(
      models.document, "No override", "The acoustic material that replaces all materials of these parts",
      [this](const auto& choice) { change_rules("Set material", [&](PartRule& rule) { rule.material = choice; }); });
  material->setPlaceholderText("Material…");
  // These combo boxes act as commands, so they return to their placeholder text after each choice.
  for (QComboBox* setter : std::initializer_list<QComboBox*>{use, material}) {
    setter->setCurrentIndex(-1);
    setter->setMinimumContentsLength(11);
    connect(setter, &QComboBox::activated, setter, [setter] { setter->setCurrentIndex(-1); });
  }
  setters_ = make_row({use, material});
  subject_->setWordWrap(false);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addWidget(make_row({search_, subject_, setters_}));
  layout->addWidget(table_);

  connect(search_, &QLineEdit::textChanged, table_, &QTreeWidget::clearSelection);
  connect(search_, &QLineEdit::textChanged, this, &PartsPanel::filter);
  connect(table_, &QTreeWidget::itemSelectionChanged, this, [this] {
    models_.view.change_options([&](ViewOptions& view) { view.highlighted_parts = selected_names(*table_); });
    filter();
  });
  connect(&models.view, &ViewModel::options_changed, this, &PartsPanel::show_selection);
  connect(&models.level, &LevelModel::changed, this, &PartsPanel::refresh);
  connect(&models.document, &Document::replaced, this, &PartsPanel::refresh);
  filter();
}

std::string PartsPanel::pattern() const {
  const std::string text = search_->text().trimmed().toStdString();
  return text.empty() || text.find_first_of("*?") != std::string::npos ? text : '*' + text + '*';
}

void PartsPanel::refresh() {
  const auto& loaded = models_.level.loaded();
  const std::shared_ptr<const Level> level = loaded ? loaded->scene.level : nullptr;
  if (std::exchange(level_, level) == level) return;
  std::map<std::tuple<std::string, MeshUse, QString>, uint32_t> triangle_counts;
  if (level) {
    for (const auto& [mesh, part, use, first_triangle, end_triangle] : level->parts) {
      const QString shown = part.flags.is_hidden ? "Hidden" : "";
      if (!part.path.empty())
        triangle_counts[{part.path, use, part.flags.is_lower_detail ? "Lower detail" : shown}] += part.triangle_count;
    }
  }
  const QStringList labels = mesh_use_labels();
  QList<QTreeWidgetItem*> items;
  for (const auto& [part, count] : triangle_counts) {
    const auto& [path, use, flag] = part;
    auto* item = items.emplace_back(new QTreeWidgetItem({to_qt(path), "", labels.at(static_cast<int>(use)), flag}));
    item->setData(1, Qt::DisplayRole, count);
    if (use == MeshUse::left_out) item->setForeground(0, palette().placeholderText());
  }
  table_->clear();
  table_->addTopLevelItems(items);
  filter();
}

void PartsPanel::show_selection() {
  const std::set<std::string>& parts = models_.view.options().highlighted_parts;
  if (parts == selected_names(*table_)) return;
  const QSignalBlocker quiet(table_);
  table_->clearSelection();
  for (int row = 0; row < table_->topLevelItemCount() && !parts.empty(); ++row) {
    QTreeWidgetItem* item = table_->topLevelItem(row);
    if (!parts.contains(item->text(0).toStdString())) continue;
    item->setSelected(true);
    table_->scrollToItem(item);
  }
  filter();
}

void PartsPanel::filter() {
  const std::string wanted = pattern();
  int matches = 0;
  for (int row = 0; row < table_->topLevelItemCount(); ++row) {
    QTreeWidgetItem& item = *table_->topLevelItem(row);
    const bool is_match = wanted.empty() || MeshPart{item.text(0).toStdString()}.matches(wanted);
    if (item.isHidden() == is_match) item.setHidden(!is_match);
    matches += static_cast<int>(is_match);
  }
  const qsizetype selected = table_->selectedItems().size();
  setters_->setEnabled(selected > 0 || (!wanted.empty() && matches > 0));
  if (selected > 0) {
    subject_->setText(QString("Set %1 selected:").arg(selected));
  } else if (!wanted.empty()) {
    subject_->setText(QString("Set all %1 that match:").arg(matches));
  } else {
    subject_->setText(matches > 0 ? "Select parts, or type a pattern." : "No mesh has named parts.");
  }
}

void PartsPanel::change_rules(const QString& step_name, const std::function<void(PartRule&)>& change) {
  std::vector<std::string> patterns;
  for (const QTreeWidgetItem* item : table_->selectedItems()) patterns.push_back(item->text(0).toStdString());
  if (patterns.empty()) patterns.push_back(pattern());
  models_.document.edit(step_name, [&](Project& project) {
    std::vector<PartRule>& rules = project.part_rules;
    for (const std::string& match : patterns) {
      // The changed rule moves to the end of the list, because later rules override earlier ones.
      const auto found = std::ranges::find(rules, match, &PartRule::title);
      PartRule rule = found != rules.end() ? *found : PartRule{.match = match, .id = new_object_id()};
      if (found != rules.end()) rules.erase(found);
      change(rule);
      if (rule.use || rule.material) rules.push_back(rule);
    }
  });
}

}  // namespace earshot
