#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>

#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"
#include "tests/widgets/editor_test.h"

namespace earshot {
namespace {

TEST_F(Editor, TheExportDialogPreviewsAndOneKeyExportsAgain) {
  document.edit("plant", [](Project& planted) { add_volume(planted, {.name = "nave", .wet_db = 3}); });
  int stage = 0;
  expect_dialog([&](QDialog& dialog) {
    auto* go = dialog.findChild<QPushButton*>("export now");
    if (stage == 0) {
      // The first choice is the game, which cannot be exported without a bake.
      if (!dialog.findChild<QLabel*>("export problem")->text().contains("bake the level first")) return false;
      EXPECT_FALSE(go->isEnabled());
      ++stage;
      QTest::keyClicks(dialog.findChild<QComboBox*>("export target"), "Unity");
    }
    if (!go->isEnabled()) return false;
    EXPECT_THAT(dialog.findChild<QPlainTextEdit*>("export text")->toPlainText().toStdString(), HasSubstr("\"nave\""));
    EXPECT_THAT(dialog.findChild<QPlainTextEdit*>("left out")->toPlainText().toStdString(), HasSubstr("responses"));
    EXPECT_THAT(dialog.findChild<QLabel*>("export bake warning")->text().toStdString(), HasSubstr("not baked"));
    EXPECT_FALSE(std::filesystem::exists(folder / "rooms-unity"));
    QTest::mouseClick(go, Qt::LeftButton);
    return true;
  });
  key("Ctrl+E");
  wait_for_dialogs();
  const auto exported = folder / "rooms-unity/EarshotDesign.json";
  const auto holds = [&](const char* text) {
    return std::filesystem::exists(exported) && read_file(exported).find(text) != std::string::npos;
  };
  wait_until("it is exported", [&] { return holds("nave"); });
  document.edit("rename", [](Project& renamed) { renamed.volumes[0].name = "aisle"; });
  key("Ctrl+E");
  wait_until("it is exported again", [&] { return holds("aisle"); });
  key("Ctrl+S");
  EXPECT_EQ(on_disk().exports, project().exports);
  EXPECT_THAT(read_file(file), HasSubstr(R"("folder": "rooms-unity")"));
}

TEST_F(Editor, AnExportNamesTheBakeThatWasJustWritten) {
  document.edit("preset", [&](Project& edited) { edited.exports = {{.folder = folder / "game"}}; });
  key("Ctrl+B");
  wait_until("the bake is saved", [&] { return session.baker.saved().has_value(); });
  key("Ctrl+S");
  key("Ctrl+E");
  wait_until("it is exported", [&] { return std::filesystem::exists(folder / "game/design.json"); });
  EXPECT_THAT(read_file(folder / "game/design.json"),
              HasSubstr(format_bake_hash(read_verified_bake(bake_file_of(file)).file_hash)));
}

TEST_F(Editor, TheGameExportPreviewsAndCopiesTheBake) {
  key("Ctrl+B");
  wait_until("the bake is saved", [&] { return session.baker.saved().has_value(); });
  expect_dialog([&](QDialog& dialog) {
    auto* go = dialog.findChild<QPushButton*>("export now");
    if (!go->isEnabled()) return false;
    auto* files = dialog.findChild<QTreeWidget*>("export files");
    EXPECT_EQ(files->topLevelItemCount(), 4);
    files->setCurrentItem(files->findItems("rooms.bake", Qt::MatchExactly).value(0));
    EXPECT_EQ(dialog.findChild<QPlainTextEdit*>("export text")->toPlainText(), "A copy of the level's bake.");
    QTest::mouseClick(go, Qt::LeftButton);
    return true;
  });
  key("Ctrl+Shift+E");
  wait_for_dialogs();
  wait_until("it is exported", [&] { return std::filesystem::exists(folder / "rooms-game/rooms.bake"); });
  EXPECT_TRUE(read_file(folder / "rooms-game/rooms.bake") == read_file(bake_file_of(file)));
}

TEST_F(Editor, SendingToWwiseLeavesTheWindowFreeAndRemembersTheAddress) {
  find<QAction>("send_to_wwise")->trigger();
  auto* address = find<QLineEdit>("wwise address");
  address->setText("no address");
  QTest::mouseClick(find<QPushButton>("wwise send"), Qt::LeftButton);
  EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
  EXPECT_EQ(find<QPushButton>("wwise close")->text(), "Cancel");
  wait_until("the address is refused",
             [&] { return find<QLabel>("wwise problem")->text().contains("\"no address\""); });
  EXPECT_EQ(QSettings().value("wwise_address").toString(), "no address");
  QTest::mouseClick(find<QPushButton>("wwise close"), Qt::LeftButton);
  EXPECT_FALSE(address->isVisible());
}

TEST_F(Editor, ADroppedTableShowsItsChangesAndIsOneUndoStep) {
  document.edit("plant", [](Project& planted) { add_volume(planted, {.name = "nave", .wet_db = 3}); });
  const Project before = project();
  expect_dialog([&](QDialog& dialog) {
    EXPECT_EQ(dialog.findChild<QPlainTextEdit*>("table changes")->toPlainText(),
              "the volume \"nave\": wet_db from 3 to 6\nthe volume \"porch\" is added");
    EXPECT_EQ(project(), before);
    QTest::mouseClick(dialog.findChild<QPushButton*>("import tables"), Qt::LeftButton);
    return true;
  });
  drop_file(folder.write("volumes.csv", "name,wet_db,center_x,center_y,center_z\nnave,6\nporch,,1,2,3\n"), {50, 50});
  wait_for_dialogs();
  wait_until("it is imported", [&] { return project().volumes.size() == 2; });
  key("Ctrl+Z");
  EXPECT_EQ(project(), before);

  expect_dialog([&](QDialog& dialog) {
    EXPECT_THAT(dialog.findChild<QLabel*>("table warnings")->text().toStdString(), HasSubstr("line 2, column wet_db"));
    EXPECT_FALSE(dialog.findChild<QPushButton*>("import tables")->isEnabled());
    dialog.reject();
    return true;
  });
  drop_file(folder.write("volumes.csv", "name,wet_db\nnave,loud\n"), {50, 50});
  wait_for_dialogs();
  EXPECT_EQ(project(), before);
}

}  // namespace
}  // namespace earshot
