#include "widgets/window/wwise_dialog.h"

#include <fmt/format.h>

#include <QSettings>

#include "core/export/export.h"
#include "widgets/waapi/wwise_sender.h"

namespace earshot {
namespace {

constexpr const char* wwise_address_setting = "wwise_address";

std::string titled_list(std::string_view title, const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format("{}:\n    {}\n\n", title, fmt::join(lines, "\n    "));
}

}  // namespace

WwiseDialog::WwiseDialog(QWidget* parent, const Document& document)
    : QDialog(parent),
      document_(document),
      address_(new QLineEdit(QSettings().value(wwise_address_setting, default_wwise_address).toString())),
      progress_(new QProgressBar),
      status_(make_label()),
      problem_(make_label("", "warning")),
      details_(new QPlainTextEdit),
      close_(make_button("Close", "Stop sending, or close this window", [this] { reject(); })),
      send_(make_button("Send", "Send the design as it is now", [this] { send(); })),
      worker_([this](const std::string& problem) { show_report({.problem = problem}, {}); }) {
  setWindowTitle("Send to Wwise");
  resize(38 * layout_line_px(*this), 26 * layout_line_px(*this));
  address_->setObjectName("wwise address");
  address_->setToolTip("The WAMP address of the Wwise Authoring API. It is stored for you, and not in the project");
  status_->setObjectName("wwise status");
  problem_->setObjectName("wwise problem");
  details_->setObjectName("wwise details");
  details_->setReadOnly(true);
  close_->setObjectName("wwise close");
  send_->setObjectName("wwise send");

  auto* options = new QWidget;
  make_form(options)->addRow("Address", address_);
  QLabel* about = make_label(
      "Creates or updates the game parameters, reverb buses and categories in the project that is open in Wwise, as "
      "one undo step there. What you have added or changed in Wwise stays as it is.",
      "hint");
  lay_out_column(this, {about, options, progress_, status_, problem_, details_, make_row({new QWidget, close_, send_})},
                 5);
  send_->setDefault(true);
  show_sending(false);
}

void WwiseDialog::reject() {
  if (worker_.is_busy()) {
    cancel_.request_stop();
  } else {
    QDialog::reject();
  }
}

void WwiseDialog::send() {
  if (!document_.has_level()) {
    show_report({.problem = "no project is open in Earshot"}, {});
    return;
  }
  const QString address = address_->text().trimmed();
  QSettings().setValue(wwise_address_setting, address);
  cancel_ = {};
  show_sending(true);
  const auto show_progress = [this](size_t done, size_t total, const std::string& name) {
    QMetaObject::invokeMethod(this, [this, done, total, name] {
      progress_->setRange(0, static_cast<int>(total));
      progress_->setValue(static_cast<int>(done));
      status_->setText(to_qt(fmt::format("Sending {}…", name)));
    });
  };
  worker_.submit([this, project = document_.project(), cancel = cancel_,
                  options = WwiseSendOptions{.address = address.toStdString(), .on_progress = show_progress}](
                     const std::stop_token& stop) {
    const std::stop_callback follow(stop, [&] { std::stop_source(cancel).request_stop(); });
    // The calls hold no paths of the project and no rooms, so they need neither a saved project nor a bake.
    const Export made = make_export(project, "unsaved.earshot", {}, {ExportTarget::wwise});
    return [this, report = send_to_wwise(made, options, cancel.get_token()), warnings = made.warnings] {
      show_report(report, warnings);
    };
  });
}

void WwiseDialog::show_sending(bool is_sending) {
  address_->setEnabled(!is_sending);
  send_->setEnabled(!is_sending);
  close_->setText(is_sending ? "Cancel" : "Close");
  progress_->setRange(0, 0);
  progress_->setVisible(is_sending);
  status_->setText(is_sending ? "Preparing the reverbs and connecting…" : "");
  problem_->hide();
  details_->clear();
}

void WwiseDialog::show_report(const WwiseSendReport& report, const Warnings& warnings) {
  show_sending(false);
  const bool has_changes = !report.created.empty() || !report.updated.empty();
  if (has_changes || report.problem.empty()) {
    status_->setText(to_qt(fmt::format("Created {}, updated {} and kept {} made in Wwise.{}",
                                       counted(report.created.size(), "object"),
                                       counted(report.updated.size(), "value"), counted(report.kept.size(), "change"),
                                       report.problem.empty() ? "" : " Send again to finish.")));
  }
  if (!report.problem.empty()) problem_->setText(to_qt(as_sentence(report.problem)));
  problem_->setHidden(report.problem.empty());
  details_->setPlainText(to_qt(titled_list("Warnings", warnings) +
                               titled_list("Kept as they are in Wwise", report.kept) +
                               titled_list("Updated", report.updated) + titled_list("Created", report.created)));
}

}  // namespace earshot
