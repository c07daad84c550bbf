#include "audio/output/device.h"

#include <thread>

#include "core/signal/stream_resampler.h"
#include "tests/support/allocations.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/virtual_sound_card.h"

namespace earshot {
namespace {

TEST(AudioDevice, TheRealCallbackPlaysTheExpectedSignal) {
  std::vector<float> saw(1000);
  for (size_t frame = 0; frame < saw.size(); ++frame) saw[frame] = static_cast<float>(frame + 1) / 1000;
  constexpr size_t frames = sample_rate_hz;
  const VirtualSoundCard card;
  {
    Playout playout;
    playout.mixer.start(make_clip({saw}), nullptr, {.loop = true}, {{.dry_db = -20}, {0.28F, 0, -0.96F}});
    playout.mixer.commit();
    const AudioDevice device(playout, {.buffer_frames = 1024});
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
  Playout playout;
  EXPECT_EQ(refusal_of([&] { const AudioDevice device(playout); }), "no sound card was found");
  EXPECT_THAT(refusal_of([&] { const AudioDevice device(playout, {"Desk"}); }), HasSubstr("\"Desk\" was not found"));
}

/// Returns one frame of what a 5.1 device receives for a sound in the centre.
std::vector<float> centre_frame_on(const VirtualSoundCard& card) {
  {
    Playout playout({Layout::surround_5_1});
    playout.mixer.start(make_clip({{0.5F}}), nullptr, {.loop = true}, {{.dry_db = 0}});
    playout.mixer.commit();
    const AudioDevice device(playout);
    while (card.samples_played() < size_t{6} * sample_rate_hz && device.is_running())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const std::vector<float> played = card.played();
  return {&played.at(size_t{6} * 40'000), &played.at(size_t{6} * 40'001)};
}

TEST(AudioDevice, SurroundReachesAlsaInItsOwnOrder) {
  // ALSA's channel order is front left and right, rear left and right, centre, and LFE.
  EXPECT_THAT(centre_frame_on(VirtualSoundCard()), testing::ElementsAre(0, 0, 0, 0, 0.5, 0));
}

TEST(AudioDevice, ADeviceWithTheChannelMapOfUsbKeepsWavOrder) {
  const VirtualSoundCard card(R"(type file format raw slave.pcm { type null chmap ["FL,FR" "FL,FR,FC,LFE,RL,RR"] })");
  EXPECT_THAT(centre_frame_on(card), testing::ElementsAre(0, 0, 0.5, 0, 0, 0));
}

TEST(AudioDevice, ABusyDeviceIsCalledBusy) {
  const VirtualSoundCard card("type mock busy 1");
  Playout playout;
  EXPECT_EQ(refusal_of([&] { const AudioDevice device(playout); }),
            "the sound device \"default\" is busy: another program is using it");
  EXPECT_THAT(refusal_of([&] { const AudioDevice device(playout, {"default"}); }), HasSubstr("is busy"));
}

TEST(AudioDevice, ADeviceWithout48KilohertzPlaysAtTheRightPitch) {
  const VirtualSoundCard card("type mock");
  {
    Playout playout;
    playout.mixer.start(make_clip({sine(1000)}), nullptr, {.loop = true}, {{.dry_db = -6}, to_the_right});
    playout.mixer.commit();
    const AudioDevice device(playout);
    EXPECT_EQ(device.rate_hz(), 44'100);
    while (card.samples_played() < 200'000 && device.is_running())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  const std::vector<float> played = card.played();
  Channels right(1);
  for (size_t frame = 30'000; frame < 90'000; ++frame) right[0].push_back(played.at(2 * frame + 1));
  // These helpers assume 48 kHz, at which the same samples would have this pitch.
  const double pitch_hz = 1000.0 * sample_rate_hz / 44'100;
  EXPECT_NEAR(gain_db_at(right, pitch_hz) - 2 * energy_to_db(60'000 / 2.0), -6, 0.1);
  EXPECT_LT(worst_step_db(right, pitch_hz), -80);
}

TEST(AudioDevice, ResamplingNeitherAllocatesNorLocks) {
  for (const double rate_hz : {16'000, 44'100, 96'000}) {
    size_t blocks = 0;
    StreamResampler resampler(rate_hz, 2, block_frames, [&](std::span<float> /*block*/) { ++blocks; });
    std::vector<float> output(2 * block_frames);
    for (int block = 0; block < 3000; ++block)
      ASSERT_EQ(slow_calls_during([&] { resampler.read(output); }), 0) << rate_hz;
    EXPECT_NEAR(static_cast<double>(blocks), 3000 * sample_rate_hz / rate_hz, 10);
    EXPECT_LT(measured("resampling latency, ms", static_cast<float>(1000 * resampler.latency_s())), 50);
  }
}

}  // namespace
}  // namespace earshot
