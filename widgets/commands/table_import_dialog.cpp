#include "widgets/commands/table_import_dialog.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace earshot {

TableImportDialog::TableImportDialog(QWidget* parent, Project project, std::vector<std::filesystem::path> files)
    : QDialog(parent),
      project_(std::move(project)),
      files_(std::move(files)),
      summary_(make_label("", "heading")),
      changes_(new QPlainTextEdit),
      warnings_(make_label("", "warning")),
      remove_(new QCheckBox("Remove objects missing from the tables")),
      import_(make_button("Import", "Apply the listed changes as one undo step", [this] { accept(); })) {
  setWindowTitle("Import Tables");
  resize(46 * layout_line_px(*this), 26 * layout_line_px(*this));
  changes_->setObjectName("table changes");
  changes_->setReadOnly(true);
  warnings_->setObjectName("table warnings");
  import_->setObjectName("import tables");
  lay_out_column(
      this,
      {summary_, changes_, warnings_,
       make_row({remove_, make_button("Cancel", "Close without changing the project", [this] { reject(); }), import_})},
      1);
  import_->setDefault(true);
  connect(remove_, &QCheckBox::toggled, this, &TableImportDialog::read_tables);
  read_tables();
}

void TableImportDialog::read_tables() {
  try {
    result_ = import_tables(project_, files_, remove_->isChecked());
    const size_t count = result_.changes.size();
    summary_->setText(count == 0 ? "Nothing would change"
                                 : QString(count == 1 ? "%1 change" : "%1 changes").arg(count));
  } catch (const Error& problem) {
    result_ = {.warnings = {problem.what()}};
    summary_->setText("The table cannot be imported. The project is unchanged");
  }
  std::vector<std::string> lines = result_.changes;
  for (const std::string& name : result_.missing)
    lines.push_back(name + " is not in the table, and stays in the project");
  changes_->setPlainText(to_qt(fmt::format("{}", fmt::join(lines, "\n"))));
  warnings_->setText(to_qt(fmt::format("{}", fmt::join(result_.warnings, "\n"))));
  remove_->setEnabled(remove_->isChecked() || !result_.missing.empty());
  import_->setEnabled(!result_.changes.empty());
}

void import_tables_into(Document& document, QWidget* parent, const std::vector<std::filesystem::path>& files) {
  if (files.empty()) return;
  TableImportDialog dialog(parent, document.shown(), files);
  if (dialog.exec() == QDialog::Accepted)
    document.edit("Import tables", [&](Project& project) { project = dialog.changed_project(); });
}

}  // namespace earshot
