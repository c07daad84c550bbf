#include "widgets/panels/level/materials_panel.h"

#include <fmt/format.h>

#include <QHeaderView>
#include <QVBoxLayout>

#include "core/project/library.h"
#include "widgets/controls/material_picker.h"
#include "widgets/panels/level/custom_materials_dialog.h"
#include "widgets/scene/scenery.h"

namespace earshot {
namespace {

enum Column : uint8_t {
  name_column,
  texture_column,
  acoustic_column,
  clue_column,
  confidence_column,
  area_column,
  absorption_column,
  scattering_column,
  loss_column
};
constexpr int number_role = Qt::UserRole;

/// A table row that sorts numeric columns by the number stored in the cell, instead of by the cell's text.
class MaterialItem : public QTreeWidgetItem {
 public:
  using QTreeWidgetItem::QTreeWidgetItem;

  bool operator<(const QTreeWidgetItem& other) const override {
    const int column = treeWidget()->sortColumn();
    if (column < confidence_column) return QTreeWidgetItem::operator<(other);
    return data(column, number_role).toDouble() < other.data(column, number_role).toDouble();
  }
};

void set_number(QTreeWidgetItem& item, int column, double number, const QString& text) {
  item.setData(column, number_role, number);
  item.setText(column, text);
  item.setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

/// Lists a value in all octaves, for a tooltip.
QString describe_octaves(const std::array<float, octaves_hz.size()>& values, std::string_view unit) {
  QStringList lines;
  for (size_t octave = 0; octave < values.size(); ++octave)
    lines.append(to_qt(fmt::format("{} Hz: {}{}", octaves_hz.at(octave), values.at(octave), unit)));
  return lines.join('\n');
}

void show_scattering_and_loss(const AcousticMaterial& material, int octave_hz, QTreeWidgetItem& item) {
  set_number(item, scattering_column, material.scattering, QString::number(material.scattering, 'f', 2));
  const float loss_db =
      material.loss_db ? material.loss_db->at(std::ranges::find(octaves_hz, octave_hz) - octaves_hz.begin()) : infinity;
  set_number(item, loss_column, loss_db, material.loss_db ? QString("%1 dB").arg(loss_db, 0, 'f', 0) : "opaque");
  item.setToolTip(loss_column,
                  material.loss_db ? describe_octaves(*material.loss_db, " dB") : "No sound passes through");
}

/// Gives a material one absorption for all octaves. Its scattering and loss are kept if the user gave them, or if the
/// project's engine uses them.
void set_absorption(Project& project, const Level& level, const std::string& name, float absorption) {
  const AcousticMaterial material = level.material_named(name, project);
  const bool has_more = material.loss_db || material.scattering != default_scattering;
  MaterialProperties properties{.scattering = material.scattering, .loss_db = material.loss_db};
  properties.absorption.fill(absorption);
  const bool keeps_more = has_more && (material.name == "custom" || project.bake.engine_in_use() == BakeEngine::hybrid);
  choose_material(project, name, keeps_more ? MaterialChoice(properties) : absorption);
}

/// Shows how the material looks in its mesh file, and what its guess came from.
void show_clues(const MaterialLook& look, const AcousticMaterial& material, QTreeWidgetItem& item) {
  const Vec3 color = look.color.value_or(Vec3(0));
  item.setData(name_column, Qt::DecorationRole,
               look.color ? QColor::fromRgbF(color.r, color.g, color.b) : QColor(Qt::transparent));
  for (const auto& [column, text] :
       {std::pair(texture_column, look.texture), {clue_column, material.describe_clue()}}) {
    item.setText(column, to_qt(text));
    item.setToolTip(column, text.empty() ? "" : "<p>" + to_qt(text).toHtmlEscaped() + "</p>");
  }
}

QString describe_confidence(const AcousticMaterial& material, Ownership ownership) {
  if (ownership != Ownership::own) return ownership == Ownership::shared ? "library" : "overridden";
  if (material.origin == MaterialOrigin::chosen) return "chosen";
  return material.origin == MaterialOrigin::guessed ? QString("guess, %1%").arg(std::lround(100 * material.confidence))
                                                    : "no guess";
}

}  // namespace

MaterialsPanel::MaterialsPanel(const Models& models)
    : models_(models),
      table_(make_table("materials",
                        {"Level material", "Texture", "Acoustic material", "Guessed from", "Confidence", "Area",
                         "Absorption", "Scattering", "Loss"},
                        clue_column)),
      absorption_(new NumberField(
          {"", 0, 1, 2, 0.002, 0.1},
          "An absorption coefficient for the selected materials, from 0 (reflective) to 1 (fully absorbent)")),
      hint_(make_label("", "hint")) {
  Document& document = models.document;
  table_->setUniformRowHeights(true);
  table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  table_->setSortingEnabled(true);
  table_->sortByColumn(area_column, Qt::DescendingOrder);
  table_->header()->setSectionResizeMode(name_column, QHeaderView::Interactive);
  table_->header()->setSectionResizeMode(texture_column, QHeaderView::Stretch);

  library_ = new MaterialPicker(document, "Guess", "The acoustic material for the selected level materials",
                                [this, &document](const auto& choice) {
                                  document.edit("Set material", [&](Project& project) { assign(project, choice); });
                                });
  library_->setObjectName("library");
  library_->setMinimumContentsLength(18);
  absorption_->edit_with(document, "Set absorption", [this](Project& project, float value) {
    const auto& loaded = models_.level.loaded();
    if (!loaded) return;
    for (const std::string& name : models_.view.options().highlighted_materials)
      set_absorption(project, *loaded->scene.level, name, value);
  });
  QStringList octaves;
  for (const int octave_hz : octaves_hz) octaves.append(QString("at %1 Hz").arg(octave_hz));
  octave_ = make_choice(
      octaves, "The octave that the table shows, and whose absorption the wave engine uses", [&document](int index) {
        document.edit("Set octave", [&](Project& project) { project.bake.absorption_hz = octaves_hz.at(index); });
      });
  custom_ = make_button("Custom Materials…", "Add or edit your own acoustic materials", [this] {
    CustomMaterialsDialog(this, {models_.document, models_.level}).exec();
  });
  custom_->setObjectName("custom materials");
  QPushButton* exclude =
      make_button("Exclude", "Add a rule that lets sound pass through every face with these materials",
                  [this] { exclude_selected(); });
  exclude->setObjectName("exclude materials");
  setters_ = make_row({new QLabel("Set to"), library_, new QLabel("or absorption"), absorption_, exclude});
  auto* controls = new QHBoxLayout;
  controls->addWidget(setters_);
  controls->addWidget(hint_, 1);
  controls->addStretch();
  controls->addWidget(custom_);
  controls->addWidget(octave_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addLayout(controls);
  layout->addWidget(table_);

  connect(table_, &QTreeWidget::itemSelectionChanged, this, [this] {
    models_.view.change_options([&](ViewOptions& view) {
      view.highlighted_materials.clear();
      for (const QTreeWidgetItem* item : table_->selectedItems()) {
        view.highlighted_materials.insert(item->text(name_column).toStdString());
      }
    });
  });
  connect(&models.view, &ViewModel::options_changed, this, &MaterialsPanel::show_selection);
  connect(&models.level, &LevelModel::changed, this, &MaterialsPanel::refresh);
  connect(&document, &Document::replaced, this, &MaterialsPanel::refresh);
  refresh();
}

void MaterialsPanel::assign(Project& project, const std::optional<MaterialChoice>& choice) const {
  for (const std::string& name : models_.view.options().highlighted_materials) choose_material(project, name, choice);
}

void MaterialsPanel::exclude_selected() {
  models_.document.edit("Exclude materials", [&](Project& project) {
    const std::map<ObjectId, std::string> overrides = material_override_names(project);
    for (const std::string& name : models_.view.options().highlighted_materials) {
      const auto overriding = std::ranges::find(overrides, name, [](const auto& entry) { return entry.second; });
      if (overriding == overrides.end()) {
        project.part_rules.push_back({.use = MeshUse::left_out, .id = new_object_id(), .match_material = name});
      } else if (PartRule* rule = find_object(project.part_rules, overriding->first)) {
        rule->use = MeshUse::left_out;
      } else {
        find_object(project.meshes, overriding->first)->use = MeshUse::left_out;
      }
    }
  });
}

void MaterialsPanel::refresh() {
  const auto& loaded = models_.level.loaded();
  const std::vector<std::string> names = loaded ? loaded->scene.level->mesh.material_names : std::vector<std::string>();
  const int octave_hz = models_.document.project().bake.absorption_hz;
  {
    const QSignalBlocker quiet(table_);
    table_->setSortingEnabled(false);
    if (std::exchange(names_, names) != names) {
      table_->clear();
      for (const std::string& name : names) table_->addTopLevelItem(new MaterialItem(QStringList{to_qt(name)}));
    }
    for (int row = 0; row < table_->topLevelItemCount(); ++row) {
      QTreeWidgetItem& item = *table_->topLevelItem(row);
      const size_t index = std::ranges::lower_bound(names, item.text(name_column).toStdString()) - names.begin();
      const AcousticMaterial& material = loaded->materials.at(index);
      const double area_m2 = loaded->scene.level->material_areas_m2[index];
      const float absorption = material.absorption_at(octave_hz);
      const Color color = absorption_color(absorption);
      show_clues(loaded->scene.level->look_of(names[index]), material, item);
      item.setText(acoustic_column, readable_name(material.name));
      set_number(
          item, confidence_column, material.confidence,
          describe_confidence(material, ownership_of(models_.document.project(), &Tuning::materials, names[index])));
      item.setData(confidence_column, Qt::ForegroundRole,
                   material.confidence < 0.5F ? QVariant(QColor(255, 206, 110)) : QVariant());
      set_number(item, area_column, area_m2, QString("%1 m²").arg(area_m2, 0, 'f', 1));
      set_number(item, absorption_column, absorption, QString::number(absorption, 'f', 2));
      item.setData(absorption_column, Qt::DecorationRole, QColor(color.r, color.g, color.b));
      item.setToolTip(absorption_column, describe_octaves(material.absorption, ""));
      show_scattering_and_loss(material, octave_hz, item);
    }
    table_->setSortingEnabled(true);
    const auto has_texture = [&](const std::string& name) {
      return !loaded->scene.level->look_of(name).texture.empty();
    };
    table_->resizeColumnToContents(name_column);
    table_->setColumnWidth(name_column, std::min(table_->columnWidth(name_column), 14 * layout_line_px(*this)));
    table_->setColumnHidden(texture_column, std::ranges::none_of(names, has_texture));
  }
  octave_->setCurrentIndex(static_cast<int>(std::ranges::find(octaves_hz, octave_hz) - octaves_hz.begin()));
  octave_->setVisible(loaded != nullptr);
  custom_->setVisible(loaded != nullptr);
  hint_->setText(loaded ? "Select materials here, or click a surface in the viewport."
                        : "Open a project or a mesh to see its materials.");
  show_selection();
}

void MaterialsPanel::show_selection() {
  const std::set<std::string>& selected = models_.view.options().highlighted_materials;
  const QSignalBlocker quiet(table_);
  std::set<QString> acoustics;
  std::set<double> absorptions;
  for (int row = 0; row < table_->topLevelItemCount(); ++row) {
    QTreeWidgetItem& item = *table_->topLevelItem(row);
    const bool is_chosen = selected.contains(item.text(name_column).toStdString());
    if (is_chosen && !item.isSelected()) table_->scrollToItem(&item);
    item.setSelected(is_chosen);
    if (!item.isSelected()) continue;
    acoustics.insert(item.text(acoustic_column));
    absorptions.insert(item.data(absorption_column, number_role).toDouble());
  }
  library_->setCurrentIndex(acoustics.size() == 1 ? library_->findText(*acoustics.begin()) : -1);
  absorption_->show_value(absorptions.size() == 1 ? std::optional(*absorptions.begin()) : std::nullopt);
  setters_->setVisible(!acoustics.empty());
  hint_->setVisible(acoustics.empty());
}

}  // namespace earshot
