#pragma once

#include <QAction>
#include <QMenuBar>
#include <functional>
#include <vector>

namespace earshot {

struct ActionSpec {
  QString name;  ///< How code and tests find it. Empty for a separator.
  QString text;
  QString shortcut;
  const char* icon = nullptr;
  QString tip;
  std::function<void()> run;
  std::function<bool()> is_enabled;  ///< Always, if empty.
  std::function<bool()> is_checked;  ///< Not checkable, if empty.
};

/// Every command of the editor. Menus, toolbars, tooltips and the list of shortcuts all come from here.
class ActionTable {
 public:
  /// `on_refusal` gets the message of an Error that a command throws.
  ActionTable(QWidget& window, QMenuBar& menu_bar, std::function<void(const std::string&)> on_refusal)
      : window_(window), menu_bar_(menu_bar), on_refusal_(std::move(on_refusal)) {}

  QMenu* add_menu(const QString& title, std::vector<ActionSpec> specs);

  /// Asks each action whether it is enabled and checked.
  void refresh() const;

  [[nodiscard]] QAction* operator[](const QString& name) const;
  [[nodiscard]] QList<QAction*> list(const QStringList& names) const;

  /// Each shortcut, with what it does.
  [[nodiscard]] std::vector<std::pair<QString, QString>> shortcuts() const;

 private:
  struct Entry {
    ActionSpec spec;
    QAction* action;
  };

  QWidget& window_;
  QMenuBar& menu_bar_;
  std::function<void(const std::string&)> on_refusal_;
  std::vector<Entry> entries_;
};

}  // namespace earshot
