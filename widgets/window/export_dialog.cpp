#include "widgets/window/export_dialog.h"

#include <fmt/format.h>

#include <QFileDialog>
#include <QFontDatabase>
#include <QHBoxLayout>
#include <QSplitter>
#include <QVBoxLayout>

namespace earshot {
namespace {

struct TargetChoice {
  ExportTarget target;
  const char* title;
  const char* about;
};

/// The targets in the order of the dialog's list.
constexpr std::array<TargetChoice, export_target_names.names.size()> target_choices{{
    {ExportTarget::game, "Game (Earshot runtime)",
     "All that the runtime and the Godot and Unity plug-ins load: the bake, the design and the render data."},
    {ExportTarget::json, "Design only (JSON)", "The whole design and its JSON Schema, without the bake."},
    {ExportTarget::csv, "Spreadsheet (CSV)",
     "Volumes, curves and impacts, to edit many rows at once. File > Import Tables reads them back."},
    {ExportTarget::unreal, "Unreal tables",
     "DataTables and CurveTables in centimetres, with the header of their rows."},
    {ExportTarget::unity, "Unity tables", "JSON for JsonUtility, with its C# classes."},
    {ExportTarget::godot, "Godot 4 tables", "JSON with a script that loads it, and a scene of reverb areas."},
    {ExportTarget::wwise, "Wwise",
     "WAAPI calls for game parameters, curves and aux buses, the reverbs' responses, and rooms and portals."},
    {ExportTarget::fmod, "FMOD",
     "A Studio script and tables for parameters, curves and returns, and the reverbs' responses."},
    {ExportTarget::soundscape, "Impacts, crowds and ambience",
     "The matrix, the rules, the beds and the zones, as JSON and as XML."},
}};

/// Returns what the preview shows in place of a file that is not text.
QString describe_binary_file(std::string_view name) {
  if (name.ends_with(".bake")) return "A copy of the level's bake.";
  if (name.ends_with(".render")) return "The renderer's filters for headphones, and the design's recorded reverbs.";
  return "A reverb's impulse response: stereo at 48 kHz.";
}

QPlainTextEdit* make_text_view(const char* name) {
  auto* view = new QPlainTextEdit;
  view->setObjectName(name);
  view->setReadOnly(true);
  return view;
}

}  // namespace

ExportDialog::ExportDialog(QWidget* parent, Session& session, const QString& bake_warning)
    : QDialog(parent),
      session_(session),
      target_(make_choice({}, "What the files are for", [this](int) { choose_target(); })),
      about_(make_label("", "hint")),
      folder_(new QLineEdit),
      axes_(new QLineEdit),
      files_(make_table("export files", {"File", "Size", "On disk"})),
      text_(make_text_view("export text")),
      left_out_(make_text_view("left out")),
      problem_(make_label("", "warning")),
      keep_(new QCheckBox("Keep as a preset, which Ctrl+E exports again")),
      forget_(
          make_button("Forget Preset", "Remove this target's preset from the project", [this] { forget_preset(); })),
      export_(make_button("Export", "Write these files", [this] { accept(); })),
      worker_([this](const std::string& problem) { problem_->setText(to_qt(problem)); }) {
  setWindowTitle("Export");
  resize(62 * layout_line_px(*this), 38 * layout_line_px(*this));
  for (const TargetChoice& choice : target_choices) target_->addItem(choice.title);
  target_->setObjectName("export target");
  folder_->setObjectName("export folder");
  folder_->setToolTip("From the project's folder");
  axes_->setObjectName("export axes");
  axes_->setToolTip("The engine's X, Y and Z, in Earshot's. Change it if your importer turns the level another way");
  axes_->setMaximumWidth(8 * layout_line_px(*this));
  problem_->setObjectName("export problem");
  export_->setObjectName("export now");
  keep_->setChecked(true);
  text_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  text_->setLineWrapMode(QPlainTextEdit::NoWrap);
  left_out_->setFixedHeight(7 * layout_line_px(*this));

  auto* options = new QWidget;
  QFormLayout* form = make_form(options);
  form->addRow("For", target_);
  form->addRow("", about_);
  form->addRow("Folder", make_row({folder_, make_button("Choose…", "Choose the folder", [this] { choose_folder(); })}));
  form->addRow("Axes", axes_);
  auto* preview = new QSplitter;
  preview->addWidget(files_);
  preview->addWidget(text_);
  preview->setSizes({2 * width() / 5, 3 * width() / 5});
  QLabel* stale = make_label(bake_warning, "warning");
  stale->setObjectName("export bake warning");
  stale->setHidden(bake_warning.isEmpty());
  QWidget* buttons = make_row({keep_, forget_, make_button("Cancel", "Write nothing", [this] { reject(); }), export_});
  lay_out_column(
      this, {options, preview, make_label("Not in these files", "heading"), left_out_, stale, problem_, buttons}, 1);
  export_->setDefault(true);

  connect(folder_, &QLineEdit::textEdited, this, &ExportDialog::make_preview);
  connect(axes_, &QLineEdit::textEdited, this, &ExportDialog::make_preview);
  connect(files_, &QTreeWidget::currentItemChanged, this, &ExportDialog::show_file);
  const std::vector<ExportPreset>& presets = session.document.project().exports;
  if (!presets.empty()) {
    target_->setCurrentIndex(static_cast<int>(std::distance(
        target_choices.begin(), std::ranges::find(target_choices, presets.back().target, &TargetChoice::target))));
  }
  choose_target();
}

ExportPreset ExportDialog::preset() const {
  const ExportTarget target = target_choices.at(target_->currentIndex()).target;
  const std::string axes = axes_->text().trimmed().toStdString();
  return {target, path_in(session_.document.file().parent_path(), path_from_qt(folder_->text())),
          axes == usual_axes(target) ? "" : axes};
}

const ExportPreset* ExportDialog::stored_preset() const {
  const std::vector<ExportPreset>& presets = session_.document.project().exports;
  const auto found = std::ranges::find(presets, preset().target, &ExportPreset::target);
  return found != presets.end() ? &*found : nullptr;
}

void ExportDialog::choose_target() {
  const ExportTarget target = preset().target;
  const ExportPreset* stored = stored_preset();
  const std::filesystem::path& project_file = session_.document.file();
  about_->setText(target_choices.at(target_->currentIndex()).about);
  folder_->setText(stored != nullptr ? path_to_qt(name_in(project_file.parent_path(), stored->folder))
                                     : to_qt(fmt::format("{}-{}", path_to_utf8(project_file.stem()),
                                                         export_target_names.of(target))));
  axes_->setText(
      to_qt(stored != nullptr && !stored->axes.empty() ? std::string_view(stored->axes) : usual_axes(target)));
  axes_->setEnabled(!usual_axes(target).empty());
  forget_->setEnabled(stored != nullptr);
  make_preview();
}

void ExportDialog::choose_folder() {
  const QString chosen = QFileDialog::getExistingDirectory(this, "Choose the folder", path_to_qt(preset().folder));
  if (chosen.isEmpty()) return;
  folder_->setText(path_to_qt(name_in(session_.document.file().parent_path(), path_from_qt(chosen))));
  make_preview();
}

void ExportDialog::forget_preset() {
  session_.document.edit("Forget export preset", [id = stored_preset()->id](Project& project) {
    std::erase_if(project.exports, [&](const ExportPreset& stored) { return stored.id == id; });
  });
  choose_target();
}

void ExportDialog::make_preview() {
  export_->setEnabled(false);
  files_->clear();
  left_out_->clear();
  problem_->clear();
  worker_.submit([this, project = session_.document.project(), file = session_.document.file(),
                  bake = session_.baker.saved(), bake_file = session_.baker.saved_file(),
                  scene = session_.level.scene(), chosen = preset()](const std::stop_token& /*stop*/) {
    const Export made = make_export(project, file, bake, chosen, scene, bake_file);
    return [this, made, changes = compare_with_folder(made, chosen.folder)] { show_preview(made, changes); };
  });
}

void ExportDialog::show_preview(Export made, const FileChanges& changes) {
  constexpr Names<FileChange, 4> titles{{"Up to date", "New", "Will change", "Will be removed"}};
  made_ = std::move(made);
  files_->clear();
  QTreeWidgetItem* longest_text = nullptr;
  size_t most_bytes = 0;
  for (const auto& [name, change] : changes) {
    size_t bytes = made_.files.contains(name) ? made_.files.at(name).size() : 0;
    if (made_.bakes.contains(name)) bytes = made_.bakes.at(name)->size();
    auto* item = new QTreeWidgetItem(
        files_, {to_qt(name), locale().formattedDataSize(static_cast<qint64>(bytes), 0, QLocale::DataSizeSIFormat),
                 to_qt(titles.of(change))});
    if (!is_exported_text(name) || bytes <= most_bytes || name.ends_with("schema.json")) continue;
    most_bytes = bytes;
    longest_text = item;
  }
  files_->setCurrentItem(longest_text);
  left_out_->setPlainText(made_.left_out.empty() ? "Nothing is left out."
                                                 : to_qt(fmt::format("{}", fmt::join(made_.left_out, "\n"))));
  problem_->setText(to_qt(fmt::format("{}", fmt::join(made_.warnings, "\n"))));
  export_->setEnabled(true);
}

void ExportDialog::show_file() {
  constexpr size_t most_shown_bytes = 200'000;
  const std::string name = files_->currentItem() != nullptr ? files_->currentItem()->text(0).toStdString() : "";
  if (!made_.files.contains(name) && !made_.bakes.contains(name)) {
    text_->clear();
  } else {
    text_->setPlainText(is_exported_text(name)
                            ? to_qt(std::string_view(made_.files.at(name)).substr(0, most_shown_bytes))
                            : describe_binary_file(name));
  }
}

}  // namespace earshot
