#pragma once

#include "widgets/viewport/viewport.h"
#include "widgets/window/action_table.h"
#include "widgets/window/export_flow.h"

namespace earshot {

/// The objects that the commands act on. They all outlive the commands.
struct ActionTargets {
  QWidget& window;
  Session& session;
  DocumentFlow& flow;
  ExportFlow& exports;
  Viewport& viewport;
  std::function<void()> add_bookmark;
};

/// Adds the File, Edit, Add, View, Play and Bake menus.
void add_editor_menus(ActionTable& table, const ActionTargets& targets);

/// Returns the commands of the right-click menu that the viewport and the Outliner share.
QList<QAction*> object_menu_actions(const ActionTable& table);
void add_help_menu(ActionTable& table, QWidget& window);

}  // namespace earshot
