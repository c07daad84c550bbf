#pragma once

#include <QWidget>

#include "widgets/model/session.h"

namespace earshot {

/// Opening, saving and baking, with the questions that keep the user from losing anything.
class DocumentFlow : public QObject {
 public:
  DocumentFlow(QWidget& window, Session& session);

  /// A project, a bake, or meshes to make a project of. `trust_meshes` skips the import's questions unless the size is
  /// implausible.
  void open(const std::vector<std::filesystem::path>& files, bool trust_meshes = false);
  void open_demo(std::string_view name);

  /// These say whether it was saved.
  bool save();
  bool save_as();

  /// Asks about unsaved work, and says whether the document may go.
  bool may_close();

  /// Says whether work was recovered.
  bool offer_recovery();

  /// The probes within that distance of the listener.
  void bake(float radius_m = infinity);
  void save_picture();
  /// Starts a recording, or stops the one that runs.
  void record();

 private:
  void open_project(const std::filesystem::path& file);
  void import_meshes(const std::vector<std::filesystem::path>& files, bool trust_meshes);
  void open_bake(const std::filesystem::path& file);
  void show_bake(const std::shared_ptr<const OtherBake>& other);
  bool save_to(const std::filesystem::path& file);
  void offer_reload();
  void refuse(const std::string& problem);
  [[nodiscard]] std::filesystem::path suggested_file() const;

  QWidget& window_;
  Session& session_;
  Document& document_;
  FileWatch watch_;
  Worker bake_reader_;
};

}  // namespace earshot
