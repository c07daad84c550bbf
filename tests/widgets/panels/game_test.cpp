#include <QCheckBox>
#include <QLineEdit>
#include <QSlider>

#include "core/checks/probing/expectation.h"
#include "core/project/edits/tuning_edits.h"
#include "core/project/library.h"
#include "tests/support/game_link.h"
#include "tests/widgets/editor_test.h"

namespace earshot {
namespace {

/// Provides the editor, and a game that runs on the window's thread in an unbaked copy of the same level.
class RunningGame : public Editor {
 protected:
  void SetUp() override {
    Editor::SetUp();
    document.edit("tune", [](Project& edited) {
      edited.tuning.states["night"] = {};
      add_door(edited, {.name = "vestry", .doorway = {{0, 1.05F, 0}, {1.2F, 2.1F}, 90}});
    });
    exported = design_data_of(project());
    start_game(EARSHOT_ANY_FREE_PORT);
    QObject::connect(&frames, &QTimer::timeout, [this] {
      if (game) game->update(0.04F);
    });
    frames.start(20);
    key("F4");
    type(find<QLineEdit>("game address"), QString("127.0.0.1:%1").arg(link->status().port));
    click(find<QPushButton>("connect to game"));
    wait_for_status("The game has another bake than the project.");
  }

  void start_game(int port) {
    game = std::make_unique<GameScene>(EarshotPose{{-4, 1.6F, -1}});
    game->add_level(world_of(empty_bake(session.level.loaded()->scene, session.level.loaded()->layout), exported));
    bell = game->add_emitter({{-4, 1.6F, 1}}, {.name = "bell"});
    link = std::make_unique<GameLink>(*game, EarshotLinkSettings{.port = port});
  }
  void wait_for_status(const QString& text) const {
    wait_until(text.toStdString(), [&] { return find<QLabel>("game differences")->text() == text; });
  }
  void wait_for_game_level(float dry_db) const {
    wait_until("the game has the level",
               [&] { return game->has_result(bell) && std::abs(game->heard(bell).result.mix.dry_db - dry_db) < 0.02; });
  }

