#include <QLabel>
#include <QProcess>
#include <QStandardPaths>

#include "core/base/os/system.h"
#include "tests/support/regex.h"
#include "tests/widgets/editor_test.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

std::optional<std::filesystem::path> autosaved_file() {
  std::error_code absent;
  const auto root = path_from_qt(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation)) / "recovery";
  for (const auto& entry : std::filesystem::directory_iterator(root, absent)) {
    if (std::filesystem::exists(entry.path() / "unsaved.earshot", absent)) return entry.path() / "unsaved.earshot";
  }
  return std::nullopt;
}

TEST_F(EditorFiles, AKilledEditorRecoversItsWork) {
  SKIP_ON_WINDOWS(needs_shell);
  QProcess doomed;
  doomed.start(path_to_qt(program_folder() / "earshot"), {path_to_qt(file)});
  const auto xdotool = [](const QStringList& arguments) { ASSERT_EQ(QProcess::execute("xdotool", arguments), 0); };
  xdotool({"search", "--sync", "--onlyvisible", "--name", "^rooms.earshot", "windowfocus", "--sync", "key", "--window",
           "0", "ctrl+a", "ctrl+d"});
  wait_until("the edit is autosaved", [] { return autosaved_file().has_value(); });
  EXPECT_TRUE(find_recoveries().empty()) << "a running editor's work is not up for recovery";
  doomed.kill();
  doomed.waitForFinished();

  EditorDriver editor;
  editor.expect_question("Recover");
  editor.window.start({});
  ASSERT_EQ(editor.document.project().sources.size(), 2);
  EXPECT_EQ(editor.document.project().sources[1].sound, sound);
  EXPECT_EQ(on_disk().sources.size(), 1);
  editor.key("Ctrl+S");
  EXPECT_EQ(on_disk().sources.size(), 2);
  EXPECT_FALSE(autosaved_file());
}

TEST_F(Editor, ClosingWithUnsavedWorkAsksFirst) {
  click_at(pixel_at(radio_at));
  key("Del");
  expect_question("Cancel");
  EXPECT_FALSE(window.close());
  expect_question("Save");
  EXPECT_TRUE(window.close());
  EXPECT_TRUE(on_disk().sources.empty());
}

TEST_F(Editor, AReadOnlyFileIsLeftAloneUntilItIsCheckedOut) {
  const Project original = project();
  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  click_at(pixel_at(radio_at));
  key("Del");
  expect_question("Retry");
  expect_question("Cancel");
  key("Ctrl+S");
  EXPECT_THAT(last_question.toStdString(), HasSubstr("read-only"));
  EXPECT_EQ(on_disk(), original);
  EXPECT_TRUE(document.is_modified());

  expect_dialog([&](QDialog& /*dialog*/) {
    std::filesystem::permissions(file, std::filesystem::perms::owner_all);
    return true;
  });
  expect_question("Retry");
  key("Ctrl+S");
  EXPECT_TRUE(on_disk().sources.empty());

  std::filesystem::permissions(file, std::filesystem::perms::owner_read);
  expect_question("Save As…");
  expect_file_dialog(folder / "copy");
  key("Ctrl+S");
  EXPECT_EQ(document.file(), folder / "copy.earshot");
}

TEST_F(Editor, AProjectChangedOnDiskIsOfferedAndReloadingCanBeUndone) {
  click_at(pixel_at(radio_at));
  key("Ctrl+D");
  const Project mine = project();
  Project theirs = on_disk();
  theirs.listeners[0].name = "theirs";
  save_project(theirs, file);
  expect_question("Reload");
  wait_for_dialogs();
  EXPECT_EQ(project(), theirs);
  EXPECT_FALSE(document.is_modified());
  key("Ctrl+Z");
  EXPECT_EQ(project(), mine);
}

