#include <QDockWidget>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QTreeWidget>

#include "tests/widgets/editor_test.h"
#include "widgets/controls/number_field.h"

namespace earshot {
namespace {

size_t probes_east_of_the_door(const Session& session) {
  return std::ranges::count_if(session.level.loaded()->layout, [](Vec3 probe) { return probe.x > 1; });
}

TEST_F(Editor, ABakeVolumeIsPlacedSizedAndTakesProbesAway) {
  ASSERT_GT(probes_east_of_the_door(session), 6);
  key("Shift+B");
  choose("effect", "No probes here");
  for (const auto& [field, value] : {std::pair("position X", "4"), {"position Z", "0"}, {"size Z", "8"}}) {
    type(find<NumberField>(field), value);
    key("Return");
  }
  wait_until_settled();
  EXPECT_EQ(probes_east_of_the_door(session), 0);
  const Vec3 center = project().bake.volumes.at(0).box.center;
  drag(pixel_at(center), pixel_at(center - Vec3(8, 0, 0)));
  wait_until_settled();
  EXPECT_GT(probes_east_of_the_door(session), 6);
  key("Del");
  EXPECT_THAT(project().bake.volumes, testing::IsEmpty());
}

TEST_F(Editor, APinnedProbeExtraHeightsAndClutterReachTheBake) {
  key("Shift+P");
  type(find<NumberField>("position Y"), "0.4");
  key("Return");
  type(find<QLineEdit>("heights"), "2.5");
  key("Return");
  const BakeInputs before = session.level.loaded()->scene.inputs;
  type(find<NumberField>("clutter"), "0.2");
  key("Return");
  wait_until_settled();
  const LoadedLevel& level = *session.level.loaded();
  EXPECT_EQ(level.layout.front().y, 0.4F);
  EXPECT_GT(std::ranges::count(level.layout, 2.5F, [](Vec3 probe) { return probe.y; }), 6);
  EXPECT_NE(level.scene.inputs.materials_hash, before.materials_hash);
  key("Del");
  EXPECT_THAT(project().bake.pinned_probes, testing::IsEmpty());
}

TEST_F(Editor, ATypedCommaIsADecimalPoint) {
  type(find<NumberField>("clutter"), "0,25");
  key("Return");
  type(find<QLineEdit>("heights"), "2,5, 4.5;3");
  key("Return");
  EXPECT_EQ(project().bake.clutter, 0.25F);
  EXPECT_THAT(project().bake.extra_heights_m, testing::ElementsAre(2.5F, 4.5F, 3));
}

TEST_F(Editor, ASecondMeshIsMovedOverriddenAndHasPartsLeftOut) {
  expect_file_dialog(
      folder.write("props.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no Fern 1\nf 1 2 3\no Fern 2\nf 1 3 2\no Crate\nf 2 1 3\n"));
  find<QAction>("mesh")->trigger();
  wait_for_dialogs();
  type(find<NumberField>("position X"), "20");
  key("Return");
  choose("override", "Carpet");
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->bounds().max.x, 21);
  EXPECT_THAT(session.view.place()->level->mesh.material_names, testing::ElementsAre("Wall", "[props.obj]"));

  find<QDockWidget>("Parts")->raise();
  type(find<QLineEdit>("part pattern"), "fern");
  choose("part use", "Excluded");
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->mesh.triangles.size(), 18 + 1);
  click_row(find<QTreeWidget>("outliner"), "*fern*");
  key("Del");
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->mesh.triangles.size(), 18 + 3);
}

TEST_F(Editor, AMaterialShowsItsTextureAndCanBeExcludedByARule) {
  folder.write("props.mtl", "newmtl Material #481\nKd 1 0 0\nmap_Kd old_brick.png\n");
  expect_file_dialog(
      folder.write("props.obj", "mtllib props.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Material #481\nf 1 2 3\n"));
  find<QAction>("mesh")->trigger();
  wait_for_dialogs();
  wait_until_settled();
  find<QDockWidget>("Materials")->raise();
  auto* table = find<QTreeWidget>("materials");
  click_row(table, "Material #481");
  const QTreeWidgetItem& row = *table->selectedItems().at(0);
  EXPECT_EQ(row.data(0, Qt::DecorationRole).value<QColor>(), QColor(Qt::red));
  EXPECT_EQ(row.text(1).toStdString(), "old_brick.png");
  EXPECT_EQ(row.text(3).toStdString(), "texture old_brick.png");
  click(find<QWidget>("exclude materials"));
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->mesh.triangles.size(), 18);
  click_row(find<QTreeWidget>("outliner"), "material Material #481");
  key("Del");
  wait_until_settled();
  EXPECT_EQ(session.view.place()->level->mesh.triangles.size(), 18 + 1);
}

TEST_F(Editor, AMaterialOfOnesOwnIsAddedAndGuessed) {
  expect_dialog([](QDialog& dialog) {
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
      if (button->text() == "Add") button->click();
    }
    auto* table = dialog.findChild<QTableWidget*>();
    table->setCurrentCell(0, 1);
    table->item(0, 0)->setText("felt");
    table->item(0, 3)->setText("7");
    table->item(0, 7)->setText("baize, wall");
    dialog.accept();
    EXPECT_TRUE(dialog.isVisible());
    table->item(0, 3)->setText("0,45");
    dialog.accept();
    return true;
  });
  click(find<QWidget>("custom materials"));
  wait_for_dialogs();
  wait_until_settled();
  EXPECT_EQ(session.level.loaded()->materials.at(0).absorption_at(500), 0.45F);
  EXPECT_EQ(find<QComboBox>("library")->itemText(1).toStdString(), "Felt");
  EXPECT_EQ(steps(), 1);
}

}  // namespace

}  // namespace earshot