  DesignData exported;
  std::unique_ptr<GameScene> game;
  std::unique_ptr<GameLink> link;
  EarshotEmitter bell = 0;
  QTimer frames;
};

TEST_F(RunningGame, TheEditorFollowsItAndEditsReachItAlsoAfterItsRestart) {
  const Project before = project();
  EXPECT_TRUE(window.findChild<QAction*>("game_workspace")->isChecked());
  EXPECT_FALSE(window.findChild<QAction*>("design_workspace")->isChecked());
  game->move(bell, {{4, 1, 2}});
  game->move_listener({{-2, 1.6F, 2}, {1, 0, 0}});
  earshot_scene_set_door(game->scene, "vestry", 0, nullptr);
  earshot_scene_set_state(game->scene, "night", 1, 0, nullptr);
  wait_until("the editor hears the shut door", [&] { return hearings().at(0).answer.doors.loss_db > 20; });
  EXPECT_EQ(hearings().at(0).position, Vec3(4, 1, 2));
  EXPECT_NEAR(session.poses.listener_pose().yaw_deg, -90, 0.01);
  EXPECT_TRUE(session.design.state("night").is_on);
  wait_until("the heatmap is from the game's listener", [&] {
    return session.heatmap.layer() && session.heatmap.layer()->map.viewpoint.position == Vec3(-2, 1.6F, 2);
  });
  wait_until("the voice list has the emitter", [&] {
    const auto* list = find<QTreeWidget>("voices");
    return list->topLevelItemCount() == 1 && list->topLevelItem(0)->text(0) == "bell";
  });
  document.select({{document.shown().sources.at(0).id}});
  EXPECT_TRUE(session.view.is_selection_locked());
  EXPECT_FALSE(find<QWidget>("position X")->isEnabled());
  document.edit("delete", [](Project& edited) { edited.sources.erase(edited.sources.begin()); });
  EXPECT_EQ(project(), before);

  game->move(bell, {{-2, 1.6F, 0}});
  wait_for_game_level(-6.02F);
  key("Shift+K");
  document.edit("curve", [](Project& edited) { put_curve(edited, "default", {.points = {{0, -10}}}); });
  wait_for_game_level(-16.02F);
  key("K");
  wait_for_game_level(-6.02F);
  key("K");
  wait_for_game_level(-16.02F);

  const int port = link->status().port;
  link.reset();
  game.reset();
  wait_until("the editor has its own sources again", [&] { return document.shown().sources.at(0).name == "radio"; });
  EXPECT_FALSE(session.design.state("night").is_on);
  EXPECT_TRUE(find<QWidget>("position X")->isEnabled());
  start_game(port);
  wait_for_game_level(-16.02F);

  session.baker.bake({}, [](size_t) { return true; });
  wait_until("the bake can be sent", [&] { return find<QPushButton>("send bake")->isEnabled(); });
  click(find<QPushButton>("send bake"));
  wait_for_status("The game has the project's bake and design.");
  EXPECT_EQ(game->heard(bell).result.status, EARSHOT_STATUS_OK);
}

TEST_F(RunningGame, ASessionIsRecordedScrubbedHeardAndPinned) {
  const std::filesystem::path capture = folder / "play.capture";
  expect_file_dialog(capture);
  click(find<QPushButton>("record capture"));
  wait_until("a second is recorded", [&] { return session.link.recorded_s() > 1; });
  game->move_listener({{3, 1.6F, 2}});
  game->add_emitter({{5, 1, -2}}, {.category = "physical", .name = "guard"});
  const double moved_s = session.link.recorded_s().value_or(0);
  wait_until("two more are recorded", [&] { return session.link.recorded_s() > moved_s + 2; });
  click(find<QPushButton>("record capture"));

  expect_file_dialog(capture);
  click(find<QPushButton>("open capture"));
  wait_until("the capture is open", [&] { return session.captures.playing() != nullptr; });
  EXPECT_EQ(session.link.client().state(), LinkClient::State::closed);
  EXPECT_EQ(session.poses.listener_pose().position, Vec3(-4, 1.6F, -1));
  ASSERT_EQ(document.shown().sources.size(), 1);
  key("Space");
  wait_until("the bell plays the radio's sound", [&] {
    return std::ranges::any_of(session.voices.reports(), [](const VoiceReport& voice) {
      return voice.name == "bell" && voice.state == VoiceState::playing;
    });
  });
  wait_until("playback stops at the end", [&] { return !session.transport.is_playing(); });
  auto* timeline = find<QSlider>("capture timeline");
  QTest::keyClick(timeline, Qt::Key_Home);
  EXPECT_EQ(document.shown().sources.size(), 1);
  click(timeline);
  EXPECT_NEAR(session.transport.time_s(), session.captures.playing()->capture().duration_s() / 2, 0.1);
  QTest::keyClick(timeline, Qt::Key_End);
  EXPECT_EQ(session.poses.listener_pose().position, Vec3(3, 1.6F, 2));
  ASSERT_EQ(document.shown().sources.size(), 2);
  click(find<QCheckBox>("routes"), QPoint(8, 8));
  EXPECT_TRUE(session.view.options().coverage);
  EXPECT_EQ(session.captures.routes().cells.size(), 2);

  document.select({{document.shown().sources[1].id}});
  const float heard_db = sum_db(hearings().at(1).mix.direct_db(), hearings().at(1).mix.wet_db);
  session.view.show_panel(PanelId::expectations);
  wait_until("it can be pinned", [&] { return find<QPushButton>("pin expectation")->isEnabled(); });
  click(find<QPushButton>("pin expectation"));
  ASSERT_EQ(project().expectations.size(), 1);
  const Expectation& pinned = project().expectations[0];
  EXPECT_EQ(pinned.source_position, Vec3(5, 1, -2));
  EXPECT_EQ(source_of(pinned, project())->category, "physical");
  EXPECT_TRUE(pinned.limit(Measure::loudness_db).allows(heard_db));

  session.view.show_panel(PanelId::issues);
  wait_until("the routes are checked", [&] { return session.checks.is_up_to_date(); });
  EXPECT_THAT(session.checks.report()->checks, testing::Contains(find_check("route-jump")));
  session.captures.close();
  EXPECT_EQ(session.poses.listener_pose().position, player_at);
}

}  // namespace
}  // namespace earshot
