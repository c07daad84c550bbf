#include "tests/widgets/editor_test.h"

namespace earshot {
namespace {

class EditorDoors : public Editor {
 protected:
  [[nodiscard]] const Hearing& radio() const { return hearings()[0]; }

  void fit_door() {
    key("T");
    key("Shift+D");
    click_at(pixel_at({-0.3F, 0, 0.1F}));
  }
};

TEST_F(EditorDoors, OneClickFitsADoorWhichSwingsWithoutAnEditOrARebake) {
  const auto inputs = session.level.loaded()->scene.inputs;
  const float open_db = radio().mix.dry_db;
  fit_door();
  ASSERT_EQ(project().doors.size(), 1);
  EXPECT_LT(glm::distance(project().doors[0].doorway.center, Vec3(0, 1.05F, 0)), 0.05);
  EXPECT_EQ(steps(), 1);

  key("O");
  wait_until("it has shut", [&] { return radio().answer.doors.loss_db > 30.99F; });
  EXPECT_LT(radio().mix.dry_db, open_db - 10);
  EXPECT_NEAR(radio().answer.doors.losses_db()[Band::high], 40.5, 0.1) << "a new door is of solid wood";
  key("O");
  wait_until("it has opened", [&] { return radio().answer.doors.loss_db == 0; });
  EXPECT_EQ(steps(), 1);

  type(find<QWidget>("openness"), "0.5");
  key("Return");
  wait_until_settled();
  EXPECT_NEAR(radio().answer.doors.loss_db, 15.5, 0.01);
  EXPECT_EQ(session.level.loaded()->scene.inputs, inputs);
  key("Ctrl+S");
  EXPECT_EQ(on_disk().doors, project().doors);
  key("Del");
  EXPECT_THAT(project().doors, testing::IsEmpty());
  wait_until("it is heard freely", [&] { return radio().answer.doors.loss_db == 0; });
}

TEST_F(EditorDoors, AShutDoorOffersToLeaveItsLeafOut) {
  write_file(mesh, two_rooms().solid({{-0.03F, 0, -0.6F}, {0.03F, 2.1F, 0.6F}}).to_obj());
  wait_until("the leaf blocks the way", [&] { return radio().answer.has_no_path; });
  expect_question("Exclude Door Mesh");
  fit_door();
  wait_for_dialogs();
  ASSERT_EQ(project().doors.size(), 1);
  wait_until("there is a way", [&] { return !radio().answer.has_no_path; });
  click(find<QPushButton>("door leaf"));
  EXPECT_EQ(project().doors[0].leaf, std::nullopt);
  wait_until("the leaf is back", [&] { return radio().answer.has_no_path; });
}

TEST_F(EditorDoors, AnEchoCurveIsEditedAndReset) {
  key("F6");
  find<QDockWidget>("Echoes")->raise();
  auto* curves = find<QTreeWidget>("echo curves");
  wait_until("the curves are listed", [&] { return curves->topLevelItem(1)->text(0) == "Level"; });
  click_row(curves, "Level");
  auto* plot = find<QWidget>("echo curve plot");
  QTest::mouseDClick(window.windowHandle(), Qt::LeftButton, {}, plot->mapTo(&window, plot->rect().center()));
  ASSERT_TRUE(project().tuning.echoes.contains("loud"));
  EXPECT_EQ(project().tuning.echoes.at("loud").curves[EchoCurve::level_db].size(),
            EchoTuning().points_of(EchoCurve::level_db, EchoKind::loud).size() + 1);
  key("Ctrl+S");
  EXPECT_EQ(on_disk().tuning.echoes, project().tuning.echoes);
  click(find<QPushButton>("reset echo curve"));
  EXPECT_THAT(project().tuning.echoes, testing::IsEmpty());
}

}  // namespace
}  // namespace earshot
