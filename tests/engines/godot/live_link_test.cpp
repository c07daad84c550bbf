// The sample game in real Godot, tuned from the real editor window. This file is a part of earshot-editor-tests.
#include <QLineEdit>
#include <future>

#include "core/base/os/files.h"
#include "tests/engines/godot/godot_project.h"
#include "tests/support/editor_driver.h"
#include "widgets/controls/curve_plot.h"

namespace earshot {
namespace {

class GodotLiveLink : public Godot, protected EditorDriver {
 protected:
  void TearDown() override {
    if (!running.valid()) return;
    write_file(game / "stop", "");
    running.get();
  }

  [[nodiscard]] Json heard_in_game() const { return Json::parse(read_file(game / "heard.json")); }
  /// Returns the level of the game's mix, once the reverb has had time to follow a change.
  [[nodiscard]] double settled_db() const {
    const int until = heard_in_game()["seconds"].get<int>() + 4;
    wait_until("the game has played on", [&] { return heard_in_game()["seconds"].get<int>() >= until; });
    return heard_in_game()["db"].get<double>();
  }

  std::future<std::string> running;
};

TEST_F(GodotLiveLink, ADraggedCurvePointChangesTheGamesAudioAndTheSessionIsCaptured) {
  add_sample();
  const std::string project = game / "church/church.earshot";
  cli_output({"bake", project, "--quality", "draft", "--near", "-7.5,1.6,-4.5", "--radius", "4"});
  cli_output({"export", project, "--target", "game", "-o", game / "acoustics"});
  import_files();
  running = std::async(std::launch::async, [this] { return run_script("live"); });
  window.start({project});
  wait_until("the level is loaded", [&] { return session.baker.shown() != nullptr; });
  session.baker.set_previews(false);
  wait_until_settled();
  wait_until("the game plays", [&] { return exists(game / "heard.json"); });

  key("F4");
  type(find<QLineEdit>("game address"), QString("127.0.0.1:%1").arg(heard_in_game()["port"].get<int>()));
  click(find<QPushButton>("connect to game"));
  wait_until("the game is followed",
             [&] { return find<QLabel>("game differences")->text() == "The game has the project's bake and design."; });
  EXPECT_EQ(find<QLabel>("game connection")->text(), "Connected to Earshot church.");
  ASSERT_EQ(document.shown().sources.size(), 1);
  EXPECT_LT(glm::distance(session.poses.listener_pose().position, Vec3(-7.5, 1.6, -4.5)), 0.01);
  document.select({{document.shown().sources[0].id}});
  ASSERT_EQ(session.design.shown_category().name(), "speech");
  const double game_before_db = settled_db();
  const float editor_before_db = hearings().at(0).mix.dry_db;

  session.view.show_panel(PanelId::curves);
  pick("curve menu", {"Distance", "→ Gain"});
  auto* plot = find<CurvePlot>("curve plot");
  const auto pixel_of = [&](float gain_db) {
    return plot->frame().pixel_of({hearings().at(0).answer.straight_m, gain_db}).toPoint();
  };
  const auto in_viewport = [&](QPoint pixel) {
    const QPoint point = window.viewport().mapFromGlobal(plot->mapToGlobal(pixel));
    return Vec2(point.x(), point.y());
  };
  QTest::mouseDClick(plot, Qt::LeftButton, {}, pixel_of(-2));
  drag(in_viewport(pixel_of(-2)), in_viewport(pixel_of(-12)));
  const double change_db = hearings().at(0).mix.dry_db - editor_before_db;
  EXPECT_NEAR(change_db, -12, 1.5);
  EXPECT_NEAR(measured("the game's change dB", static_cast<float>(settled_db() - game_before_db)), change_db, 0.5);

  write_file(game / "stop", "");
  running.get();
  wait_until("the editor waits for the game again", [&] { return !document.shows_game_sources(); });
  EXPECT_THAT(cli_output({"check", project, "--capture", game / "game.capture"}), HasSubstr("No findings"));
}

}  // namespace
}  // namespace earshot
