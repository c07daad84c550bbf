#include <QCheckBox>

#include "core/project/edits/tuning_edits.h"
#include "core/project/library.h"
#include "tests/widgets/editor_test.h"
#include "widgets/controls/curve_plot.h"
#include "widgets/controls/number_field.h"

namespace earshot {
namespace {

class Designing : public Editor {
 protected:
  void SetUp() override {
    Editor::SetUp();
    key("F6");
    QCoreApplication::processEvents();
  }
  [[nodiscard]] Mix heard() const { return hearings().at(0).mix; }
  void show(PanelId panel) {
    session.view.show_panel(panel);
    QCoreApplication::processEvents();
  }
  void enter(const char* field, const QString& text) {
    type(find<NumberField>(field), text);
    key("Return");
  }
  void add_flat_curve(float gain_db) {
    document.edit("curve", [&](Project& edited) { put_curve(edited, "default", {.points = {{0, gain_db}}}); });
  }
};

TEST_F(Designing, ACurveIsAddedDraggedTypedAndPastedAndHeardAtOnce) {
  const float before_db = heard().dry_db;
  pick("curve menu", {"Distance", "→ Gain"});
  auto* plot = find<CurvePlot>("curve plot");
  const auto pixel = [&](Vec2 value) { return plot->frame().pixel_of(value).toPoint(); };
  const auto points = [&] { return project().tuning.categories.at("default").curves.at(0).points; };
  QTest::mouseDClick(plot, Qt::LeftButton, {}, pixel({20, -10}));
  ASSERT_EQ(points().size(), 3);
  const auto in_viewport = [&](Vec2 value) {
    const QPoint point = window.viewport().mapFromGlobal(plot->mapToGlobal(pixel(value)));
    return Vec2(point.x(), point.y());
  };
  const int steps_before = steps();
  drag(in_viewport({20, -10}), in_viewport({10, -20}));
  EXPECT_EQ(steps(), steps_before + 1);
  EXPECT_NEAR(points()[1].y, -20, 1);
  enter("point input", "4");
  enter("point output", "-12");
  choose("segment shape", "Stepped");
  EXPECT_EQ(points()[1], (CurvePoint{4, -12, SegmentShape::step}));
  EXPECT_NEAR(heard().dry_db, before_db - 12, 1e-3);

  pick("curve menu", {"Copy"});
  expect_name("bells & horns");
  pick("category menu", {"New…"});
  pick("curve menu", {"Paste"});
  EXPECT_EQ(project().tuning.categories.at("bells & horns").curves.at(0).points, points());
}

TEST_F(Designing, ANewCategoryIsOfferedToTheSelectedSources) {
  document.select({{project().sources[0].id}});
  for (const auto& [name, answer] : {std::pair("hum", "Not Now"), {"music", "Give Category"}}) {
    EXPECT_EQ(project().sources[0].category, "");
    expect_name(name);
    expect_question(answer);
    pick("category menu", {"New…"});
  }
  EXPECT_EQ(project().sources[0].category, "music");
}

TEST_F(Designing, AVolumeIsFittedResizedAndTiedToAState) {
  const float before_s = heard().decay_s;
  key("Shift+R");
  click_at(pixel_at({-2, 0, -1}));
  ASSERT_EQ(project().volumes.size(), 1);
  EXPECT_EQ(project().volumes[0].shape, VolumeShape::room);
  pick("volume effects", {"Wet"});
  EXPECT_EQ(project().volumes[0].wet_db, std::nullopt);
  enter("decay_scale", "2");
  EXPECT_NEAR(heard().decay_s, 2 * before_s, 1e-3);
  choose("shape", "Box");
  EXPECT_LT(glm::distance(project().volumes[0].center, Vec3(-3, 1.5F, 0)), 0.1);
  drag(pixel_at({0, 1.5F, 0}), pixel_at({2, 1.5F, 0}));
  EXPECT_NEAR(project().volumes[0].reach().max.x - project().volumes[0].fade_m, 2, 0.2);

  show(PanelId::states);
  expect_name("fight");
  click(find<QPushButton>("new state"));
  enter("state fade", "0.2");
  document.select({{project().volumes[0].id}});
  choose("volume state", "fight");
  EXPECT_EQ(heard().decay_s, before_s);
  const int steps_before = steps();
  tick_row(find<QTreeWidget>("states"), "fight");
  wait_until("the state has faded in", [&] { return heard().decay_s == 2 * before_s; });
  EXPECT_EQ(steps(), steps_before);
}

TEST_F(Designing, OneKeyChangesTheModeAndAnotherHearsTheHeldVersion) {
  const Mix plain = heard();
  key("Shift+K");
  add_flat_curve(-10);
  key("K");
  EXPECT_EQ(heard(), plain);
  key("K");
  EXPECT_NEAR(heard().dry_db, plain.dry_db - 10, 1e-3);
  key("M");
  Mix physical = physical_mix(hearings()[0].answer);
  physical.dry_tone_hz = heard().dry_tone_hz;
  EXPECT_EQ(heard(), physical);
  key("M");
  EXPECT_NEAR(heard().dry_db, -20 * std::log10(glm::distance(player_at, radio_at)), 1e-3);
  EXPECT_EQ(heard().wet_db, silence_db);
}

TEST_F(Designing, WhileBIsHeardThePanelsShowBAndNoEditReachesEitherDesign) {
  document.edit("B", [](Project& edited) {
    edited.tuning.categories["default"].settings[Setting::loss_range_db] = 60;
    edited.volumes = {{.name = "west", .center = player_at, .decay_scale = 2, .id = "west"}};
  });
  key("Shift+K");
  add_flat_curve(-10);
  document.edit("A", [](Project& edited) {
    edited.tuning.categories["default"].settings[Setting::loss_range_db] = 10;
    edited.volumes[0].decay_scale = 3;
  });
  const Project version_a = project();
  document.select({{"west"}});
  key("K");
  EXPECT_EQ(find<QTreeWidget>("curves")->topLevelItemCount(), 0);
  show(PanelId::category);
  EXPECT_EQ(find<NumberField>("loss_range_db")->value(), 60);
  show(PanelId::inspector);
  EXPECT_EQ(find<NumberField>("decay_scale")->value(), 2);

  enter("decay_scale", "5");
  EXPECT_EQ(project(), version_a);
  EXPECT_EQ(document.shown().volumes[0].decay_scale, 2);
  document.edit("Louder", [](Project& edited) { edited.sources[0].gain_db = 4; });
  EXPECT_TRUE(session.design.is_hearing_held());
  EXPECT_EQ(project().sources[0].gain_db, 4);
  EXPECT_EQ(project().volumes, version_a.volumes);
  key("K");
  EXPECT_EQ(find<NumberField>("decay_scale")->value(), 3);
}

TEST_F(Designing, TheDistanceCurveShowsTheResultingAttenuation) {
  add_flat_curve(-10);
  show(PanelId::category);
  enter("max_distance_m", "80");
  show(PanelId::curves);
  const CurvePlot::Content& content = find<CurvePlot>("curve plot")->content();
  ASSERT_EQ(content.guides.size(), 2);
  EXPECT_NEAR(content.guides[0].curve.at(10), -30, 0.1);
  EXPECT_EQ(content.guides[0].curve.at(80), silence_db);
  EXPECT_NEAR(content.guides[1].curve.at(10), -20, 0.1);
}

TEST_F(Designing, AnExplainedRowLeadsToItsCause) {
  add_flat_curve(-10);
  document.edit("volume", [](Project& edited) {
    edited.volumes = {{.name = "west", .center = player_at, .wet_db = 3, .id = "west"}};
  });
  auto* rows = find<QTreeWidget>("explain");
  wait_until("it is explained", [&] { return !rows->findItems("All volumes", Qt::MatchExactly).empty(); });
  EXPECT_THAT(find<QLabel>("explain result")->text().toStdString(),
              HasSubstr(fmt::format("Dry&nbsp;{:.1f}", heard().dry_db)));
  EXPECT_EQ(rows->topLevelItem(0)->text(0).toStdString(), "Distance");
  EXPECT_TRUE(rows->findItems("Volume west", Qt::MatchExactly).empty());
  find<QCheckBox>("explain details")->click();
  click_row(rows, "Volume west");
  EXPECT_EQ(document.selection(), Selection{{"west"}});
  show(PanelId::states);
  rows->scrollToBottom();
  click_row(rows, "Distance → Gain");
  wait_until("the Curves panel is in front", [&] { return !find<CurvePlot>("curve plot")->visibleRegion().isEmpty(); });
}

TEST_F(Designing, TheDifferenceMapShowsWhatTheCurveAdds) {
  document.edit("category", [](Project& edited) { edited.tuning.categories["flat"].curves = {{.points = {{0, -7}}}}; });
  session.design.show_category("flat");
  choose("field", "Loudness");
  choose("version", "Difference");
  wait_until_settled();
  std::vector<float> values;
  for (const HeatmapCell& cell : session.heatmap.layer()->map.cells) {
    if (cell.state == CellState::has_value) values.push_back(cell.value);
  }
  EXPECT_THAT(values, AllOf(testing::Not(testing::IsEmpty()), testing::Each(testing::FloatNear(-7, 0.01F))));
}

TEST_F(Designing, AnEntryMovesToALibraryIsOverriddenAndReverted) {
  const float plain_db = heard().dry_db;
  add_flat_curve(-10);
  show(PanelId::library);
  expect_file_dialog(folder / "game.earshot-library");
  pick("library menu", {"New…"});
  auto* entries = find<QTreeWidget>("library entries");
  click_row(entries, "default");
  click(find<QPushButton>("move entry"));
  EXPECT_TRUE(project().tuning.categories.empty());
  add_flat_curve(-20);
  EXPECT_EQ(entries->topLevelItem(0)->text(2).toStdString(), "overridden");
  click_row(entries, "default");
  click(find<QPushButton>("revert entry"));
  EXPECT_NEAR(heard().dry_db, plain_db - 10, 1e-3);
  folder.write("game.earshot-library", "{}");
  wait_until("a colleague's change is heard", [&] { return heard().dry_db == plain_db; });
}

TEST_F(Designing, ALibraryStaysWhileACategoryInheritsFromIt) {
  document.edit("Prepare", [&](Project& edited) {
    edited.includes = {folder.write("game.earshot-library", R"({"categories": {"speech": {}}})")};
    edited.tuning.categories["whisper"].inherits = "speech";
  });
  show(PanelId::library);
  pick("library menu", {"Stop Including game.earshot-library"});
  EXPECT_EQ(project().includes.size(), 1);
  document.edit("Prepare", [](Project& edited) { edited.tuning.categories.clear(); });
  pick("library menu", {"Stop Including game.earshot-library"});
  EXPECT_TRUE(project().includes.empty());
}

}  // namespace
}  // namespace earshot
