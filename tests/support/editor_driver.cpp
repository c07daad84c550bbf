#include "tests/support/editor_driver.h"

#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStandardPaths>

#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include "core/base/os/system.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

void scroll_into_view(QWidget* widget) {
  QCoreApplication::processEvents();
  for (QWidget* around = widget; around != nullptr; around = around->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(around)) area->ensureWidgetVisible(widget);
  }
}

}  // namespace

ScratchHome::ScratchHome() {
  if (!is_windows) return;
  // On Windows, Qt ignores the environment, and keeps settings in the registry.
  QStandardPaths::setTestModeEnabled(true);
  QSettings::setDefaultFormat(QSettings::IniFormat);
  QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, path_to_qt(folder_ / "config"));
}

void ScratchHome::wipe() {
  QSettings().clear();
  std::filesystem::remove_all(user_cache_folder() / "probes");
  std::filesystem::remove_all(path_from_qt(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)));
}

void wait_until(const std::string& what, const std::function<bool()>& condition) {
  const QDeadlineTimer deadline(std::chrono::minutes(2));
  while (!condition()) {
    if (deadline.hasExpired()) throw std::runtime_error("waited in vain until " + what);
    QCoreApplication::processEvents();
    QTest::qSleep(1);
  }
}

EditorDriver::EditorDriver() {
  QObject::connect(&dialog_timer_, &QTimer::timeout, [this] {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog != nullptr && !handlers_.empty() && handlers_.front()(*dialog)) handlers_.pop_front();
  });
  dialog_timer_.start(std::chrono::milliseconds(10));
  window.show();
  activate();
}

void EditorDriver::activate() {
  // There is no window manager to give the focus back after a dialog.
  wait_until("the window is active", [&] {
    if (!window.isActiveWindow()) window.activateWindow();
    return window.isActiveWindow();
  });
}

void EditorDriver::wait_until_settled() const {
  wait_until("the editor has settled", [&] {
    return session.baker.shown() != nullptr && !session.level.is_loading() &&
           session.baker.activity() == Baker::Activity::idle && session.heatmap.is_up_to_date() &&
           session.voices.is_up_to_date() && session.rooms.is_up_to_date();
  });
  QCoreApplication::processEvents();
}

void EditorDriver::key(const QString& keys) {
  activate();
  QTest::keySequence(window.windowHandle(), QKeySequence(keys));
}

void EditorDriver::type(QWidget* field, const QString& text) {
  activate();
  click(field);
  key("Ctrl+A");
  QTest::keyClicks(field, text);
}

void EditorDriver::click(QWidget* widget, std::optional<QPoint> point, Qt::KeyboardModifiers modifiers) {
  scroll_into_view(widget);
  QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers,
                    widget->mapTo(&window, point.value_or(widget->rect().center())));
}

void EditorDriver::click_row(QAbstractItemView* list, const QString& text, Qt::KeyboardModifiers modifiers) {
  scroll_into_view(list);
  QCoreApplication::processEvents();
  // Rows can move while events are handled, so none are handled between finding the row and clicking it.
  const QModelIndexList found =
      list->model()->match(list->model()->index(0, 0), Qt::DisplayRole, text, 1, Qt::MatchStartsWith);
  if (found.empty()) throw std::runtime_error("there is no row " + text.toStdString());
  list->scrollTo(found.first());
  QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers,
                    list->viewport()->mapTo(&window, list->visualRect(found.first()).center()));
}

void EditorDriver::choose(const char* combo_box, const QString& item) {
  auto* box = find<QComboBox>(combo_box);
  click(box);
  wait_until("the list drops down", [&] { return box->view()->isVisible(); });
  box->view()->setCurrentIndex(box->model()->index(box->findText(item, Qt::MatchStartsWith), 0));
  QTest::keyClick(box->view(), Qt::Key_Return);
}

