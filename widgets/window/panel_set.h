#pragma once

#include <QDockWidget>
#include <QMainWindow>
#include "widgets/model/session.h"
#include "widgets/panels/common/bookmarks_panel.h"
#include "widgets/window/action_table.h"

namespace earshot {

using PanelIds = std::vector<PanelId>;

/// The docked panels and the workspaces. A workspace shows the panels for one kind of work.
class PanelSet : public QObject {
 public:
  PanelSet(QMainWindow& workspace, Session& session) : workspace_(workspace), session_(session) {}

  /// Makes the panels and the Window menu. The other menus must already exist.
  QMenu* add_panels(ActionTable& actions);
  void add_bookmark();

  /// Returns every panel to its default place, and shows the panels of one workspace. Panel sizes take effect only once
  /// the window is shown.
  void arrange(size_t workspace);
  void bring_forward(PanelId id);

 private:
  void make_panels(ActionTable& actions);
  void add(PanelId id, const QString& title, QWidget* panel);
  [[nodiscard]] QDockWidget* dock(PanelId id) const { return docks_[id]; }
  void place(const PanelIds& ids, Qt::DockWidgetArea area);
  void size_panels(size_t workspace);
  /// Returns the workspace whose panels are most like those that are open.
  [[nodiscard]] size_t nearest_workspace() const;

  QMainWindow& workspace_;
  Session& session_;
  ByEnum<PanelId, QDockWidget*, panel_keys.names.size()> docks_;
  BookmarksPanel* bookmarks_ = nullptr;
};

}  // namespace earshot
