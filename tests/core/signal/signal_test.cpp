#include <numbers>

#include "core/base/units.h"
#include "core/signal/decay.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/sample_rate.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

std::vector<float> exponential_bins(float decay_s, float length_s) {
  std::vector<float> bins(static_cast<size_t>(length_s / 0.01F));
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    bins[bin] = std::pow(10.0F, -0.06F * static_cast<float>(bin) / decay_s);
  }
  return bins;
}

TEST(Decay, AnExponentialIsMeasuredExactlyEvenWhenCutShort) {
  for (const float decay_s : {0.2F, 1.0F, 3.0F, 12.0F}) {
    const DecayTimes measured = measure_decay(exponential_bins(decay_s, 1), 0.01F);
    EXPECT_NEAR(measured.early_s / decay_s, 1, 0.01) << decay_s;
    EXPECT_NEAR(measured.late_s / decay_s, 1, 0.01) << decay_s;
  }
}

TEST(Decay, TwoSlopesGiveAShortEarlyAndALongLateDecay) {
  std::vector<float> bins = exponential_bins(0.3F, 3);
  std::ranges::transform(bins, exponential_bins(3, 3), bins.begin(),
                         [](float fast, float slow) { return fast + slow / 100; });
  const DecayTimes measured = measure_decay(bins, 0.01F);
  EXPECT_LT(measured.early_s, 0.7);
  EXPECT_GT(measured.late_s, 2.3);
}

TEST(Decay, SilenceAndGrowthStayInRange) {
  EXPECT_EQ(measure_decay(std::vector<float>(50), 0.01F).late_s, min_decay_s);
  EXPECT_LE(measure_decay(exponential_bins(-2, 1), 0.01F).late_s, max_decay_s);
}

TEST(SoundFile, ResamplingKeepsPitchLevelAndLength) {
  const auto sine = [](size_t frame, double rate_hz) {
    return static_cast<float>(std::sin(2 * std::numbers::pi * 440 * static_cast<double>(frame) / rate_hz));
  };
  std::vector<float> slow(16'000);
  for (size_t frame = 0; frame < slow.size(); ++frame) slow[frame] = sine(frame, 16'000);
  const std::vector<float> mono = to_playable(slow, 16'000);
  ASSERT_EQ(mono.size(), sample_rate_hz);
  for (size_t frame = 2000; frame < 46'000; ++frame) ASSERT_NEAR(mono[frame], sine(frame, sample_rate_hz), 1e-3);
}

TEST(SoundFile, WhatIsNoSoundIsRefusedByName) {
  const ScratchFolder folder;
  EXPECT_THAT(refusal_of([&] { read_sound(folder.write("words.wav", "just some words here")); }),
              HasSubstr("words.wav: is not a sound"));
}

}  // namespace
}  // namespace earshot
