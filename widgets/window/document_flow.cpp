#include "widgets/window/document_flow.h"

#include <fmt/format.h>

#include <QApplication>
#include <QLocale>

#include "core/bake/job/bake_warnings.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "widgets/commands/table_import_dialog.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/prompts.h"
#include "widgets/qt_text.h"
#include "widgets/window/import_dialog.h"
#include "widgets/window/personal_state.h"

namespace earshot {
namespace {

/// Returns a project for listening to a bake that has none. It has a listener at a baked probe, and a voice at a nearby
/// probe.
Project project_to_hear(const Bake& bake) {
  std::vector<Vec3> places;
  for (const ProbePointer& probe : bake.probes) {
    if (probe && !probe->summary().is_buried()) places.push_back(probe->summary().position);
  }
  const Vec3 middle = bake.geometry->bounds().center();
  if (places.empty()) places.push_back(middle);
  const Vec3 listener = std::ranges::min(
      places, {}, [&](Vec3 place) { return glm::distance(Vec2(place.x, place.z), Vec2(middle.x, middle.z)); });
  Vec3 voice = listener;
  for (const auto& [probe, weight] : listener_stencil(bake, listener).probes) voice = bake.layout->positions()[probe];
  return {.listeners = {{"player", listener}}, .sources = {{"voice", voice, file_of(TestSound::spoken_line)}}};
}

}  // namespace

DocumentFlow::DocumentFlow(QWidget& window, Session& session)
    : window_(window),
      session_(session),
      document_(session.document),
      bake_reader_([this](const std::string& problem) { refuse(problem); }) {
  connect(&document_, &Document::settled, this, [this] { watch_.watch({document_.file()}); });
  connect(&watch_, &FileWatch::changed, this, &DocumentFlow::offer_reload, Qt::QueuedConnection);
}

void DocumentFlow::refuse(const std::string& problem) {
  session_.messages.warn(problem);
  ask(&window_, "That file cannot be opened.", to_qt(problem), {"OK"});
}

void DocumentFlow::open(const std::vector<std::filesystem::path>& files, bool trust_meshes) {
  if (files.empty()) return;
  switch (kind_of(files.front())) {
    case FileKind::project:
      open_project(files.front());
      break;
    case FileKind::bake:
      open_bake(files.front());
      break;
    case FileKind::mesh:
    case FileKind::hrtf:
      import_meshes(files, trust_meshes);
      break;
    case FileKind::table:
      if (document_.has_level()) {
        import_tables_into(document_, &window_, files);
      } else {
        refuse(path_to_utf8(files.front()) + ": a table is imported into a project; open one first");
      }
      break;
    case FileKind::capture:
      if (document_.has_level()) {
        session_.captures.open(files);
        Q_EMIT session_.view.panel_wanted(PanelId::capture);
      } else {
        refuse(path_to_utf8(files.front()) + ": a capture is played in its level; open that project first");
      }
      break;
    case FileKind::library:
      refuse(path_to_utf8(files.front()) + ": a library is included by a project; open one, and use its Library panel");
      break;
    case FileKind::sound:
      refuse(path_to_utf8(files.front()) + ": a sound needs a level to play in; open one, then drop the sound into it");
      break;
  }
}

void DocumentFlow::open_demo(std::string_view name) {
  open_project(resource_file(fmt::format("projects/{0}/{0}.earshot", name)));
}

void DocumentFlow::open_project(const std::filesystem::path& file) {
  if (!may_close()) return;
  try {
    Warnings warnings;
    document_.open(file, warnings);
    session_.messages.warn_of(warnings);
    remember_project(document_.file());
  } catch (const Error& problem) {
    refuse(problem.what());
  }
}

void DocumentFlow::import_meshes(const std::vector<std::filesystem::path>& files, bool trust_meshes) {
  if (!may_close()) return;
  std::vector<std::filesystem::path> absolute(files.size());
  std::ranges::transform(files, absolute.begin(), absolute_file);
  ImportDialog dialog(&window_, absolute, trust_meshes);
  if (dialog.exec() == QDialog::Accepted) document_.start_unsaved(dialog.project());
}

void DocumentFlow::open_bake(const std::filesystem::path& file) {
  bake_reader_.submit(
      [this, file](const auto&) { return [this, other = std::make_shared<OtherBake>(file)] { show_bake(other); }; });
}

void DocumentFlow::show_bake(const std::shared_ptr<const OtherBake>& other) {
  if (!document_.has_level()) document_.start_unsaved(project_to_hear(other->bake));
  session_.baker.show_other(other);
}

std::filesystem::path DocumentFlow::suggested_file() const {
  if (!document_.file().empty()) return document_.file();
  std::filesystem::path beside = "untitled";
  if (session_.baker.other()) beside = session_.baker.other()->file;
  if (document_.has_level()) beside = document_.project().meshes.front().file;
  return beside.replace_extension(project_extension);
}

bool DocumentFlow::save() {
  if (document_.file().empty()) return save_as();
  if (document_.is_changed_on_disk()) {
    const int answer = ask(&window_, path_to_qt(document_.file().filename()) + " has changed on disk.",
                           "Saving would replace those changes with yours.", {"Save As…", "Replace", "Cancel"});
    if (answer != 1) return answer == 0 && save_as();
    document_.ignore_change_on_disk();
  }
  return save_to(document_.file());
}

bool DocumentFlow::save_as() {
  const auto file =
      ask_where_to_save(&window_, "Save the project", suggested_file(), document_.guard(), OutputKind::project);
  // The dialog has already asked whether to replace the file.
  if (file && absolute_file(*file) == document_.file() && document_.is_changed_on_disk())
    document_.ignore_change_on_disk();
  return file && save_to(*file);
}

bool DocumentFlow::save_to(const std::filesystem::path& file) {
  while (true) {
    try {
      document_.save_as(file);
      remember_project(document_.file());
      Q_EMIT session_.messages.said("Saved " + path_to_qt(file.filename()));
      return true;
    } catch (const Error& problem) {
      Q_EMIT session_.messages.said("Not saved");
      const int answer = ask(&window_, "The project was not saved, and the file is as it was.", to_qt(problem.what()),
                             {"Retry", "Save As…", "Cancel"});
      if (answer != 0) return answer == 1 && save_as();
      if (absolute_file(file) == document_.file() && document_.is_changed_on_disk()) return save();
    }
  }
}

bool DocumentFlow::may_close() {
  commit_typing();
  session_.view.set_tool(Tool::select);
  if (!document_.is_modified()) return true;
  const int answer = ask(&window_, "Save the changes to " + path_to_qt(suggested_file().stem()) + "?",
                         "Otherwise they are lost.", {"Save", "Discard", "Cancel"});
  return answer == 1 || (answer == 0 && save());
}

void DocumentFlow::offer_reload() {
  if (QApplication::activeModalWidget() != nullptr || document_.is_in_gesture()) {
    QTimer::singleShot(std::chrono::milliseconds(500), this, &DocumentFlow::offer_reload);
    return;
  }
  if (!document_.is_changed_on_disk()) return;
  const QString detail = document_.is_modified() ? "Reloading replaces your unsaved changes. Undo brings them back."
                                                 : "Reloading can be undone.";
  if (ask(&window_, path_to_qt(document_.file().filename()) + " has changed on disk.", detail, {"Reload", "Keep Mine"},
          document_.is_modified()) != 0) {
    document_.ignore_change_on_disk();
    return;
  }
  try {
    Warnings warnings;
    document_.reload(warnings);
    session_.messages.warn_of(warnings);
  } catch (const Error& problem) {
    refuse(problem.what());
  }
}

bool DocumentFlow::offer_recovery() {
  for (Recovery& recovery : find_recoveries()) {
    try {
      Warnings warnings;
      const Project project = recovery.read(warnings);
      const std::filesystem::path file = recovery.original_file();
      const QString name = path_to_qt(file.empty() ? project.meshes.front().file : file);
      const int answer = ask(
          &window_, "Earshot did not close properly. Recover your unsaved work?",
          QString("%1\nas it was on %2").arg(name, QLocale::system().toString(recovery.time(), QLocale::ShortFormat)),
          {"Recover", "Discard", "Later"});
      if (answer == 1) recovery.discard();
      if (answer != 0) continue;
      document_.start_unsaved(project, file);
      if (session_.autosaver.write_now()) recovery.discard();
      return true;
    } catch (const Error& problem) {
      session_.messages.warn(problem.what());
    }
  }
  return false;
}

void DocumentFlow::record() {
  if (session_.output.recording()) {
    session_.output.stop_recording();
  } else if (const auto file = ask_where_to_save(&window_, "Record to", suggested_file().replace_extension(".wav"),
                                                 document_.guard())) {
    session_.output.start_recording(*file);
  }
}

void DocumentFlow::bake(const BakeArea& area) {
  // The bake's file is named after the project's file, so the project must be saved first.
  if (document_.file().empty() && !save_as()) return;
  if (const auto estimate = session_.baker.estimate(area)) {
    const LoadedLevel& level = *session_.level.loaded();
    const auto warning = long_bake_warning(*estimate, level.request.quality, level.scene.level->bounds());
    if (warning && ask(&window_, "Start a long bake?", capitalized(*warning) + ".", {"Bake", "Cancel"}, true) != 0) {
      return;
    }
  }
  session_.baker.bake(area, [this](size_t lowered) {
    const std::string detail = fmt::format("{} probes in {} are better than {} quality, and would be replaced.",
                                           lowered, path_to_utf8(bake_file_of(document_.file()).filename()),
                                           quality_names.of(document_.project().bake.quality));
    return ask(&window_, "Lower the bake's quality?", to_qt(detail), {"Lower It", "Cancel"}, true) == 0;
  });
}

void DocumentFlow::save_picture() {
  const std::filesystem::path project = suggested_file();
  const std::string name =
      fmt::format("{}-{}.png", path_to_utf8(project.stem()), field_names.of(session_.heatmap.settings().field));
  if (const auto file = ask_where_to_save(&window_, "Save the heatmap", project.parent_path() / utf8_to_path(name),
                                          document_.guard())) {
    session_.heatmap.save_picture(*file);
  }
}

}  // namespace earshot
