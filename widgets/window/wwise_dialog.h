#pragma once

#include <QDialog>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProgressBar>

#include "widgets/controls/controls.h"
#include "widgets/model/document/document.h"
#include "widgets/model/document/worker.h"

namespace earshot {

struct WwiseSendReport;

/// Sends the design to the project that is open in Wwise. The dialog is not modal, and sends in the background.
class WwiseDialog : public QDialog {
 public:
  WwiseDialog(QWidget* parent, const Document& document);

  /// Cancels the sending if it is running, and otherwise closes the dialog.
  void reject() override;

 private:
  void send();
  void show_sending(bool is_sending);
  void show_report(const WwiseSendReport& report, const Warnings& warnings);

  const Document& document_;
  QLineEdit* address_;
  QProgressBar* progress_;
  QLabel* status_;
  QLabel* problem_;
  QPlainTextEdit* details_;
  QPushButton* close_;
  QPushButton* send_;
  std::stop_source cancel_;
  Worker worker_;
};

}  // namespace earshot
