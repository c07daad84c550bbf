#pragma once

#include "widgets/model/document/document.h"
#include "widgets/model/document/messages.h"
#include "widgets/model/document/worker.h"
#include "widgets/model/level/level_loader.h"

namespace earshot {

/// Keeps the level in step with the document and with its meshes on disk.
class LevelModel : public QObject {
  Q_OBJECT
 public:
  LevelModel(const Document& document, Messages& messages);

  /// Returns null until the first load succeeds. If a later load fails, this still returns the last good level.
  [[nodiscard]] const std::shared_ptr<const LoadedLevel>& loaded() const { return loaded_; }
  [[nodiscard]] std::optional<Scene> scene() const { return loaded_ ? std::optional(loaded_->scene) : std::nullopt; }
  [[nodiscard]] bool is_loading() const { return worker_.is_busy(); }
  /// Returns the reason why the last load failed, or an empty string.
  [[nodiscard]] const std::string& problem() const { return problem_; }

 Q_SIGNALS:
  void changed();

 private:
  void load_if_needed();
  void watch_files();
  void load();
  void take(std::shared_ptr<const LoadedLevel> loaded);

  const Document& document_;
  Messages& messages_;
  Project requested_;
  std::shared_ptr<const LoadedLevel> loaded_;
  std::string problem_;
  FileWatch watch_;
  LevelLoader loader_;
  Worker worker_;
};

}  // namespace earshot
