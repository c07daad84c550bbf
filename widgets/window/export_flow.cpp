#include "widgets/window/export_flow.h"

#include "widgets/controls/prompts.h"
#include "widgets/window/export_dialog.h"
#include "widgets/window/wwise_dialog.h"

namespace earshot {

ExportFlow::ExportFlow(QWidget& window, Session& session, DocumentFlow& flow)
    : window_(window), session_(session), flow_(flow), worker_([this](const std::string& problem) {
        session_.messages.warn(problem);
        ask(&window_, "The export failed.", to_qt(problem), {"OK"});
      }) {}

std::optional<std::string> ExportFlow::bake_warning() const {
  const auto& level = session_.level.loaded();
  if (!level) return "the level is not loaded, so it is not known whether the bake is stale";
  const std::optional<Bake>& saved = session_.baker.saved();
  return bake_warning_for_export(saved, saved ? describe_staleness(*saved, level->scene) : "");
}

void ExportFlow::choose_and_export() {
  commit_typing();
  // Export folders are stored relative to the project's file, so the project must be saved first.
  if (session_.document.file().empty() && !flow_.save()) return;
  ExportDialog dialog(&window_, session_, capitalized(bake_warning().value_or("")));
  if (dialog.exec() != QDialog::Accepted) return;
  if (dialog.keeps_preset())
    session_.document.edit("Keep export preset", [&](Project& project) { keep_preset(project, dialog.preset()); });
  write({dialog.preset()});
}

void ExportFlow::export_again() {
  commit_typing();
  if (session_.document.project().exports.empty() || session_.document.file().empty()) {
    choose_and_export();
  } else {
    write(session_.document.project().exports);
  }
}

void ExportFlow::show_wwise_dialog() {
  commit_typing();
  if (!wwise_dialog_) wwise_dialog_ = std::make_unique<WwiseDialog>(&window_, session_.document);
  wwise_dialog_->show();
  wwise_dialog_->raise();
}

void ExportFlow::write(const std::vector<ExportPreset>& presets) {
  worker_.submit([this, presets, project = session_.document.project(), file = session_.document.file(),
                  bake = session_.baker.saved(), bake_file = session_.baker.saved_file(),
                  scene = session_.level.scene(), stale = bake_warning()](const std::stop_token& /*stop*/) {
    Warnings warnings;
    QStringList targets;
    size_t changed = 0;
    for (const ExportPreset& preset : presets) {
      const Export made = make_export(project, file, bake, preset, scene, bake_file);
      changed += std::ranges::count_if(write_export(made, preset.folder, {project, file}),
                                       [](const auto& one) { return one.second != FileChange::same; });
      warnings.insert(warnings.end(), made.warnings.begin(), made.warnings.end());
      targets.append(to_qt(export_target_names.of(preset.target)));
    }
    return [this, warnings, targets, changed, stale] {
      const QString done = QString("Exported %1: %2 %3 changed")
                               .arg(targets.join(", "))
                               .arg(changed)
                               .arg(changed == 1 ? "file" : "files");
      session_.messages.warn_of(warnings);
      if (stale) {
        session_.messages.warn(done.toStdString() + ", but " + *stale);
      } else {
        Q_EMIT session_.messages.said(done);
      }
    };
  });
}

}  // namespace earshot
