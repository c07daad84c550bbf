#include "widgets/window/main_window.h"

#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <utility>

#include <QApplication>
#include "widgets/commands/object_commands.h"
#include "widgets/controls/prompts.h"
#include "widgets/panels/level/bake_panel.h"
#include "widgets/scene/picking.h"
#include "widgets/window/personal_state.h"
#include "widgets/window/start_page.h"

namespace earshot {

MainWindow::MainWindow()
    : actions_(*this, *menuBar(), session_.messages.warner()),
      pages_(new QStackedWidget),
      workspace_(new QMainWindow(nullptr, Qt::Widget)),
      frame_(new ViewportFrame(session_)),
      viewport_(&frame_->viewport()),
      panels_(*workspace_, session_) {
  setAcceptDrops(true);
  resize(QSize(1600, 960).boundedTo(screen()->availableSize()));
  add_editor_menus(actions_, {*this, session_, flow_, exports_, *viewport_, [this] { panels_.add_bookmark(); }});
  panel_menu_ = panels_.add_panels(actions_);
  add_help_menu(actions_, *this);
  workspace_->setCentralWidget(frame_);
  frame_->add_buttons(actions_.list({"isolate_room", "top", "front", "side"}));
  viewport_->addActions(object_menu_actions(actions_));
  qApp->installEventFilter(this);
  pages_->addWidget(new StartPage(actions_, flow_));
  pages_->addWidget(workspace_);
  setCentralWidget(pages_);
  add_toolbar();
  add_status_bar();
  restore_geometry(*this);

  connect(&session_.document, &Document::replaced, this, &MainWindow::follow_document);
  connect(&session_.view, &ViewModel::place_changed, this, &MainWindow::aim_camera);
  connect(&session_.document, &Document::settled, this, &MainWindow::show_state);
  connect(&session_.document, &Document::selection_changed, this, &MainWindow::show_state);
  connect(&session_.baker, &Baker::status_changed, this, &MainWindow::show_state);
  connect(&session_.heatmap, &HeatmapModel::layer_changed, this, &MainWindow::show_state);
  connect(&session_.view, &ViewModel::options_changed, this, &MainWindow::show_state);
  connect(&session_.output, &SoundOutput::changed, this, &MainWindow::show_state);
  connect(&session_.output, &SoundOutput::recording_changed, this, &MainWindow::show_state);
  connect(&session_.rooms, &RoomModel::choice_changed, this, &MainWindow::show_state);
  connect(&session_.view, &ViewModel::camera_changed, this, [this] {
    const Camera& camera = session_.view.camera();
    actions_["top"]->setChecked(camera.top_view);
    actions_["front"]->setChecked(camera.side_axis() == 2);
    actions_["side"]->setChecked(camera.side_axis() == 0);
  });
  show_state();
}

MainWindow::~MainWindow() {
  // The panels refer to the session, so they must be destroyed before it.
  for (QObject* sender : std::initializer_list<QObject*>{&session_.view, &session_.document, &session_.baker,
                                                         &session_.heatmap, &session_.output, &session_.rooms}) {
    sender->disconnect(this);
  }
  delete pages_;
}

void MainWindow::start(const std::vector<std::filesystem::path>& files) {
  if (!flow_.offer_recovery()) flow_.open(files, true);
}

void MainWindow::add_toolbar() {
  QToolBar* bar = workspace_->addToolBar("Toolbar");
  bar->setObjectName("toolbar");
  bar->setMovable(false);
  bar->setIconSize({20, 20});
  for (const char* group :
       {"open save undo redo", "move rotate scale snap", "source listener path volume fit_volume door bookmark", "walk",
        "heatmap cutaway probes", "play mode hear_held bake"}) {
    if (!bar->actions().empty()) bar->addSeparator();
    bar->addActions(actions_.list(QString(group).split(' ')));
  }
  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar->addWidget(gap);
  for (QAction* action : panel_menu_->actions()) {
    if (action->objectName().endsWith("_workspace")) bar->addAction(action);
  }
  for (const char* name : {"walk", "play", "bake"}) {
    qobject_cast<QToolButton*>(bar->widgetForAction(actions_[name]))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  }
}

void MainWindow::add_status_bar() {
  auto* activity = new QLabel;
  QLabel* sound = make_label("", "warning");
  sound->setWordWrap(false);
  sound->setContentsMargins(8, 0, 8, 0);
  statusBar()->addPermanentWidget(activity);
  statusBar()->addPermanentWidget(sound);
  connect(&session_.messages, &Messages::said, statusBar(),
          [this](const QString& text) { statusBar()->showMessage(text, 10'000); });
  connect(&session_.baker, &Baker::status_changed, activity,
          [this, activity] { activity->setText(describe_activity(session_.baker)); });
  connect(&session_.output, &SoundOutput::changed, sound, [this, sound] {
    sound->setText(session_.output.problem().isEmpty() ? "" : "No sound: " + session_.output.problem());
  });
}

void MainWindow::follow_document() {
  leave_camera();
  pages_->setCurrentIndex(session_.is_open() ? 1 : 0);
  if (!session_.is_open()) return;
  viewport_->setFocus();
  // Panels can be resized only after they are shown.
  if (!std::exchange(has_shown_panels_, true) && !restore_panels(*workspace_)) panels_.arrange(0);
}

void MainWindow::show_state() {
  const Document& document = session_.document;
  std::filesystem::path name = document.file();
  if (name.empty() && document.has_level()) name = "untitled";
  if (name.empty() && session_.baker.other()) name = session_.baker.other()->file;
  setWindowTitle(name.empty() ? "Earshot" : path_to_qt(name.filename()) + "[*] – Earshot");
  setWindowModified(document.is_modified());
  panel_menu_->setEnabled(session_.is_open());
  actions_.refresh();
}

void MainWindow::leave_camera() {
  if (aimed_at_ && !aimed_at_->empty()) {
    remember_camera(*aimed_at_, session_.view.camera());
    remember_hidden_and_locked(*aimed_at_, session_.view.options());
  }
  aimed_at_.reset();
}

void MainWindow::aim_camera() {
  if (aimed_at_ || !session_.view.place()) return;
  aimed_at_ = session_.document.file();
  session_.view.change_options([&](ViewOptions& view) { restore_hidden_and_locked(session_.document.file(), view); });
  const std::optional<Camera> remembered = remembered_camera(session_.document.file());
  Camera camera = remembered.value_or(Camera{.yaw_deg = 12, .pitch_deg = -56});
  camera.size_px = session_.view.camera().size_px;
  session_.view.set_camera(camera);
  if (!remembered) frame_level(session_);
}

bool MainWindow::eventFilter(QObject* /*watched*/, QEvent* event) {
  // While a list or a menu is open, Esc belongs to it, and is not the shortcut that clears the selection.
  const bool is_escape =
      event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape;
  if (!is_escape || QApplication::activePopupWidget() == nullptr) return false;
  event->accept();
  return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->setAccepted(flow_.may_close());
  if (!event->isAccepted()) return;
  leave_camera();
  remember_geometry(*this);
  if (has_shown_panels_) remember_panels(*workspace_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!local_files_in(*event->mimeData()).empty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  std::vector<std::filesystem::path> files = local_files_in(*event->mimeData());
  if (files.empty()) return;
  event->acceptProposedAction();
  const FileKind kind = kind_of(files.front());
  std::erase_if(files, [&](const auto& file) { return kind_of(file) != kind; });
  if (kind == FileKind::sound && session_.view.place()) {
    const QPoint point = viewport_->mapFrom(this, event->position().toPoint());
    add_sources_at(session_, files, pixel_of(viewport_->rect().contains(point) ? point : viewport_->rect().center()));
    return;
  }
  // Opening is deferred, so that the program that the files were dragged from does not wait for our dialogs.
  QTimer::singleShot(0, this, [this, files] { flow_.open(files); });
}

}  // namespace earshot
