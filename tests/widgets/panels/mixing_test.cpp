#include "core/project/library.h"

#include <QCheckBox>
#include <QMimeData>
#include <QSlider>
#include <QToolButton>
#include "core/signal/files/sound_file.h"
#include "tests/widgets/editor_test.h"
#include "widgets/controls/number_field.h"
#include "widgets/panels/mix/response_plot.h"
#include "widgets/panels/mix/reverb_matrix.h"

namespace earshot {
namespace {

class Mixing : public Editor {
 protected:
  void SetUp() override {
    Editor::SetUp();
    key("F7");
    wait_until("the mixer runs",
               [&] { return session.output.playout() != nullptr && !session.mix.is_making_reverbs(); });
  }
  void show(PanelId panel) {
    session.view.show_panel(panel);
    QCoreApplication::processEvents();
  }
  void enter(const char* field, const QString& text) {
    type(find<NumberField>(field), text);
    key("Return");
  }
  void add_named(const char* menu, const QString& name) {
    expect_name(name);
    pick(menu, {"New…"});
    wait_for_dialogs();
    QCoreApplication::processEvents();
  }
  void wait_for_voice(const QString& state, const QString& reason) {
    auto* list = find<QTreeWidget>("voices");
    wait_until("a voice is " + state.toStdString(), [&] {
      return list->topLevelItemCount() > 0 && list->topLevelItem(0)->text(1) == state &&
             list->topLevelItem(0)->text(3).contains(reason);
    });
  }
};

TEST_F(Mixing, ABusIsMadeRoutedFadedMutedAndSoloedAndTheVoiceListSaysWhy) {
  add_named("bus menu", "props");
  document.select({{project().sources[0].id}});
  show(PanelId::inspector);
  show_voice_page();
  choose("voice bus", "props");
  key("Space");
  wait_for_voice("playing", "audible");
  wait_until("its meter moves", [&] { return session.mix.levels().buses[1] > 0; });

  const int steps_before = steps();
  auto* fader = find<QSlider>("fader props");
  fader->setSliderDown(true);
  for (const int step : {-4, -8, -12}) fader->setValue(step);
  fader->setSliderDown(false);
  EXPECT_EQ(project().tuning.buses.at("props").gain_db, -6);
  EXPECT_EQ(steps(), steps_before + 1);

  click(find<QToolButton>("mute props"));
  wait_for_voice("virtual", "muted");
  key("Ctrl+Z");
  wait_for_voice("playing", "audible");
  click(find<QToolButton>("bus master"));
  add_named("bus menu", "speech");
  click(find<QToolButton>("solo speech"));
  wait_for_voice("virtual", "soloed");

  click(find<QToolButton>("bus props"));
  choose("ducked by", "speech");
  enter("duck gain", "-15");
  EXPECT_EQ(session.mix.buses().buses.at(1).ducked_by, 2);
  EXPECT_EQ(session.mix.buses().buses.at(1).duck_db, -15);
  expect_name("things");
  pick("bus menu", {"Rename…"});
  wait_for_dialogs();
  EXPECT_EQ(project().sources[0].bus, "things");
  pick("bus menu", {"Remove"});
  EXPECT_EQ(project().sources[0].bus, "");
}

TEST_F(Mixing, ASnapshotTakesTheFadersAndFadesInWithItsState) {
  add_named("snapshot menu", "paused");
  enter("gain master", "-20");
  EXPECT_FALSE(project().tuning.buses.contains("master"));
  EXPECT_EQ(session.mix.buses().buses[0].gain, 1);
  click(find<QCheckBox>("snapshot on"), QPoint(6, 8));
  wait_until("it has faded in", [&] { return session.mix.buses().buses[0].gain == db_to_gain(-20); });
}

TEST_F(Mixing, ACueIsBuiltPreviewedAndLimited) {
  show(PanelId::cues);
  add_named("cue menu", "talk");
  expect_file_dialog(file_of(TestSound::spoken_line));
  pick("add to cue", {"Close…"});
  wait_for_dialogs();
  ASSERT_EQ(project().tuning.cues.at("talk").layers.at(0).role, LayerRole::close);
  document.edit("limit", [](Project& edited) { edited.tuning.cues["talk"].max_playbacks = 1; });
  wait_until("the sounds are loaded",
             [&] { return session.sounds.bank().contains(project().tuning.cues.at("talk").layers[0].files[0]); });
  click(find<QPushButton>("play cue"));
  click(find<QPushButton>("play cue"));
  wait_until("one is culled", [&] { return find<QLabel>("voice counts")->text() == "1 playing, 1 culled"; });
  document.select({{project().sources[0].id}});
  show(PanelId::inspector);
  choose("cue", "talk");
  pick("cue menu", {"Remove"});
  EXPECT_TRUE(project().tuning.cues.contains("talk"));
}

TEST_F(Mixing, ADroppedResponseIsCalibratedAndTheMatrixShowsTheSends) {
  show(PanelId::reverb);
  choose("reverb sets", "six-bus");
  click(find<QPushButton>("use reverb set"));
  auto* matrix = find<ReverbMatrix>("reverb matrix");
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path_to_qt(sound))});
  const QPoint slot = matrix->cell_of({0, 1}).center().toPoint();
  QDragEnterEvent coming(slot, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop(slot, Qt::CopyAction, &data, Qt::LeftButton, {});
  QCoreApplication::sendEvent(matrix, &coming);
  QCoreApplication::sendEvent(matrix, &drop);
  EXPECT_EQ(project().tuning.reverb_sets.at("six-bus").rows[0].at(1).response, sound);
  wait_until("it is calibrated", [&] { return find<ResponsePlot>("response plot")->caption().contains("to 1.00 s"); });
  enter("slot decay", "9");
  EXPECT_EQ(project().tuning.reverb_sets.at("six-bus").rows[0].at(1).decay_s, 2.99F);
  key("Space");
  wait_until("a send shows", [&] { return matrix->send_db({0, 1}, ReverbPart::whole) > -60; });
  EXPECT_LE(matrix->send_db({1, 2}, ReverbPart::whole), -60);
}

