#pragma once

#include <QApplication>
#include <QDialog>
#include <QTest>
#include <deque>

#include "tests/support/scratch.h"
#include "widgets/window/main_window.h"

namespace earshot {

/// Points the user's settings, cache and data at a scratch folder. Make one before the QApplication.
class ScratchHome {
 public:
  ScratchHome();

  /// Deletes the settings, cached probes and data, as if the user had never run Earshot.
  static void wipe();

 private:
  ScratchFolder folder_;
  ScopedVariable config_{"XDG_CONFIG_HOME", folder_ / "config"};
  ScopedVariable cache_{cache_variable, folder_ / "cache"};
  ScopedVariable data_{"XDG_DATA_HOME", folder_ / "data"};
  ScopedVariable runtime_{"XDG_RUNTIME_DIR", folder_ / "run"};
  ScopedVariable platform_{"QT_QPA_PLATFORM", is_windows ? "windows" : "xcb"};
};

/// Processes events until `condition` holds. Throws after two minutes, a delay that only a bug should cause.
void wait_until(const std::string& what, const std::function<bool()>& condition);

/// Drives the real window with mouse and key events.
class EditorDriver {
 public:
  EditorDriver();

  MainWindow window;
  Session& session = window.session();
  Document& document = session.document;

  /// Waits until the level is loaded, the preview has finished, and the heatmap and the voices are up to date.
  void wait_until_settled() const;

  /// Waits until the voice thread has caught up with every edit and command.
  void wait_until_heard() const {
    wait_until("the voice thread has caught up", [this] { return session.voices.is_up_to_date(); });
  }
  [[nodiscard]] const std::vector<Hearing>& hearings() const {
    wait_until_heard();
    return session.hearing.hearings();
  }

  void key(const QString& keys);
  void type(QWidget* field, const QString& text);
  void click(QWidget* widget, std::optional<QPoint> point = {}, Qt::KeyboardModifiers modifiers = {});
  void click_row(QAbstractItemView* list, const QString& text, Qt::KeyboardModifiers modifiers = {});
  void choose(const char* combo_box, const QString& item);
  /// Triggers an item in a button's menu. `path` lists the titles of any submenus, and then the item's text.
  void pick(const char* button, const QStringList& path) const;
  /// Toggles the check box of the row that has this text.
  void tick_row(QAbstractItemView* list, const QString& text);
  void drop_file(const std::filesystem::path& file, Vec2 pixel);

  /// The following functions use the viewport's pixel coordinates.
  [[nodiscard]] Vec2 pixel_at(Vec3 point) const;
  void click_at(Vec2 pixel, Qt::KeyboardModifiers modifiers = {});
  void press_and_move(Vec2 from, Vec2 to, Qt::MouseButton button = Qt::LeftButton,
                      Qt::KeyboardModifiers modifiers = {});
  void release(Vec2 pixel, Qt::MouseButton button = Qt::LeftButton);
  void drag(Vec2 from, Vec2 to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {});

  /// Each expect_ function queues a handler for one future dialog, and handlers run in the order of the calls. A
  /// handler that returns false is called again.
  void expect_dialog(std::function<bool(QDialog&)> handler);
  void expect_question(const QString& answer);
  void expect_name(const QString& name);
  void expect_file_dialog(const std::filesystem::path& file);
  void wait_for_dialogs();
  QString last_question;

  template <typename Widget>
  [[nodiscard]] Widget* find(const char* name) const {
    // Qt itself can look only for a class that has Q_OBJECT.
    QList<Widget*> named;
    for (QObject* child : window.findChildren<QObject*>(name)) {
      if (auto* widget = dynamic_cast<Widget*>(child)) named.push_back(widget);
    }
    if (named.empty()) throw std::runtime_error(std::string("there is no widget ") + name);
    // Two panels may each have a field of that name, so prefer a visible one.
    if constexpr (std::is_base_of_v<QWidget, Widget>) {
      if (const auto shown = std::ranges::find_if(named, &QWidget::isVisible); shown != named.end()) return *shown;
    }
    return named.front();
  }

 private:
  void activate();
  [[nodiscard]] QPoint in_window(Vec2 pixel);

  std::deque<std::function<bool(QDialog&)>> handlers_;
  QTimer dialog_timer_;
};

}  // namespace earshot
