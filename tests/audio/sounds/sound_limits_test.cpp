// The limits on sound files that docs/limits.md states, and damaged samples.
#include "audio/sounds/sound_bank.h"
#include "core/base/bytes.h"
#include "core/base/os/files.h"
#include "core/signal/files/sound_file.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

class SoundLimits : public testing::Test {
 protected:
  /// Writes a silent 8-bit WAV file. The file is sparse, so that hours of it cost nothing.
  [[nodiscard]] std::filesystem::path silent_file(double seconds, uint16_t channels = 1,
                                                  uint32_t rate_hz = 1000) const {
    const auto size = static_cast<uint32_t>(seconds * rate_hz * channels);
    ByteWriter header;
    header.put_bytes("RIFF");
    header.put(size + 36);
    header.put_bytes("WAVEfmt ");
    header.put(uint32_t{16});
    header.put(std::array<uint16_t, 2>{1, channels});
    header.put(std::array<uint32_t, 2>{rate_hz, rate_hz * channels});
    header.put(std::array<uint16_t, 2>{channels, 8});
    header.put_bytes("data");
    header.put(size);
    std::filesystem::path file = folder.write("sound.wav", header.bytes());
    std::filesystem::resize_file(file, header.bytes().size() + size);
    return file;
  }

  ScratchFolder folder;
  Warnings warnings;
};

TEST_F(SoundLimits, AStreamedSoundMayLast24HoursAndAWholeOne60Minutes) {
  EXPECT_TRUE(load_clip(silent_file(24 * 3600), warnings)->is_streamed());
  EXPECT_THAT(refusal_of([&] { load_clip(silent_file(24 * 3600 + 1), warnings); }),
              HasSubstr("sound.wav: the sound is longer than 24 hours"));
  EXPECT_EQ(read_sound(silent_file(3600)).samples.size(), 3'600'000);
  EXPECT_THAT(refusal_of([&] { read_sound(silent_file(3601)); }), HasSubstr("longer than 60 minutes"));
  EXPECT_THAT(refusal_of([&] { read_sound(silent_file(10, 1000, 48'000)); }),
              HasSubstr("more than 350 million samples"));
}

TEST_F(SoundLimits, EightChannelsStayApartAndMoreAreMixedDownWithAWarning) {
  EXPECT_EQ(load_clip(silent_file(1, 8), warnings)->channels.size(), 8);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(load_clip(silent_file(1, 9), warnings)->channels.size(), 1);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("9 channels are mixed down to mono")));
}

TEST_F(SoundLimits, AHugeSampleCostsOnlyThatSampleWhetherHeldOrStreamed) {
  for (const double seconds : {3.0, longest_held_s + 1.0}) {
    const auto play = [&](float middle_sample) {
      std::vector<float> samples = sine(440, seconds, 0.5F);
      samples.at(70'000) = middle_sample;
      const std::array files{folder.write("sound.wav", wav_bytes(samples, 1))};
      MixingDesk desk;
      warnings.clear();
      load_sounds(files, desk.sounds, warnings);
      desk.start({{{.files = {files[0]}}}}, heard_as({.dry_db = 0, .wet_db = -10, .decay_s = 1}));
      desk.play_until(2.5);
      std::ranges::copy(desk.voices.take_warnings(), std::back_inserter(warnings));
      return desk.heard;
    };
    const auto clean = play(0);
    EXPECT_THAT(warnings, testing::IsEmpty());
    EXPECT_TRUE(play(std::nanf("")) == clean) << seconds;
    EXPECT_TRUE(play(3e38F) == clean) << seconds;
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("sound.wav: some samples are far too large")));
  }
}

}  // namespace
}  // namespace earshot
