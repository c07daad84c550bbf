#include "widgets/controls/prompts.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

#include <QDir>
#include <QInputDialog>
#include <QSettings>
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

struct KindOfFile {
  QString title;
  QStringList extensions;

  [[nodiscard]] QString patterns() const {
    return "*." + extensions.join(" *.") + " *." + extensions.join(" *.").toUpper();
  }
};

const KindOfFile& about(FileKind kind) {
  static const std::array<KindOfFile, 8> kinds{{{"Projects", {"earshot"}},
                                                {"Bakes", {"bake"}},
                                                {"Meshes", {"fbx", "gltf", "glb", "obj", "dae"}},
                                                {"Sounds", {"wav", "flac", "ogg", "opus", "mp3", "aif", "aiff"}},
                                                {"Libraries", {"earshot-library"}},
                                                {"HRTFs", {"sofa"}},
                                                {"Tables", {"csv", "tsv", "txt"}},
                                                {"Captures", {"capture"}}}};
  return kinds.at(static_cast<size_t>(kind));
}

}  // namespace

FileKind kind_of(const std::filesystem::path& file) {
  const QString extension = path_to_qt(file.extension()).mid(1).toLower();
  for (const FileKind kind :
       {FileKind::project, FileKind::bake, FileKind::sound, FileKind::library, FileKind::table, FileKind::capture}) {
    if (about(kind).extensions.contains(extension)) return kind;
  }
  return FileKind::mesh;
}

std::vector<std::filesystem::path> local_files_in(const QMimeData& data) {
  std::vector<std::filesystem::path> files;
  for (const QUrl& url : data.urls()) {
    if (url.isLocalFile()) files.push_back(path_from_qt(url.toLocalFile()));
  }
  return files;
}

std::vector<std::filesystem::path> sounds_in(const QMimeData& data) {
  std::vector<std::filesystem::path> files = local_files_in(data);
  std::erase_if(files, [](const auto& file) { return kind_of(file) != FileKind::sound; });
  std::ranges::transform(files, files.begin(), absolute_file);
  return files;
}

std::vector<std::filesystem::path> ask_for_files(QWidget* parent, const QString& title,
                                                 const std::vector<FileKind>& kinds, bool several) {
  QStringList titles;
  QStringList patterns;
  for (const FileKind kind : kinds) {
    titles.append(titles.empty() ? about(kind).title : about(kind).title.toLower());
    patterns.append(about(kind).patterns());
  }
  // Sounds and meshes are kept in different folders, so the dialog remembers its last folder for each kind of file.
  QSettings settings;
  const QString folder_key = "folders/" + about(kinds.front()).title;
  QFileDialog dialog(parent, title, settings.value(folder_key).toString(),
                     QString("%1 (%2);;All files (*)").arg(titles.join(", "), patterns.join(' ')));
  dialog.setOption(QFileDialog::HideNameFilterDetails);
  dialog.setFileMode(several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
  std::vector<std::filesystem::path> files;
  if (dialog.exec() != QDialog::Accepted) return files;
  settings.setValue(folder_key, dialog.directory().absolutePath());
  for (const QString& name : dialog.selectedFiles()) files.push_back(absolute_file(path_from_qt(name)));
  return files;
}

std::vector<std::filesystem::path> ask_for_sounds(QWidget* parent, bool several) {
  return ask_for_files(parent, several ? "Choose sounds" : "Choose a sound", {FileKind::sound}, several);
}

std::optional<std::filesystem::path> ask_where_to_save(QWidget* parent, const QString& title,
                                                       const std::filesystem::path& suggestion,
                                                       const OutputGuard& guard, OutputKind kind) {
  const QString extension = path_to_qt(suggestion.extension());
  const std::filesystem::path start = is_read_only_folder(suggestion.parent_path())
                                          ? path_from_qt(QDir::homePath()) / suggestion.filename()
                                          : suggestion;
  QFileDialog dialog(parent, title, path_to_qt(start), "*" + extension);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(extension);
  while (dialog.exec() == QDialog::Accepted) {
    std::filesystem::path file = path_from_qt(dialog.selectedFiles().first());
    try {
      guard.check(file, kind);
      return file;
    } catch (const Error& refusal) {
      ask(parent, "That file is in use.", to_qt(refusal.what()), {"OK"});
    }
  }
  return std::nullopt;
}

std::optional<std::string> ask_for_text(QWidget* parent, const QString& title, const QString& question,
                                        const std::string& current) {
  bool is_given = false;
  const QString text = QInputDialog::getText(parent, title, question, QLineEdit::Normal, to_qt(current), &is_given);
  return is_given ? std::optional(text.trimmed().toStdString()) : std::nullopt;
}

std::optional<std::string> ask_for_name(QWidget* parent, const QString& title, const std::string& current) {
  const std::string name = ask_for_text(parent, title, "Name", current).value_or("");
  return name.empty() || name == current ? std::nullopt : std::optional(name);
}

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers, bool is_risky) {
  QMessageBox box(answers.size() > 1 ? QMessageBox::Question : QMessageBox::Warning, "Earshot",
                  question + "\n\n" + detail, {}, parent);
  box.setTextFormat(Qt::PlainText);
  QList<QAbstractButton*> buttons;
  for (const QString& answer : answers) buttons.append(box.addButton(answer, QMessageBox::ActionRole));
  box.setDefaultButton(qobject_cast<QPushButton*>(is_risky ? buttons.last() : buttons.first()));
  box.setEscapeButton(buttons.last());
  box.exec();
  return static_cast<int>(box.clickedButton() != nullptr ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

}  // namespace earshot
