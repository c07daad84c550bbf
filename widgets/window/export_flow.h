#pragma once

#include <QDialog>

#include "widgets/window/document_flow.h"

namespace earshot {

/// Runs the export dialog, and writes the exported files in the background.
class ExportFlow : public QObject {
 public:
  ExportFlow(QWidget& window, Session& session, DocumentFlow& flow);

  void choose_and_export();
  /// Exports all of the project's presets. If there are none, opens the export dialog.
  void export_again();
  /// Shows the dialog that sends the design to Wwise.
  void show_wwise_dialog();

 private:
  [[nodiscard]] std::optional<std::string> bake_warning() const;
  void write(const std::vector<ExportPreset>& presets);

  QWidget& window_;
  Session& session_;
  DocumentFlow& flow_;
  std::unique_ptr<QDialog> wwise_dialog_;
  Worker worker_;
};

}  // namespace earshot
