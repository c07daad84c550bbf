#pragma once

#include "widgets/window/document_flow.h"

namespace earshot {

/// Exporting for the game.
class ExportFlow : public QObject {
 public:
  ExportFlow(QWidget& window, Session& session, DocumentFlow& flow);

  void choose_and_export();
  /// All of the project's presets. With none, it asks.
  void export_again();

 private:
  [[nodiscard]] std::optional<std::string> bake_warning() const;
  void write(const std::vector<ExportPreset>& presets);

  QWidget& window_;
  Session& session_;
  DocumentFlow& flow_;
  Worker worker_;
};

}  // namespace earshot
