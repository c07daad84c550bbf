// The editor must not destroy or lose the user's work.
#include <QPushButton>

#include "core/project/project_size.h"
#include "core/runtime/format/bake_format.h"
#include "tests/support/cli.h"
#include "tests/widgets/editor_test.h"
#include "widgets/controls/controls.h"

namespace earshot {
namespace {

class Safety : public Editor {
 protected:
  static constexpr Vec3 far_probe = player_at + Vec3(20, 0, 0);

  void use_two_probes() {
    document.edit("two probes", [&](Project& edited) {
      edited.bake.auto_probes = false;
      edited.bake.pinned_probes = {player_at, far_probe};
    });
    wait_until_settled();
  }

  void bake_with(const QString& keys) {
    const FileStamp before = FileStamp::of(bake);
    key(keys);
    wait_until("the bake is saved", [&] { return FileStamp::of(bake) != before; });
    wait_until_settled();
  }

  std::filesystem::path bake = bake_file_of(file);
};

TEST_F(Safety, SaveDialogsRefuseTheProjectsOwnFilesAndAskAgain) {
  const std::string mesh_bytes = read_file(mesh);
  const std::string sound_bytes = read_file(sound);
  for (const auto& [action, used] : {std::pair("save_as", mesh), {"picture", sound}, {"record", sound}}) {
    const std::filesystem::path other = folder / (std::string(action) + ".out");
    expect_file_dialog(used);
    expect_question("&Yes");
    expect_question("OK");
    expect_file_dialog(other);
    window.action_table()[action]->trigger();
    wait_for_dialogs();
    EXPECT_THAT(last_question.toStdString(), HasSubstr("in use")) << action;
    session.output.stop_recording();
    wait_until("the other file is written", [&] { return std::filesystem::exists(other); });
  }
  EXPECT_EQ(read_file(mesh), mesh_bytes);
  EXPECT_TRUE(read_file(sound) == sound_bytes);
}

TEST_F(Safety, TheCommandLinesAreaSurvivesTheEditorsBake) {
  session.baker.set_previews(false);
  use_two_probes();
  key("Ctrl+S");
  // The editor asks this question after it has read the file, and before it bakes. The command line runs meanwhile.
  cli_output({"bake", file, "--quality", "standard", "--near", "-3,1.6,1", "--radius", "1"});
  session.baker.bake({1}, [&](size_t /*lowered*/) {
    cli_output({"bake", file, "--near", "17,1.6,1", "--radius", "1"});
    return true;
  });
  wait_until("the editor has saved", [&] { return read_verified_bake(bake).probes_done_at(Quality::standard) == 0; });
  EXPECT_EQ(read_verified_bake(bake).probes_done(), 2);
}

TEST_F(Safety, SavingNeverLosesAChangeThatTheCommandLineHasJustMade) {
  cli_output({"add-door", file, "--near", "0,1,0"});
  EXPECT_THAT(refusal_of([&] { document.save_as(file); }), HasSubstr("has changed on disk"));
  EXPECT_EQ(on_disk().doors.size(), 1);
}

TEST_F(Safety, AnAreaBakeWritesNoOutdatedPreviewAndThePreviewGoesOn) {
  use_two_probes();
  session.baker.set_previews(false);
  document.edit("carpet", [](Project& edited) { edited.tuning.materials["Wall"] = "carpet"; });
  wait_until_settled();
  const Scene scene = session.level.loaded()->scene;
  ASSERT_EQ(count_stale_probes(*session.baker.shown(), scene), 2);
  key("Ctrl+Shift+B");
  wait_until("it bakes", [&] { return session.baker.activity() == Baker::Activity::baking; });
  session.baker.set_previews(true);
  wait_until("the preview has caught up", [&] { return count_stale_probes(*session.baker.shown(), scene) == 0; });
  const Bake saved = read_verified_bake(bake);
  EXPECT_TRUE(scene.fits(saved.probe_at(player_at)));
  EXPECT_EQ(saved.probe_at(far_probe), nullptr);
}

TEST_F(Safety, ABakeThatIsDamagedWhileOpenEndsNeitherTheEditorNorTheSound) {
  cli_output({"bake", file});
  window.start({file});
  wait_until_settled();
  session.view.show_panel(PanelId::expectations);
  wait_until("the button is ready", [&] { return find<QPushButton>("pin expectation")->isEnabled(); });
  std::ofstream(bake, std::ios::binary) << std::string(100'000, 'x');
  find<QPushButton>("pin expectation")->click();
  EXPECT_THAT(session.messages.warnings().join('\n').toStdString(), HasSubstr("rooms.bake: the file is damaged"));
  EXPECT_THAT(project().expectations, testing::IsEmpty());

  wait_until("the damage is noticed", [&] { return !session.baker.saved(); });
  wait_until_settled();
  EXPECT_EQ(hearings().at(0).answer.status, Status::ok);
  bake_with("Ctrl+B");
  EXPECT_EQ(read_verified_bake(bake).probes_done(), session.baker.shown()->probes.size());
}

TEST_F(Safety, AnErrorFromAnyButtonBecomesAWarning) {
  QPushButton* button = make_button("Fail", "", [] { throw Error("a tile is damaged"); });
  button->setParent(&window);
  button->show();
  click(button);
  EXPECT_TRUE(session.messages.warnings().contains("a tile is damaged"));
}

TEST_F(EditorFiles, UndoForgetsItsOldestStepsAtItsBudgetAndStillKnowsWhatIsSaved) {
  Project large = on_disk();
  large.sources.resize(500, large.sources[0]);
  Document document(20 * approximate_bytes(large));
  document.start_unsaved(large);
  for (int step = 1; step <= 100; ++step) {
    document.edit("gain", [&](Project& edited) { edited.sources[0].gain_db = static_cast<float>(-step); });
    ASSERT_LE(document.history().count(), 20);
    if (step == 5 || step == 90) document.save_as(file);
    if (step != 50) continue;
    ASSERT_EQ(document.history().cleanIndex(), -1) << "the saved state can no longer be reached";
  }
  const int count = document.history().count();
  EXPECT_GE(count, 14);
  for (int step = 99; step >= 100 - count; --step) {
    document.undo();
    EXPECT_EQ(document.project().sources[0].gain_db, -step);
    EXPECT_EQ(document.is_modified(), step != 90);
  }
  while (document.history().canRedo()) document.redo();
  EXPECT_EQ(document.project().sources[0].gain_db, -100);
}

}  // namespace
}  // namespace earshot
