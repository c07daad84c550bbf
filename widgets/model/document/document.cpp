#include "widgets/model/document/document.h"

#include <utility>

#include "core/base/os/files.h"
#include "core/project/edits/tuning_edits.h"
#include "core/project/file/library_file.h"
#include "core/project/file/project_file.h"
#include "core/project/project_size.h"

namespace earshot {
namespace {

/// Returns the file's contents, or an empty string if it cannot be read. An unreadable file has nothing to reload or to
/// protect from overwriting.
std::string bytes_on_disk(const std::filesystem::path& file) {
  try {
    return read_file(file);
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

class Document::Step : public QUndoCommand {
 public:
  Step(Document& document, const QString& name, State before)
      : QUndoCommand(name),
        document_(document),
        before_(keep(std::move(before))),
        after_(keep(document.state_)),
        bytes_(approximate_bytes(*after_.project) +
               (before_.selection.size() + after_.selection.size()) * sizeof(Selected)) {}
  Step(const Step& other)
      : QUndoCommand(other.text()),
        document_(other.document_),
        before_(other.before_),
        after_(other.after_),
        bytes_(other.bytes_) {}
  Step& operator=(const Step&) = delete;
  ~Step() override = default;

  [[nodiscard]] size_t bytes() const { return bytes_; }

  void undo() override { document_.set_state({*before_.project, before_.selection}); }
  void redo() override {
    // The stack calls this when a step is pushed, and by then the change has already been made.
    if (std::exchange(is_pushed_, true)) document_.set_state({*after_.project, after_.selection});
  }

 private:
  struct Kept {
    std::shared_ptr<const Project> project;
    Selection selection;
  };

  /// Stores a state for undo. A step starts from the state in which the previous step ended, so the two steps share one
  /// copy of the project.
  Kept keep(State state) {
    std::shared_ptr<const Project> project = document_.last_kept_.lock();
    if (!project || *project != state.project) project = std::make_shared<Project>(std::move(state.project));
    document_.last_kept_ = project;
    return {project, std::move(state.selection)};
  }

  Document& document_;
  Kept before_;
  Kept after_;
  size_t bytes_;
  bool is_pushed_ = false;
};

void Document::trim_history() {
  const auto step_at = [&](int index) -> const Step& { return dynamic_cast<const Step&>(*history_.command(index)); };
  size_t bytes = 0;
  for (int index = 0; index < history_.count(); ++index) bytes += step_at(index).bytes();
  if (bytes <= undo_budget_bytes_) return;
  // A QUndoStack cannot drop its oldest steps, so the newer ones are pushed again. Freeing a quarter makes that rare.
  int first = 0;
  while (first + 1 < history_.count() && bytes > undo_budget_bytes_ / 4 * 3) bytes -= step_at(first++).bytes();
  std::vector<std::unique_ptr<Step>> kept;
  for (int index = first; index < history_.count(); ++index) kept.push_back(std::make_unique<Step>(step_at(index)));
  const int clean_index = history_.cleanIndex() - first;
  const QSignalBlocker quiet(history_);
  history_.clear();
  history_.resetClean();
  for (std::unique_ptr<Step>& step : kept) {
    if (history_.index() == clean_index) history_.setClean();
    history_.push(step.release());
  }
}

void Document::read_libraries(Project& project, Warnings& warnings) const {
  const std::vector<Library> before = state_.project.libraries ? *state_.project.libraries : std::vector<Library>();
  std::vector<Library> libraries;
  for (const std::filesystem::path& file : project.includes) {
    try {
      libraries.push_back(load_library(file, warnings));
    } catch (const Error& problem) {
      warnings.emplace_back(problem.what());
      const auto known = std::ranges::find(before, absolute_file(file), &Library::file);
      if (known != before.end()) libraries.push_back(*known);
    }
  }
  project.libraries = libraries.empty() ? nullptr : std::make_shared<std::vector<Library>>(libraries);
  try {
    check_inheritance(project, file_);
  } catch (const Error& problem) {
    warnings.emplace_back(problem.what());
  }
}

void Document::reread_libraries() {
  Warnings warnings;
  read_libraries(state_.project, warnings);
  update_shown();
  Q_EMIT changed();
  Q_EMIT settled();
  Q_EMIT warned(warnings);
}

void Document::update_shown() {
  if (other_design_) {
    Project updated = project();
    copy_design(*other_design_, updated);
    other_design_ = std::move(updated);
  }
  if (!with_game_sources_) return;
  std::vector<Source> sources = std::move(with_game_sources_->sources);
  with_game_sources_ = as_designed();
  with_game_sources_->sources = std::move(sources);
}

void Document::show_game_sources(std::optional<std::vector<Source>> sources) {
  if (sources ? with_game_sources_ && with_game_sources_->sources == *sources : !with_game_sources_) return;
  with_game_sources_ = sources ? std::optional(Project{.sources = std::move(*sources)}) : std::nullopt;
  select(selection());
  Q_EMIT changed();
  if (!gesture_) Q_EMIT settled();
}

void Document::show_design_of(const Project* other) {
  if (other == nullptr && !other_design_) return;
  end_gesture();
  other_design_ = other != nullptr ? std::optional(*other) : std::nullopt;
  select(selection());
  Q_EMIT changed();
  Q_EMIT settled();
}

std::optional<Project> Document::with_change(Project project, const Change& change) {
  const std::vector<Source> none;
  const std::vector<Source>& guests = with_game_sources_ ? with_game_sources_->sources : none;
  bool has_changed_guest = false;
  std::optional<Project> after = with_design_kept(std::move(project), [&](Project& edited) {
    // The change may refer to the sources that are shown, and must still reach the project's own.
    edited.sources.insert(edited.sources.begin(), guests.begin(), guests.end());
    change(edited);
    has_changed_guest =
        edited.sources.size() < guests.size() || !std::equal(guests.begin(), guests.end(), edited.sources.begin());
    if (!has_changed_guest) edited.sources.erase(edited.sources.begin(), edited.sources.begin() + std::ssize(guests));
  });
  if (after && !has_changed_guest) return after;
  refuse(has_changed_guest ? &Document::refused_for_game : &Document::refused);
  return std::nullopt;
}

std::optional<Project> Document::with_design_kept(Project project, const Change& change) const {
  if (!other_design_) {
    change(project);
    return project;
  }
  Project edited = project;
  copy_design(*other_design_, edited);
  change(edited);
  Project without_design_change = edited;
  copy_design(*other_design_, without_design_change);
  if (edited != without_design_change) return std::nullopt;
  copy_design(project, edited);
  return edited;
}

void Document::refuse(void (Document::*signal)()) {
  // The controls return to the values that they had.
  Q_EMIT changed();
  Q_EMIT settled();
  (this->*signal)();
}

void Document::set_state(State state) {
  Warnings warnings;
  state.project.libraries = state_.project.libraries;
  if (state.project.includes != state_.project.includes) read_libraries(state.project, warnings);
  const State before = std::exchange(state_, std::move(state));
  update_shown();
  state_.selection = existing_part(shown(), std::move(state_.selection));
  if (before.selection != state_.selection) chosen_ = SelectionIndex(state_.selection);
  if (before.project != state_.project) Q_EMIT changed();
  if (before.selection != state_.selection) Q_EMIT selection_changed();
  if (!warnings.empty()) Q_EMIT warned(warnings);
}

void Document::replace(Project project, std::filesystem::path file, std::string disk_bytes, bool is_saved) {
  gesture_.reset();
  other_design_.reset();
  with_game_sources_.reset();
  file_ = std::move(file);
  Warnings warnings;
  read_libraries(project, warnings);
  std::ranges::copy(unknown_names(project), std::back_inserter(warnings));
  state_ = {std::move(project), {}};
  chosen_ = {};
  disk_bytes_ = std::move(disk_bytes);
  history_.clear();
  if (!is_saved) history_.resetClean();
  Q_EMIT replaced();
  Q_EMIT changed();
  Q_EMIT selection_changed();
  Q_EMIT settled();
  Q_EMIT warned(warnings);
}

void Document::open(const std::filesystem::path& file, Warnings& warnings) {
  const std::string bytes = read_file(file);
  const std::filesystem::path home = follow_project_link(file);
  replace(parse_project(bytes, home, warnings), absolute_file(home), bytes, true);
}

void Document::start_unsaved(Project project, std::filesystem::path file) {
  give_missing_ids(project);
  std::string bytes = bytes_on_disk(file);
  replace(std::move(project), std::move(file), std::move(bytes), false);
}

void Document::save_as(const std::filesystem::path& file) {
  end_gesture();
  guard().check(file, OutputKind::project);
  {
    const FileLock lock = lock_for_writing(file);
    if (absolute_file(file) == file_ && is_changed_on_disk())
      throw Error(file, "has changed on disk, and saving would lose that change");
    disk_bytes_ = save_project(project(), file);
  }
  file_ = absolute_file(follow_project_link(file));
  history_.setClean();
  Q_EMIT settled();
}

bool Document::is_changed_on_disk() const {
  const std::string bytes = bytes_on_disk(file_);
  return !bytes.empty() && bytes != disk_bytes_;
}

void Document::reload(Warnings& warnings) {
  std::string bytes = read_file(file_);
  const Project theirs = parse_project(bytes, file_, warnings);
  show_design_of(nullptr);
  edit("Reload", [&](Project& project) { project = theirs; });
  disk_bytes_ = std::move(bytes);
  history_.setClean();
  Q_EMIT settled();
}

void Document::ignore_change_on_disk() {
  disk_bytes_ = bytes_on_disk(file_);
  history_.resetClean();
  Q_EMIT settled();
}

void Document::edit(const QString& name, const Change& change) {
  add(name, [&](Project& project) {
    change(project);
    return selection();
  });
}

void Document::add(const QString& name, const std::function<Selection(Project&)>& change) {
  end_gesture();
  Selection added;
  std::optional<Project> after = with_change(project(), [&](Project& edited) { added = change(edited); });
  if (!after) return;
  begin_gesture(name);
  set_state({std::move(*after), std::move(added)});
  end_gesture();
}

void Document::begin_gesture(const QString& name) {
  end_gesture();
  gesture_ = {name, state_};
}

void Document::update_gesture(const Change& change) {
  if (!gesture_) return;
  if (std::optional<Project> after = with_change(gesture_->before.project, change)) {
    set_state({std::move(*after), selection()});
  }
}

void Document::end_gesture() {
  std::optional<Gesture> gesture = std::exchange(gesture_, std::nullopt);
  if (!gesture) return;
  if (gesture->before.project != project()) {
    history_.push(new Step(*this, gesture->name, std::move(gesture->before)));
    trim_history();
  }
  Q_EMIT settled();
}

void Document::cancel_gesture() {
  if (gesture_) set_state(gesture_->before);
  end_gesture();
}

void Document::undo() {
  cancel_gesture();
  show_design_of(nullptr);
  history_.undo();
  Q_EMIT settled();
}

void Document::redo() {
  cancel_gesture();
  show_design_of(nullptr);
  history_.redo();
  Q_EMIT settled();
}

void Document::select(Selection selection) {
  set_state({project(), std::move(selection)});
}

}  // namespace earshot
