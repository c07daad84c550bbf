#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include <QStackedWidget>

#include "widgets/panels/common/bookmarks_panel.h"
#include "widgets/viewport/viewport_frame.h"
#include "widgets/window/actions.h"
#include "widgets/window/export_flow.h"
#include "widgets/window/panel_set.h"

namespace earshot {

/// The editor's window. It only connects the session, the viewport, the panels and the menus.
class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  /// Offers to recover work after a crash. If none is recovered, opens `files`.
  void start(const std::vector<std::filesystem::path>& files);

  [[nodiscard]] Session& session() { return session_; }
  [[nodiscard]] Viewport& viewport() { return *viewport_; }
  [[nodiscard]] const ActionTable& action_table() const { return actions_; }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add_toolbar();
  void add_status_bar();
  void follow_document();
  void show_state();
  void leave_camera();
  void aim_camera();

  Session session_;
  DocumentFlow flow_{*this, session_};
  ExportFlow exports_{*this, session_, flow_};
  ActionTable actions_;
  QStackedWidget* pages_;
  QMainWindow* workspace_;
  ViewportFrame* frame_;
  Viewport* viewport_;
  PanelSet panels_;
  QMenu* panel_menu_ = nullptr;
  bool has_shown_panels_ = false;
  /// The file of the project for which the camera was positioned, or nullopt if the camera has yet to be positioned.
  std::optional<std::filesystem::path> aimed_at_;
};

}  // namespace earshot
