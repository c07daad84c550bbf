#include "widgets/window/personal_state.h"

#include <QFileInfo>
#include <QSettings>

#include "core/base/hash.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

constexpr qsizetype most_recent_projects = 10;

QString project_key(const char* group, const std::filesystem::path& project_file) {
  return QString(group) + '/' + QString::number(hash_bytes(path_to_utf8(project_file)), 16);
}

constexpr std::array remembered_sets{std::pair("hidden", &ViewOptions::hidden),
                                     std::pair("locked", &ViewOptions::locked)};

}  // namespace

std::vector<std::filesystem::path> recent_projects() {
  std::vector<std::filesystem::path> files;
  for (const QString& name : QSettings().value("recent").toStringList()) {
    if (QFileInfo::exists(name)) files.push_back(path_from_qt(name));
  }
  return files;
}

void remember_project(const std::filesystem::path& file) {
  QStringList names = QSettings().value("recent").toStringList();
  names.removeAll(path_to_qt(file));
  names.prepend(path_to_qt(file));
  QSettings().setValue("recent", names.mid(0, most_recent_projects));
}

std::optional<Camera> remembered_camera(const std::filesystem::path& project_file) {
  std::vector<float> numbers;
  for (const QString& text : QSettings().value(project_key("cameras", project_file)).toStringList()) {
    numbers.push_back(text.toFloat());
  }
  if (numbers.size() != 7 || numbers[5] <= 0) return std::nullopt;
  return Camera{{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4], numbers[5], numbers[6] != 0};
}

void remember_camera(const std::filesystem::path& project_file, const Camera& camera) {
  QStringList numbers;
  for (const float number : {camera.position.x, camera.position.y, camera.position.z, camera.yaw_deg, camera.pitch_deg,
                             camera.distance_m, camera.top_view ? 1.0F : 0.0F}) {
    numbers.append(QString::number(number));
  }
  QSettings().setValue(project_key("cameras", project_file), numbers);
}

void restore_hidden_and_locked(const std::filesystem::path& project_file, ViewOptions& view) {
  for (const auto& [group, set] : remembered_sets) {
    (view.*set).clear();
    for (const QString& id : QSettings().value(project_key(group, project_file)).toStringList())
      (view.*set).insert(id.toStdString());
  }
}

void remember_hidden_and_locked(const std::filesystem::path& project_file, const ViewOptions& view) {
  for (const auto& [group, set] : remembered_sets) {
    QStringList ids;
    for (const ObjectId& id : view.*set) ids.append(to_qt(id));
    QSettings().setValue(project_key(group, project_file), ids);
  }
}

void restore_geometry(QWidget& window) {
  window.restoreGeometry(QSettings().value("window/geometry").toByteArray());
}

void remember_geometry(const QWidget& window) {
  QSettings().setValue("window/geometry", window.saveGeometry());
}

bool restore_panels(QMainWindow& workspace) {
  return workspace.restoreState(QSettings().value("window/docks").toByteArray());
}

void remember_panels(const QMainWindow& workspace) {
  QSettings().setValue("window/docks", workspace.saveState());
}

}  // namespace earshot
