#include "core/signal/files/sound_file.h"
#include "tests/widgets/editor_test.h"

namespace earshot {
namespace {

TEST_F(Editor, TheWaveIsPlayedAndScrubbedAndThenLeavesTheEditorIdle) {
  key("Shift+W");
  wait_until("the wave plays", [&] { return session.wave.frame() > 3; });
  auto* time = find<QSlider>("wave time");
  const auto strength_at = [&](int frame, Vec3 point) {
    time->setValue(frame);
    const SlicePicture picture = session.wave.picture().value_or(SlicePicture());
    return picture.image->at(picture.slice.place_of(point)).a;
  };
  const Vec3 next_room(3, 1.6F, -1);
  const int still = strength_at(1, next_room);
  EXPECT_FALSE(session.wave.is_playing());
  const auto arrival = static_cast<int>(
      (glm::distance(player_at, next_room) / 343 + session.wave.movie()->pulse_peak_s) / session.wave.movie()->frame_s);
  EXPECT_GT(std::max(strength_at(arrival, next_room), strength_at(arrival + 1, next_room)), still + 30);
  click(find<QPushButton>("play wave"));
  EXPECT_TRUE(session.wave.is_playing());

  session.view.show_panel(PanelId::materials);
  wait_until("the heatmap is back", [&] { return !session.wave.picture(); });
  EXPECT_FALSE(session.wave.is_playing());
}

TEST_F(Editor, AResponseShowsThatProbesAreTooSparseAndIsSavedAsAWavFile) {
  document.edit("Keep one far probe", [](Project& edited) {
    edited.bake.auto_probes = false;
    edited.bake.pinned_probes = {{4, 1.6F, 0}};
    edited.listeners[0].position = {-3, 1.6F, 0};
    edited.sources[0].position = {-5, 1, 2.5F};
  });
  wait_until_settled();
  session.view.show_panel(PanelId::response);
  QCoreApplication::processEvents();
  auto* verdict = find<QLabel>("response verdict");
  click(find<QPushButton>("simulate response"));
  wait_until("the probes are found too sparse", [&] { return verdict->text().contains("too sparse"); });
  QCoreApplication::processEvents();
  click(find<QPushButton>("pin response"));
  wait_until_settled();
  click(find<QPushButton>("simulate response"));
  wait_until("the bake agrees", [&] { return verdict->text().contains("agrees"); });

  expect_file_dialog(folder / "heard.wav");
  click(find<QPushButton>("save response"));
  wait_until("the file is written", [&] { return exists(folder / "heard.wav"); });
  EXPECT_GT(std::ranges::max(read_sound(folder / "heard.wav").samples), 0.05);
}

}  // namespace
}  // namespace earshot
