#include "widgets/panels/common/bookmarks_panel.h"

#include <QEvent>
#include <QGridLayout>

namespace earshot {

BookmarksPanel::BookmarksPanel(const Models& models)
    : models_(models),
      list_(new QListWidget),
      note_(new QPlainTextEdit),
      remove_(make_button("Remove", "Delete the selected bookmark",
                          [this] {
                            models_.document.edit("Remove bookmark", [&](Project& project) {
                              std::erase_if(project.bookmarks,
                                            [&](const Bookmark& bookmark) { return bookmark.id == current_; });
                            });
                          })),
      add_(make_button("Add", "Bookmark the camera and the listener (B)", [this] { add_bookmark_here(); })) {
  list_->setObjectName("bookmarks");
  list_->setToolTip("Click a bookmark to go to it, or double-click to rename it");
  note_->installEventFilter(this);
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(4, 4, 4, 4);
  layout->addWidget(list_, 0, 0, 3, 1);
  layout->addWidget(note_, 0, 1, 3, 1);
  layout->addWidget(add_, 0, 2);
  layout->addWidget(remove_, 1, 2);
  layout->setColumnStretch(0, 1);
  layout->setColumnStretch(1, 2);

  connect(list_, &QListWidget::clicked, this, [this](const QModelIndex& index) { go_to(index.row()); });
  connect(list_, &QListWidget::activated, this, [this](const QModelIndex& index) { go_to(index.row()); });
  connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    models_.document.edit("Rename bookmark", [&](Project& project) {
      project.bookmarks.at(list_->row(item)).name = item->text().toStdString();
    });
  });
  // A pause in typing commits the note as an undo step, so that the note is in the project before the user saves.
  note_timer_.setSingleShot(true);
  note_timer_.setInterval(std::chrono::milliseconds(500));
  connect(note_, &QPlainTextEdit::textChanged, &note_timer_, qOverload<>(&QTimer::start));
  connect(&note_timer_, &QTimer::timeout, this, &BookmarksPanel::commit_note);
  connect(&models.document, &Document::changed, this, &BookmarksPanel::refresh);
  refresh();
}

bool BookmarksPanel::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusOut) commit_note();
  return QWidget::eventFilter(watched, event);
}

void BookmarksPanel::add_bookmark_here() {
  commit_note();
  const Camera& camera = models_.view.camera();
  const Pose listener = models_.poses.listener_pose();
  models_.document.edit("Add bookmark", [&](Project& project) {
    current_ = add_bookmark(project, {.name = "Bookmark",
                                      .camera = {round_to(camera.position, 1000), camera.yaw_deg},
                                      .camera_pitch_deg = camera.pitch_deg,
                                      .top_view = camera.top_view,
                                      .camera_distance_m = camera.distance_m,
                                      .listener = {round_to(listener.position, 1000), listener.yaw_deg}});
  });
}

void BookmarksPanel::go_to(int row) {
  commit_note();
  const Bookmark bookmark = models_.document.shown().bookmarks.at(row);
  current_ = bookmark.id;
  models_.view.set_tool(Tool::select);
  models_.document.select({});
  models_.view.set_camera({bookmark.camera.position, bookmark.camera.yaw_deg, bookmark.camera_pitch_deg,
                           bookmark.camera_distance_m, bookmark.top_view, models_.view.camera().size_px});
  models_.poses.move_listener("Go to bookmark", bookmark.listener);
  refresh();
}

void BookmarksPanel::commit_note() {
  if (!note_->document()->isModified()) return;
  note_->document()->setModified(false);
  models_.document.edit("Edit note", [&](Project& project) {
    if (Bookmark* bookmark = find_object(project.bookmarks, current_)) {
      bookmark->note = note_->toPlainText().toStdString();
    }
  });
}

void BookmarksPanel::refresh() {
  const std::vector<Bookmark>& bookmarks = models_.document.shown().bookmarks;
  const QSignalBlocker quiet(list_);
  while (list_->count() > std::ssize(bookmarks)) delete list_->item(list_->count() - 1);
  for (int row = 0; row < std::ssize(bookmarks); ++row) {
    QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(icon("bookmark"), "", list_);
    item->setFlags(item->flags() | Qt::ItemIsEditable);
    item->setText(to_qt(bookmarks[row].name));
  }
  const Bookmark* current = find_object(bookmarks, current_);
  list_->setCurrentRow(current != nullptr ? static_cast<int>(current - bookmarks.data()) : -1);
  const QString note = current != nullptr ? to_qt(current->note) : "";
  if (!note_->document()->isModified() && note_->toPlainText() != note) note_->setPlainText(note);
  const bool can_save = models_.document.has_level();
  QString hint = bookmarks.empty() ? "Press B to bookmark the current camera and listener positions."
                                   : "Click a bookmark to go there.";
  if (!can_save) hint = "Bookmarks are saved in a project. Open a project to add bookmarks.";
  note_->setPlaceholderText(current != nullptr ? "Type a note, such as what to listen for here" : hint);
  note_->setReadOnly(current == nullptr);
  add_->setEnabled(can_save);
  remove_->setEnabled(current != nullptr);
}

}  // namespace earshot
