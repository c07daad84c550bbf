#include <QLabel>
#include <QListWidget>
#include <QTreeWidget>

#include "tests/support/cli.h"
#include "tests/support/regex.h"
#include "tests/widgets/editor_test.h"

namespace earshot {
namespace {

TEST_F(EditorFiles, ImportAssignBakePlaceDragUndoSaveAndReopen) {
  EditorDriver editor;
  const Project& project = editor.document.project();
  const std::filesystem::path saved = folder / "mine.earshot";

  editor.expect_file_dialog(mesh);
  editor.expect_dialog([](QDialog& dialog) {
    QTest::keyClick(&dialog, Qt::Key_Return);
    return dialog.result() == QDialog::Accepted || dialog.findChild<QLabel*>("size")->text().startsWith("Looking");
  });
  editor.click(editor.find<QPushButton>("start new"));
  editor.wait_until_settled();
  ASSERT_EQ(project.listeners.size(), 1);
  ASSERT_NE(editor.session.heatmap.layer(), nullptr);

  editor.click_row(editor.find<QTreeWidget>("materials"), "Wall");
  editor.choose("library", "Limestone");
  EXPECT_EQ(project.tuning.materials.at("Wall"), MaterialChoice("limestone"));

  editor.expect_file_dialog(saved);
  editor.click(editor.find<QPushButton>("bake"));
  wait_until("the bake is saved", [&] { return editor.session.baker.saved().has_value(); });
  EXPECT_EQ(cli_json({"info", saved})["bake"]["state"], "current");

  editor.drop_file(sound, editor.pixel_at({4, 0, 0}));
  ASSERT_EQ(project.sources.size(), 1);
  const Vec3 dropped = project.sources[0].position;
  EXPECT_LT(glm::distance(dropped, Vec3(4, 1.2F, 0)), 0.1);
  const float dry_before_db = editor.hearings().at(0).mix.dry_db;

  editor.drag(editor.pixel_at(dropped), editor.pixel_at({-4, 1.2F, 2}));
  EXPECT_LT(glm::distance(project.sources[0].position, Vec3(-4, 1.2F, 2)), 0.1);
  EXPECT_NE(editor.hearings().at(0).mix.dry_db, dry_before_db);
  editor.key("Ctrl+Z");
  EXPECT_EQ(project.sources[0].position, dropped);

  EXPECT_TRUE(editor.window.isWindowModified());
  editor.key("Ctrl+S");
  EXPECT_FALSE(editor.window.isWindowModified());
  const Project before_closing = project;
  editor.key("Ctrl+W");
  EXPECT_TRUE(project.meshes.empty());
  editor.click_row(editor.find<QListWidget>("recent"), "mine");
  editor.wait_until_settled();
  EXPECT_EQ(project, before_closing);
  EXPECT_THAT(editor.find<QLabel>("bake file")->text().toStdString(), HasMatch("Current: [0-9]+ at standard"));
  EXPECT_EQ(editor.hearings().at(0).mix.dry_db, dry_before_db);
}

TEST_F(EditorFiles, ImportWarnsOfAnImplausibleSizeUntilTheUnitIsRight) {
  EditorDriver editor;
  const auto in_centimetres = folder.write("big.obj", TestMesh().room({{0, 0, 0}, {1200, 600, 800}}).to_obj());
  const auto text_in = [](const QDialog& dialog, const char* label) {
    return dialog.findChild<QLabel*>(label)->text();
  };
  editor.expect_dialog([&](QDialog& dialog) {
    if (!text_in(dialog, "warning").contains("check its unit")) return false;
    QTest::keyClicks(dialog.findChild<QComboBox*>("unit"), "Cent");
    return true;
  });
  editor.expect_dialog([&](QDialog& dialog) {
    if (!text_in(dialog, "size").startsWith("12.0 × 8.0 m")) return false;
    EXPECT_EQ(text_in(dialog, "warning").toStdString(), "");
    QTest::keyClick(&dialog, Qt::Key_Return);
    return true;
  });
  editor.window.start({in_centimetres});
  EXPECT_EQ(editor.document.project().meshes.at(0).unit_m, 0.01F);
}

TEST_F(Editor, WithNoSoundCardItSaysSoAndStillPlaysPaths) {
  wait_until("the device is refused", [&] { return !session.output.problem().isEmpty(); });
  EXPECT_THAT(find<QLabel>("sound health")->text().toStdString(), HasSubstr("no sound card"));
  click_at(pixel_at(radio_at));
  key("P");
  click_at(pixel_at({3, 0, 2}));
  key("Esc");
  EXPECT_LT(glm::distance(selected_points(project(), document.selection()).at(1), Vec3(3, 1, 2)), 0.1);
  key("C");
  key("Space");
  wait_until("the radio has moved", [&] { return hearings().at(0).position.z > -0.8F; });
  key("Shift+Space");
  EXPECT_EQ(hearings().at(0).position, radio_at);
}

TEST_F(Editor, TheManualListsEveryShortcut) {
  const std::string manual = read_file(source_file("docs/editor.md"));
  std::set<QString> seen;
  for (const auto& [keys, meaning] : window.action_table().shortcuts()) {
    EXPECT_THAT(manual, HasSubstr('`' + keys.toStdString() + '`'));
    EXPECT_TRUE(seen.insert(keys).second) << keys.toStdString();
  }
}

}  // namespace
}  // namespace earshot
