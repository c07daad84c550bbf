#include "widgets/window/import_dialog.h"

#include <fmt/format.h>

#include <QDialogButtonBox>
#include <utility>

#include "core/workflow/new_project.h"

namespace earshot {
namespace {

/// The unit list has "As the file says" before these units, and "Other" after them.
constexpr std::array<std::pair<const char*, float>, 5> common_units{
    {{"Metres", 1}, {"Centimetres", 0.01F}, {"Millimetres", 0.001F}, {"Inches", 0.0254F}, {"Feet", 0.3048F}}};

/// Keeps only the largest triangles, which are the walls and floors that give a level its outline.
std::vector<Triangle> outline_of(std::vector<Triangle> triangles) {
  constexpr size_t most_triangles = 6000;
  if (triangles.size() <= most_triangles) return triangles;
  std::ranges::nth_element(triangles, triangles.begin() + most_triangles, std::greater(),
                           [](const Triangle& triangle) { return glm::length(area_vector(triangle)); });
  triangles.resize(most_triangles);
  return triangles;
}

}  // namespace

ImportDialog::ImportDialog(QWidget* parent, std::vector<std::filesystem::path> files, bool only_if_in_doubt)
    : QDialog(parent),
      files_(std::move(files)),
      only_if_in_doubt_(only_if_in_doubt),
      preview_(new SizePreview),
      unit_m_(new NumberField({"m per unit", 0.0001, max_unit_m, 4, 0.001, 1}, "How long one of the file's units is")),
      up_(make_choice({"As the file says", "Y", "Z"}, "Which of the file's axes points up",
                      [this](int) { measure(); })),
      size_(make_label("Reading…", "heading")),
      warning_(make_label("", "warning")),
      worker_([this](const std::string& problem) { show_problem(problem); }) {
  setWindowTitle("Import " + path_to_qt(files_.front().filename()) + (files_.size() > 1 ? " and others" : ""));
  QStringList units{"As the file says"};
  for (const auto& [name, unit_m] : common_units) units.append(name);
  units.append("Other");
  unit_ = make_choice(units, "What the file's numbers mean", [this](int index) {
    if (index > 0 && index <= std::ssize(common_units)) unit_m_->show_value(common_units.at(index - 1).second);
    measure();
  });
  unit_->setObjectName("unit");
  size_->setObjectName("size");
  size_->setTextFormat(Qt::PlainText);
  warning_->setObjectName("warning");
  warning_->setMinimumHeight(2 * fontMetrics().height());
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  import_ = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
  import_->setDefault(true);
  import_->setEnabled(false);
  QFormLayout* form = make_form(this);
  form->setContentsMargins(12, 12, 12, 12);
  form->setVerticalSpacing(8);
  form->addRow(preview_);
  form->addRow(size_);
  form->addRow("Unit", make_row({unit_, unit_m_}));
  form->addRow("Up axis", up_);
  form->addRow(warning_);
  form->addRow(buttons);
  unit_m_->setMinimumWidth(180);

  connect(unit_m_, &NumberField::edited, this, [this] {
    unit_->setCurrentIndex(unit_->count() - 1);
    measure();
  });
  connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::make_project);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  worker_.submit([this, project = chosen_project()](const std::stop_token& stop) {
    const auto meshes = std::make_shared<const MeshFiles>(import_mesh_files(project, stop));
    return [this, meshes] { take_meshes(meshes); };
  });
}

Project ImportDialog::chosen_project() const {
  Project project = blank_project();
  add_starting_categories(project);
  project.part_rules = rules_;
  for (const std::filesystem::path& file : files_) {
    MeshReference& reference = project.meshes.emplace_back(MeshReference{file});
    if (unit_->currentIndex() > 0) reference.unit_m = static_cast<float>(unit_m_->value());
    if (up_->currentIndex() > 0) reference.up = static_cast<UpAxis>(up_->currentIndex() - 1);
  }
  return project;
}

void ImportDialog::take_meshes(std::shared_ptr<const MeshFiles> meshes) {
  meshes_ = std::move(meshes);
  rules_ = suggested_part_rules(*meshes_);
  up_->setItemText(0, std::abs(meshes_->at(files_.front()).declared_axes[2].y) > 0.5F ? "As the file says: Z"
                                                                                      : "As the file says: Y");
  measure();
}

void ImportDialog::measure() {
  if (!meshes_) return;
  if (unit_->currentIndex() == 0) unit_m_->show_value(meshes_->at(files_.front()).declared_unit_m);
  worker_.submit([this, meshes = meshes_, project = chosen_project()](const auto&) {
    PlacedMeshes placed = place_meshes(project, *meshes);
    Mesh& world = placed.mesh;
    Box bounds;
    for (const Triangle& triangle : world.triangles) bounds.include(bounds_of(triangle));
    const size_t count = world.triangles.size();
    return [this, bounds, count, warnings = placed.warnings, outline = outline_of(std::move(world.triangles))] {
      const Vec3 size_m = bounds.size();
      const std::optional<std::string> doubt = implausible_size(bounds);
      preview_->show_level(outline, bounds);
      size_->setText(
          to_qt(fmt::format("{:.1f} × {:.1f} m and {:.1f} m high, {} triangles", size_m.x, size_m.z, size_m.y, count)));
      for (const PartRule& rule : rules_) {
        size_->setText(size_->text() + '\n' + to_qt(as_sentence(describe_suggested_rule(rule, *meshes_))));
      }
      QStringList problems;
      if (doubt) problems.append(capitalized(*doubt) + ".");
      for (const std::string& warning : warnings) problems.append(to_qt(warning));
      warning_->setText(problems.join('\n'));
      import_->setEnabled(true);
      if (std::exchange(only_if_in_doubt_, false) && !doubt) make_project();
    };
  });
}

void ImportDialog::make_project() {
  import_->setEnabled(false);
  size_->setText("Looking for the floor…");
  worker_.submit([this, meshes = meshes_, project = chosen_project()](const auto&) {
    Project made = project;
    add_first_listener(made, Level(place_meshes(project, *meshes)));
    return [this, made] {
      project_ = made;
      accept();
    };
  });
}

void ImportDialog::show_problem(const std::string& problem) {
  size_->setText("It cannot be imported.");
  warning_->setText(to_qt(problem));
  import_->setEnabled(false);
}

}  // namespace earshot