TEST_F(Editor, AMeshOrSoundChangedOnDiskReloadsAndTheBakeGoesStale) {
  document.edit("material", [](Project& edited) { edited.tuning.materials["Wall"] = "carpet"; });
  key("Ctrl+B");
  wait_until("the bake is saved", [&] { return session.baker.saved().has_value(); });
  write_file(mesh, two_rooms().solid({{1, 0, 1}, {2, 3, 2}}).to_obj());
  wait_until("the mesh is reloaded", [&] { return session.view.place()->level->mesh.triangles.size() == 30; });
  EXPECT_EQ(session.level.loaded()->materials.at(0).name, "carpet");
  EXPECT_THAT(find<QLabel>("bake file")->text().toStdString(),
              HasMatch("Stale: [1-9][0-9]* probes are out of date because geometry"));

  const int64_t clap_frames = session.sounds.bank().at(sound)->frames;
  write_file(sound, read_file(file_of(TestSound::spoken_line)));
  wait_until("the sound is reloaded", [&] {
    return session.sounds.bank().contains(sound) && session.sounds.bank().at(sound)->frames > clap_frames;
  });
}

TEST_F(Editor, AMeshReloadsWhenAFileThatItRefersToChanges) {
  const auto texture = [&] { return session.view.place()->level->look_of("Wall").texture; };
  folder.write("rooms.mtl", "newmtl Wall\nmap_Kd brick.png\n");
  write_file(mesh, "mtllib rooms.mtl\n" + two_rooms().to_obj());
  wait_until("the mesh is reloaded", [&] { return texture() == "brick.png"; });
  folder.write("rooms.mtl", "newmtl Wall\nmap_Kd carpet.png\n");
  wait_until("the materials are reloaded", [&] { return texture() == "carpet.png"; });
  EXPECT_EQ(session.level.loaded()->materials.at(0).name, "carpet");
}

TEST_F(EditorFiles, BadFilesAreNamedAndAMissingMeshLoadsOnceItIsBack) {
  EditorDriver editor;
  editor.expect_question("OK");
  editor.window.start({folder.write("empty.earshot", "")});
  EXPECT_THAT(editor.last_question.toStdString(), HasSubstr("empty.earshot: the file is empty"));

  std::filesystem::rename(mesh, folder / "away.obj");
  editor.window.start({file});
  wait_until("the level fails", [&] { return !editor.session.level.problem().empty(); });
  EXPECT_THAT(editor.session.level.problem(), HasSubstr("rooms.obj: no such file"));
  std::filesystem::rename(folder / "away.obj", mesh);
  editor.wait_until_settled();
  EXPECT_EQ(editor.session.level.problem(), "");
}

TEST_F(Editor, AMeshThatCrashesTheImporterLeavesTheEditorWorking) {
  SKIP_ON_WINDOWS(needs_stack_overflow);
  const std::filesystem::path endless = folder.write("endless.dae", endless_collada);
  document.edit("Add", [&](Project& edited) { edited.meshes.push_back({.file = endless, .id = "endless"}); });
  wait_until("the level fails", [&] { return !session.level.problem().empty(); });
  EXPECT_THAT(session.level.problem(), HasSubstr("endless.dae: the importer crashed on it"));
  key("Ctrl+Z");
  wait_until("the level is back", [&] { return session.level.problem().empty(); });
  wait_until_settled();
}

TEST_F(Editor, AProjectInAReadOnlyFolderBakesIntoTheCacheAndFindsThatAgain) {
  SKIP_ON_WINDOWS(needs_read_only_folder);
  const ReadOnlyFolder read_only(folder.path());
  key("Ctrl+B");
  wait_until("the bake is saved", [&] { return session.baker.saved().has_value(); });
  EXPECT_FALSE(std::filesystem::exists(bake_file_of(file)));
  window.start({file});
  EXPECT_FALSE(session.baker.saved().has_value());
  wait_until("the bake is read", [&] { return session.baker.saved().has_value(); });
}

TEST_F(Editor, AProjectFromANewerEarshotIsNotSavedOver) {
  const std::filesystem::path later = folder.write("later.earshot", R"({"format": 2})");
  EXPECT_THAT(refusal_of([&] { document.save_as(later); }), HasSubstr("from a newer Earshot, and is not replaced"));
  EXPECT_EQ(document.file(), file);
}

}  // namespace
}  // namespace earshot
