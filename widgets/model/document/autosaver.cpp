#include "widgets/model/document/autosaver.h"

#include <QFileInfo>
#include <QStandardPaths>

#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace fs = std::filesystem;
namespace {

// Each editor has a recovery folder with these two files. A lock file beside the folder shows whether that editor is
// still running.
constexpr auto copy_name = "unsaved.earshot";
constexpr auto origin_name = "saved-as.txt";

fs::path recovery_root() {
  return path_from_qt(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "recovery";
}

QString recovery_lock_of(const fs::path& folder) {
  return path_to_qt(folder) + ".lock";
}

}  // namespace

Recovery::Recovery(fs::path folder, std::unique_ptr<QLockFile> lock)
    : folder_(std::move(folder)), lock_(std::move(lock)) {}

fs::path Recovery::original_file() const {
  std::error_code absent;
  return fs::exists(folder_ / origin_name, absent) ? utf8_to_path(read_file(folder_ / origin_name)) : fs::path();
}

QDateTime Recovery::time() const {
  return QFileInfo(path_to_qt(folder_ / copy_name)).lastModified();
}

Project Recovery::read(Warnings& warnings) const {
  return parse_project(read_file(folder_ / copy_name), folder_ / copy_name, warnings);
}

void Recovery::discard() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::vector<Recovery> find_recoveries() {
  std::vector<Recovery> found;
  std::error_code absent;
  for (const fs::path& entry : entries_of(recovery_root())) {
    if (!fs::exists(entry / copy_name, absent)) continue;
    auto lock = std::make_unique<QLockFile>(recovery_lock_of(entry));
    lock->setStaleLockTime(0);  // Only a dead process makes a lock stale, never its age.
    if (lock->tryLock()) found.emplace_back(entry, std::move(lock));
  }
  std::ranges::sort(found, std::greater(), &Recovery::time);
  return found;
}

Autosaver::Autosaver(const Document& document, Messages& messages)
    : document_(document),
      messages_(messages),
      folder_(recovery_root() / new_object_id()),
      lock_(recovery_lock_of(folder_)) {
  timer_.setSingleShot(true);
  timer_.setInterval(std::chrono::seconds(1));
  connect(&timer_, &QTimer::timeout, this, [this] {
    if (!document_.is_in_gesture()) write_now();
  });
  connect(&document, &Document::settled, this, [this] {
    if (!document_.is_modified()) {
      remove_copy();
    } else if (!timer_.isActive()) {
      timer_.start();
    }
  });
}

Autosaver::~Autosaver() {
  // If an exception is ending the editor, the copy is kept for recovery.
  if (std::uncaught_exceptions() == 0) remove_copy();
}

bool Autosaver::write_now() {
  try {
    fs::create_directories(folder_);
    if (!lock_.isLocked()) lock_.tryLock();
    if (document_.file().empty()) {
      fs::remove(folder_ / origin_name);
    } else {
      write_file(folder_ / origin_name, path_to_utf8(document_.file()));
    }
    save_project(document_.project(), folder_ / copy_name);
    return true;
  } catch (const std::runtime_error& problem) {
    messages_.warn(std::string("Autosave failed: ") + problem.what());
    return false;
  }
}

void Autosaver::remove_copy() {
  timer_.stop();
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
  lock_.unlock();
}

}  // namespace earshot
