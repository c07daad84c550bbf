#pragma once

#include <QUndoStack>

#include "core/base/error.h"
#include "core/project/edits/edits.h"
#include "core/project/file/output_guard.h"

namespace earshot {

/// The open project, its file, its selection and its undo history. Every change to the project goes through here.
class Document : public QObject {
  Q_OBJECT
 public:
  using Change = std::function<void(Project&)>;

  /// The oldest undo steps are forgotten when the history takes more memory than this. The latest step is always kept.
  explicit Document(size_t undo_budget_bytes = 256'000'000) : undo_budget_bytes_(undo_budget_bytes) {}

  /// Returns the project as it is saved, baked and exported.
  [[nodiscard]] const Project& project() const { return state_.project; }
  /// Returns the project with the design that is shown, which is project() unless another design is shown.
  [[nodiscard]] const Project& as_designed() const { return other_design_ ? *other_design_ : project(); }
  /// Returns the project as the panels and the viewport show it, which is as_designed() unless a game's sources are
  /// shown.
  [[nodiscard]] const Project& shown() const { return with_game_sources_ ? *with_game_sources_ : as_designed(); }
  /// Shows the design of `other` in place of the project's own, or the project's own again if `other` is null. The
  /// other design cannot be edited: an edit that would change it is refused, and any other edit applies as usual. Undo
  /// and redo return to the project's own design.
  void show_design_of(const Project* other);
  [[nodiscard]] bool shows_other_design() const { return other_design_.has_value(); }
  /// Shows a game's sources in place of the project's own, or the project's own again. An edit that would change a
  /// game's source is refused.
  void show_game_sources(std::optional<std::vector<Source>> sources);
  [[nodiscard]] bool shows_game_sources() const { return with_game_sources_.has_value(); }
  /// Returns the project's file, or an empty path if the project has never been saved.
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Returns whether the project has meshes. A project without meshes only holds the listener and sources for a bake
  /// that was opened on its own, and cannot be saved.
  [[nodiscard]] bool has_level() const { return !project().meshes.empty(); }
  [[nodiscard]] bool is_modified() const { return has_level() && !history_.isClean(); }
  /// Returns the guard that keeps an output from replacing one of the project's files.
  [[nodiscard]] OutputGuard guard() const { return {project(), file_}; }
  [[nodiscard]] const QUndoStack& history() const { return history_; }

  /// These two replace the project and start a new undo history. If open() throws, the document is unchanged.
  void open(const std::filesystem::path& file, Warnings& warnings);
  void start_unsaved(Project project, std::filesystem::path file = {});

  /// Throws if the file is one of the project's inputs, or if it is the document's own file and has changed on disk.
  void save_as(const std::filesystem::path& file);

  /// Returns whether the file's contents differ from what this document last read or wrote.
  [[nodiscard]] bool is_changed_on_disk() const;
  /// Replaces the project with the version on disk, as an undo step.
  void reload(Warnings& warnings);
  /// Keeps the version in memory in spite of a change on disk, and marks the document as modified.
  void ignore_change_on_disk();

  /// Reloads the included libraries. Libraries are not part of the undo history: they always have the contents that
  /// were last read from their files.
  void reread_libraries();

  /// Applies `change` as one undo step. A change that has no effect adds no step.
  void edit(const QString& name, const Change& change);
  /// Works like edit(), for a change that returns the new selection.
  void add(const QString& name, const std::function<Selection(Project&)>& change);

  /// Starts a gesture, such as a drag, which becomes one undo step. Each update_gesture() applies its change to the
  /// project as it was when the gesture began.
  void begin_gesture(const QString& name);
  void update_gesture(const Change& change);
  void end_gesture();
  void cancel_gesture();
  [[nodiscard]] bool is_in_gesture() const { return gesture_.has_value(); }

  void undo();
  void redo();

  [[nodiscard]] const Selection& selection() const { return state_.selection; }
  /// Returns the selection as an index, for testing many objects quickly.
  [[nodiscard]] const SelectionIndex& chosen() const { return chosen_; }
  void select(Selection selection);

 Q_SIGNALS:
  /// The whole document has been replaced. The other signals are emitted after this one.
  void replaced();
  void changed();
  void selection_changed();
  /// The file's name or the modified flag may have changed, or a gesture has ended.
  void settled();
  void warned(const Warnings& warnings);
  /// An edit has been refused, because it would have changed the other design that is shown.
  void refused();
  /// An edit has been refused, because it would have changed one of a game's sources.
  void refused_for_game();

 private:
  class Step;
  struct State {
    Project project;
    Selection selection;
  };
  struct Gesture {
    QString name;
    State before;
  };

  void replace(Project project, std::filesystem::path file, std::string disk_bytes, bool is_saved);
  /// Returns `project` with a change that was made while looking at shown(), or refuses the change and returns nothing.
  [[nodiscard]] std::optional<Project> with_change(Project project, const Change& change);
  [[nodiscard]] std::optional<Project> with_design_kept(Project project, const Change& change) const;
  void refuse(void (Document::*signal)());
  void update_shown();
  void set_state(State state);
  void trim_history();
  /// Loads the project's libraries. A library that cannot be read keeps its previous contents, and adds a warning.
  void read_libraries(Project& project, Warnings& warnings) const;

  size_t undo_budget_bytes_;
  State state_;
  std::optional<Project> other_design_;
  std::optional<Project> with_game_sources_;
  SelectionIndex chosen_;
  std::weak_ptr<const Project> last_kept_;
  std::filesystem::path file_;
  std::string disk_bytes_;
  std::optional<Gesture> gesture_;
  QUndoStack history_;
};

}  // namespace earshot