void EditorDriver::drop_file(const std::filesystem::path& file, Vec2 pixel) {
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path_to_qt(file))});
  QDragEnterEvent enter(in_window(pixel), Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop(in_window(pixel), Qt::CopyAction, &data, Qt::LeftButton, {});
  QCoreApplication::sendEvent(window.windowHandle(), &enter);
  QCoreApplication::sendEvent(window.windowHandle(), &drop);
}

Vec2 EditorDriver::pixel_at(Vec3 point) const {
  return session.view.camera().project(point).value_or(Vec2(-1));
}

QPoint EditorDriver::in_window(Vec2 pixel) {
  return window.viewport().mapTo(&window, QPointF(pixel.x, pixel.y).toPoint());
}

void EditorDriver::click_at(Vec2 pixel, Qt::KeyboardModifiers modifiers) {
  QTest::mouseClick(window.windowHandle(), Qt::LeftButton, modifiers, in_window(pixel));
}

void EditorDriver::press_and_move(Vec2 from, Vec2 to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  activate();
  QTest::mousePress(window.windowHandle(), button, modifiers, in_window(from));
  for (const float share : {0.3F, 0.6F, 1.0F}) {
    QTest::mouseEvent(QTest::MouseMove, window.windowHandle(), Qt::NoButton, modifiers,
                      in_window(glm::mix(from, to, share)));
  }
}

void EditorDriver::release(Vec2 pixel, Qt::MouseButton button) {
  QTest::mouseRelease(window.windowHandle(), button, {}, in_window(pixel));
}

void EditorDriver::drag(Vec2 from, Vec2 to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
  press_and_move(from, to, button, modifiers);
  release(to, button);
}

void EditorDriver::expect_dialog(std::function<bool(QDialog&)> handler) {
  handlers_.push_back(std::move(handler));
}

void EditorDriver::expect_question(const QString& answer) {
  expect_dialog([this, answer](QDialog& dialog) {
    const auto* box = qobject_cast<QMessageBox*>(&dialog);
    if (box == nullptr) return false;
    const QList<QAbstractButton*> buttons = box->buttons();
    const auto button = std::ranges::find(buttons, answer, &QAbstractButton::text);
    if (button == buttons.end()) return false;
    last_question = box->text();
    QTest::mouseClick(*button, Qt::LeftButton);
    return true;
  });
}

void EditorDriver::expect_file_dialog(const std::filesystem::path& file) {
  expect_dialog([file](QDialog& dialog) {
    auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
    if (name == nullptr) return false;
    dialog.findChild<QAbstractItemView*>("listView")->clearSelection();
    name->setText(path_to_qt(file));
    // The key is queued, because it may open a question about overwriting, which the next handler must answer.
    QCoreApplication::postEvent(name, new QKeyEvent(QEvent::KeyPress, Qt::Key_Return, Qt::NoModifier));
    return true;
  });
}

void EditorDriver::wait_for_dialogs() {
  wait_until("every expected dialog has come", [&] { return handlers_.empty(); });
  // The X server's news of the dialog's focus must not arrive during a later shortcut.
  QGuiApplication::sync();
}

void EditorDriver::pick(const char* button, const QStringList& path) const {
  QMenu* menu = find<QPushButton>(button)->menu();
  Q_EMIT menu->aboutToShow();
  for (const QString& text : path) {
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find(actions, text, &QAction::text);
    if (found == actions.end() || !(*found)->isEnabled()) throw std::runtime_error("cannot pick " + text.toStdString());
    menu = (*found)->menu();
    if (menu == nullptr) (*found)->trigger();
  }
}

void EditorDriver::tick_row(QAbstractItemView* list, const QString& text) {
  click_row(list, text);
  const QRect cell = list->visualRect(list->currentIndex().siblingAtColumn(0));
  click(list->viewport(), QPoint(cell.left() + 9, cell.center().y()));
}

void EditorDriver::expect_name(const QString& name) {
  expect_dialog([name](QDialog& dialog) {
    dialog.findChild<QLineEdit*>()->setText(name);
    dialog.accept();
    return true;
  });
}

}  // namespace earshot
