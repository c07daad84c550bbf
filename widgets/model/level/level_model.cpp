#include "widgets/model/level/level_model.h"

#include "core/bake/layout/probe_placement.h"
#include "core/project/library.h"
#include "widgets/qt_text.h"

namespace earshot {

LevelModel::LevelModel(const Document& document, Messages& messages)
    : document_(document), messages_(messages), worker_([this](const std::string& problem) {
        problem_ = problem;
        messages_.warn(problem);
        Q_EMIT changed();
      }) {
  connect(&document, &Document::replaced, this, [this] {
    worker_.cancel();
    loaded_ = nullptr;
    problem_.clear();
    load();
  });
  connect(&document, &Document::settled, this, &LevelModel::load_if_needed);
  connect(&watch_, &FileWatch::changed, this, [this](const std::filesystem::path& file) {
    Q_EMIT messages_.said(path_to_qt(file.filename()) + " changed on disk; reloading it");
    load();
  });
}

void LevelModel::load_if_needed() {
  const Project& project = document_.project();
  const auto differs = [&](auto table) { return all_entries(project, table) != all_entries(requested_, table); };
  if (project.meshes != requested_.meshes || project.part_rules != requested_.part_rules ||
      differs(&Tuning::materials) || differs(&Tuning::custom_materials) || project.bake != requested_.bake ||
      project.room_edits != requested_.room_edits || door_leaves(project) != door_leaves(requested_) ||
      floor_anchors(project) != floor_anchors(requested_)) {
    load();
  }
}

void LevelModel::watch_files() {
  // A mesh file may refer to others, such as a .bin or .mtl file.
  std::vector<std::filesystem::path> files =
      loaded_ ? loaded_->scene.level->sources.files() : std::vector<std::filesystem::path>();
  for (const MeshReference& mesh : requested_.meshes) files.push_back(mesh.file);
  watch_.watch(files);
}

void LevelModel::load() {
  requested_ = document_.project();
  watch_files();
  if (requested_.meshes.empty()) return;
  worker_.submit([this, project = requested_](const std::stop_token& stop) {
    return [this, loaded = loader_.load(project, stop)] { take(loaded); };
  });
}

void LevelModel::take(std::shared_ptr<const LoadedLevel> loaded) {
  if (!loaded_ || loaded_->scene.level != loaded->scene.level) {
    messages_.warn_of(loaded->scene.level->warnings);
    if (const auto doubt = implausible_size(loaded->scene.level->bounds())) {
      messages_.warn(*doubt + " in the Inspector");
    }
  }
  loaded_ = std::move(loaded);
  watch_files();
  problem_.clear();
  Q_EMIT changed();
}

}  // namespace earshot
