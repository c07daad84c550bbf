#pragma once

#include <QWidget>

#include "widgets/model/session.h"

namespace earshot {

/// Opens, saves and bakes the document, and asks the user before anything would be lost.
class DocumentFlow : public QObject {
 public:
  DocumentFlow(QWidget& window, Session& session);

  /// Opens a project or a bake, or makes a new project from meshes. With `trust_meshes`, the import dialog asks nothing
  /// unless the level's size is implausible.
  void open(const std::vector<std::filesystem::path>& files, bool trust_meshes = false);
  void open_demo(std::string_view name);

  /// These two return whether the project was saved.
  bool save();
  bool save_as();

  /// Asks about unsaved changes, and returns whether the document may be closed.
  bool may_close();

  /// Offers to recover unsaved work after a crash. Returns whether any was recovered.
  bool offer_recovery();

  /// Bakes the probes within `radius_m` of the listener.
  void bake(const BakeArea& area = {});
  void save_picture();
  /// Starts a recording, or stops the current one.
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