TEST_F(Mixing, WhatPlaysIsRecordedInTheChosenLayoutAndMetered) {
  choose("speakers", "5.1");
  wait_until("the output is open again", [&] { return session.output.playout() != nullptr; });
  key("Space");
  expect_file_dialog(folder / "take.wav");
  key("Ctrl+R");
  wait_for_dialogs();
  wait_until("a second is recorded",
             [&] { return session.output.recording().value_or(Monitor::Recording()).seconds > 1; });
  wait_until("it has an integrated loudness",
             [&] { return find<QLabel>("lufs")->text().section('\n', 2).startsWith("-"); });
  key("Ctrl+R");
  const Sound recorded = read_sound(folder / "take.wav");
  EXPECT_EQ(recorded.channels, 6);
  EXPECT_GT(recorded.samples.size(), 6 * 48'000);
  EXPECT_GT(energy_of(recorded.samples), 1e-3);
  EXPECT_EQ(OutputChoice::remembered().mixer.layout, Layout::surround_5_1);
}

TEST_F(Mixing, InspectorRowsComeBackWhateverWasShownBefore) {
  show(PanelId::inspector);
  document.edit("volume", [](Project& edited) { edited.volumes.push_back({.id = "hall"}); });
  for (const ObjectId& id : {ObjectId("hall"), project().listeners[0].id, project().sources[0].id}) {
    document.select({{id}});
    QCoreApplication::processEvents();
  }
  show_voice_page();
  click(find<QCheckBox>("facing cone"), QPoint(6, 8));
  enter("outer gain", "-20");
  EXPECT_EQ(project().sources[0].cone.value_or(Cone()).outer_db, -20);
}

TEST_F(Mixing, TheSoundMovesOnWhileTheWindowIsBusy) {
  document.edit("path", [](Project& edited) {
    edited.sources[0].path = Path{{player_at + Vec3(-2, 0, 0), player_at + Vec3(0, 0, -2), player_at + Vec3(2, 0, 0)}};
  });
  session.transport.set_playing(true);
  // The test processes no Qt events from here on, which simulates a frame that takes very long.
  const auto is_heard_on = [&](size_t channel) {
    for (const QDeadlineTimer deadline(std::chrono::minutes(1)); !deadline.hasExpired(); QTest::qSleep(20)) {
      const MixerLevels levels = session.output.playout()->mixer.take_levels();
      if (levels.output.at(channel) > 1.5F * levels.output.at(1 - channel) + 1e-3F) return true;
    }
    return false;
  };
  EXPECT_TRUE(is_heard_on(0));
  EXPECT_TRUE(is_heard_on(1));
}

}  // namespace
}  // namespace earshot
