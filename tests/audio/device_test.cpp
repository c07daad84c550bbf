#include "audio/device.h"

#include <thread>

#include "tests/support/expect.h"
#include "tests/support/virtual_sound_card.h"

namespace earshot {
namespace {

TEST(AudioDevice, TheRealCallbackPlaysTheExpectedSignal) {
  Clip saw(1000);
  for (size_t frame = 0; frame < saw.size(); ++frame) saw[frame] = static_cast<float>(frame + 1) / 1000;
  constexpr size_t frames = sample_rate_hz;
  const VirtualSoundCard card;
  {
    Mixer mixer;
    mixer.start(std::make_shared<Clip>(saw), true, 0, VoiceTarget::from({.dry_db = -20}, {0.28F, 0, -0.96F}));
    const AudioDevice device(mixer);
    while (card.samples_played() < 4 * frames && device.is_running()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  std::vector<float> played = card.played();
  played.erase(played.begin(), std::ranges::find_if(played, [](float sample) { return sample != 0; }));
  ASSERT_GE(played.size(), 2 * frames);
  for (size_t frame = 0; frame < frames; ++frame) {
    ASSERT_NEAR(played[2 * frame], 0.1 * 0.6 * saw[frame % saw.size()], 1e-6) << frame;
    ASSERT_NEAR(played[2 * frame + 1], 0.1 * 0.8 * saw[frame % saw.size()], 1e-6) << frame;
  }
}

TEST(AudioDevice, WithNoSoundCardItSaysSo) {
  const NoSoundCard none;
  Mixer mixer;
  EXPECT_EQ(refusal_of([&] { const AudioDevice device(mixer); }), "no sound card was found");
  EXPECT_THAT(refusal_of([&] { const AudioDevice device(mixer, "Desk"); }), HasSubstr("\"Desk\" was not found"));
}

}  // namespace
}  // namespace earshot
