#include "audio/mixer.h"

#include <numbers>

#include "core/signal/decay.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

constexpr Vec3 ahead{0, 0, -1};

ClipPointer sine_clip(double pitch_hz) {
  Clip clip(sample_rate_hz);
  for (size_t frame = 0; frame < clip.size(); ++frame) {
    clip[frame] =
        static_cast<float>(std::sin(2 * std::numbers::pi * pitch_hz * static_cast<double>(frame) / sample_rate_hz));
  }
  return std::make_shared<Clip>(clip);
}

StereoResponse play(Mixer& mixer, float seconds) {
  StereoResponse channels;
  while (static_cast<float>(channels[0].size()) < seconds * sample_rate_hz) {
    std::array<float, 2 * block_frames> block{};
    mixer.render(block);
    for (size_t index = 0; index < block.size(); ++index) channels[index % 2].push_back(block[index]);
  }
  return channels;
}

StereoResponse impulse_response(const Mix& mix, Vec3 direction, float seconds) {
  Mixer mixer;
  mixer.start(std::make_shared<Clip>(Clip{1}), false, 0, VoiceTarget::from(mix, direction));
  return play(mixer, seconds);
}

TEST(Mixer, TheDrySoundHasItsLevelFromTheFirstSampleInEveryDirection) {
  for (const Vec3 direction : {ahead, Vec3(1, 0, 0), Vec3(-0.6F, 0, 0.8F)}) {
    const auto [left, right] = impulse_response({.dry_db = -12}, direction, 0.01F);
    EXPECT_NEAR(energy_to_db(left[0] * left[0] + right[0] * right[0]), -12, 0.01);
    EXPECT_NEAR((energy_of(right) - energy_of(left)) / db_to_energy(-12), direction.x, 1e-3);
  }
}

TEST(Mixer, TheLowPassFallsTwelveDecibelsAnOctave) {
  for (const auto& [pitch_hz, expected_db] : {std::pair(100, 0.0), {1000, -3.0}, {4000, -24.4}}) {
    Mixer mixer;
    mixer.start(sine_clip(pitch_hz), true, 0, VoiceTarget::from({.dry_db = 0, .lowpass_hz = 1000}, {1, 0, 0}));
    const std::vector<float> right = play(mixer, 0.3F)[1];
    EXPECT_NEAR(energy_to_db(energy_of(std::span(right).last(9600)) / 4800), expected_db, 0.3) << pitch_hz;
  }
}

TEST(Mixer, TheReverbHasTheLevelAndTheDecayThatWereAskedFor) {
  for (const auto& [decay_s, outdoorness] :
       {std::pair(0.35F, 0.0F), {0.7F, 1.0F}, {1.0F, 0.0F}, {1.4F, 0.5F}, {2.7F, 0.2F}, {6.0F, 0.0F}}) {
    const auto channels =
        impulse_response({.wet_db = -10, .decay_s = decay_s, .outdoorness = outdoorness}, ahead, decay_s);
    double first_200_ms = 0;
    std::vector<float> low_band(2 * channels[0].size());
    for (size_t channel = 0; channel < 2; ++channel) {
      first_200_ms += energy_of(std::span(channels[channel]).first(9600));
      StateVariableFilter lowpass(900);
      for (size_t frame = 0; frame < channels[channel].size(); ++frame) {
        low_band[2 * frame + channel] = lowpass.process(channels[channel][frame]).low;
      }
    }
    EXPECT_NEAR(energy_to_db(first_200_ms), -10, 0.5) << decay_s;
    EXPECT_NEAR(measure_decay(energy_bins_of(low_band, 480), 0.005F).late_s / decay_s, 1, 0.1) << decay_s;
  }
}

TEST(Mixer, ChangesLoopsAndStopsMakeNoStep) {
  Mixer mixer;
  const VoiceHandle voice = mixer.start(sine_clip(100), true, 0, VoiceTarget::from({.dry_db = 0}, {-1, 0, 0}));
  std::vector<float> left = play(mixer, 0.9F)[0];
  mixer.update(voice, VoiceTarget::from({.dry_db = -6, .lowpass_hz = 500}, ahead));
  std::ranges::copy(play(mixer, 0.3F)[0], std::back_inserter(left));
  mixer.stop(voice);
  std::ranges::copy(play(mixer, 0.1F)[0], std::back_inserter(left));
  // A 100 Hz sine of this level bends by 1.7e-4 a sample.
  for (size_t frame = 2; frame < left.size(); ++frame) {
    ASSERT_LT(std::abs(left[frame] - 2 * left[frame - 1] + left[frame - 2]), 2e-3) << frame;
  }
  EXPECT_GT(energy_of(std::span(left).subspan(50'000, 4800)), 100);
  EXPECT_EQ(left.back(), 0);
}

TEST(Mixer, AFinishedVoiceGivesBackItsClipAndItsHandleIsHarmless) {
  Mixer mixer;
  const auto clip = std::make_shared<Clip>(100, 1.0F);
  const VoiceHandle finished = mixer.start(clip, false, 0, {});
  play(mixer, 0.02F);
  EXPECT_FALSE(mixer.is_playing(finished));
  EXPECT_EQ(clip.use_count(), 1);
  mixer.start(clip, true, 0, VoiceTarget::from({.dry_db = 0}, {1, 0, 0}));
  mixer.stop(finished);
  EXPECT_EQ(play(mixer, 0.05F)[1].back(), 1);
}

}  // namespace
}  // namespace earshot
