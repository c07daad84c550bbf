#include <sndfile.h>

#include "core/signal/files/sound_file.h"
#include "core/signal/reverb/reverb_calibration.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

constexpr int float_wav = SF_FORMAT_WAV | SF_FORMAT_FLOAT;
constexpr int extensible_wav = SF_FORMAT_WAVEX | SF_FORMAT_FLOAT;

class SoundFiles : public testing::Test {
 protected:
  /// Writes `mono` into each channel, scaled by that channel's gain. `prepare` may add to the file's header.
  std::filesystem::path write(const std::string& name, int format, const std::vector<float>& mono,
                              const std::vector<float>& gains = {1},
                              const std::function<void(SNDFILE*)>& prepare = {}) const {
    SF_INFO info{.samplerate = rate_hz, .channels = static_cast<int>(gains.size()), .format = format};
    SNDFILE* sound = sf_open(path_to_utf8(folder / name).c_str(), SFM_WRITE, &info);
    if (prepare) prepare(sound);
    std::vector<float> samples;
    for (const float sample : mono) {
      for (const float gain : gains) samples.push_back(gain * sample);
    }
    for (size_t first = 0; first < mono.size(); first += 4096)
      sf_writef_float(sound, &samples[first * gains.size()], std::min<sf_count_t>(4096, mono.size() - first));
    sf_close(sound);
    return folder / name;
  }

  /// Writes an extensible WAV file with this channel mask.
  [[nodiscard]] std::filesystem::path write_masked(uint32_t mask, const std::vector<float>& gains) const {
    std::string bytes = read_file(write("masked.wav", extensible_wav, hiss(0.3), gains), max_text_file_bytes);
    bytes.replace(bytes.find("fmt ") + 28, 4, bytes_of(std::array{mask}));
    return folder.write("masked.wav", bytes);
  }

  static std::function<void(SNDFILE*)> marking_loop(uint32_t start, uint32_t end, int mode = SF_LOOP_FORWARD) {
    return [=](SNDFILE* sound) {
      SF_INSTRUMENT instrument{.loop_count = 1, .loops = {{mode, start, end, 0}}};
      sf_command(sound, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    };
  }

  static std::vector<float> hiss(double seconds) {
    Noise noise(1);
    std::vector<float> samples(std::llround(seconds * sample_rate_hz));
    float smoothed = 0;
    std::ranges::generate(samples, [&] { return smoothed += 0.2F * (0.3F * noise.white() - smoothed); });
    return samples;
  }

  Channels play(const std::filesystem::path& file, double seconds, const Hearing& hearing = heard_as({.dry_db = 0}),
                Layout layout = Layout::stereo, double elapsed_s = 0) {
    MixingDesk desk({layout});
    load_sounds(std::array{file}, desk.sounds, warnings);
    desk.voices.start({"voice", "cue", {{{.files = {file}}}}, true, elapsed_s}, desk.sounds, hearing);
    desk.play_until(seconds);
    return desk.heard;
  }

  ScratchFolder folder;
  Warnings warnings;
  int rate_hz = sample_rate_hz;
};

TEST_F(SoundFiles, TheIntroPlaysOnceAndThenTheMarkedLoopWithoutABreak) {
  for (const int rate : {48'000, 44'100}) {
    for (const double length_s : {1.0, longest_held_s + 1.0}) {
      SCOPED_TRACE(fmt::format("{} Hz, {} s", rate, length_s));
      rate_hz = rate;
      // The intro is 6 dB louder than the loop, and the file is silent after the loop.
      std::vector<float> samples = sine(500, 0.7, 0.25F, rate);
      for (float& sample : std::span(samples).first(rate / 5)) sample *= 2;
      samples.resize(std::llround(length_s * rate));
      const auto file = write("engine.wav", float_wav, samples, {1}, marking_loop(rate / 5, 7 * rate / 10));
      const Channels heard = play(file, 3);
      EXPECT_NEAR(sine_level_db(heard, 0.05, 0.15), -6, 0.2);
      EXPECT_NEAR(sine_level_db(heard, 0.3, 2.9), -12, 0.2);
      EXPECT_LT(worst_step_db(heard, 500, 0.3), -70);
      EXPECT_NEAR(sine_level_db(play(file, 1, heard_as({.dry_db = 0}), Layout::stereo, 100.1), 0.1, 0.9), -12, 0.2);
      EXPECT_EQ(load_clip(file, warnings)->frames, std::llround(length_s * sample_rate_hz));
    }
  }
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(SoundFiles, ALoopMarkerThatCannotBePlayedIsNamed) {
  EXPECT_THAT(find_sound_problems(write("a.wav", float_wav, sine(500), {1}, marking_loop(100, 99'000))),
              testing::ElementsAre(HasSubstr("a.wav: its loop marker lies outside the sound")));
  EXPECT_THAT(
      find_sound_problems(write("a.wav", float_wav, sine(500), {1}, marking_loop(100, 900, SF_LOOP_ALTERNATING))),
      testing::ElementsAre(HasSubstr("is played forward")));
}

TEST_F(SoundFiles, ACompressedFileHasItsStatedLengthWithoutPadding) {
  for (const int codec : {SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM}) {
    std::string bytes = read_file(write("a.wav", SF_FORMAT_WAV | codec, sine(500, 0.5, 0.5F)), max_text_file_bytes);
    bytes.replace(bytes.find("fact") + 8, 4, bytes_of(std::array<uint32_t, 1>{24'000}));
    EXPECT_EQ(load_clip(folder.write("a.wav", bytes), warnings)->frames, 24'000);
  }
  for (const int format : {SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_OGG | SF_FORMAT_OPUS})
    EXPECT_EQ(load_clip(write("a", format, sine(500, 0.5, 0.5F)), warnings)->frames, 24'000);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(SoundFiles, ACutOffFileOfAnyFormatWarnsAndStillPlays) {
  for (const int format :
       {float_wav, SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_RF64 | SF_FORMAT_PCM_24,
        SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
        SF_FORMAT_OGG | SF_FORMAT_OPUS, SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}) {
    SCOPED_TRACE(fmt::format("{:x}", format));
    const auto file = write("sound", format, hiss(4));
    EXPECT_THAT(find_sound_problems(file), testing::IsEmpty());
    resize_file(file, file_size(file) * 2 / 3);
    warnings.clear();
    EXPECT_GT(load_clip(file, warnings)->frames, sample_rate_hz);
    EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("sound: is cut off")));
  }
}

TEST_F(SoundFiles, EachChannelPlaysFromTheSpeakerThatTheMaskNames) {
  const auto loudest_speaker = [&](const std::filesystem::path& file) {
    const Channels heard = play(file, 0.2, heard_as({.dry_db = 0, .spread = 1, .focus = 1}), Layout::surround_5_1);
    return std::ranges::max_element(heard, {}, [](const auto& channel) { return energy_of(channel); }) - heard.begin();
  };
  constexpr uint32_t left_right_centre = 0x7;
  EXPECT_EQ(loudest_speaker(write_masked(left_right_centre, {0, 0, 1})), 2);
  EXPECT_EQ(loudest_speaker(write_masked(left_right_centre | 0x100, {0, 0, 1, 0})), 2);
  EXPECT_EQ(loudest_speaker(write_masked(left_right_centre | 0x600, {0, 0, 0, 1, 0})), 4);
  EXPECT_EQ(loudest_speaker(write_masked(0x30, {0, 1})), 5);
  EXPECT_EQ(loudest_speaker(write("a.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, hiss(0.3), {0, 1, 0, 0, 0})), 2);
  EXPECT_EQ(loudest_speaker(write("a.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, hiss(0.3), {0, 1, 0})), 1);
}

TEST_F(SoundFiles, AnAmbisonicBedStaysInPlaceWhileTheListenerTurns) {
  const auto mark_as_fuma = [](SNDFILE* sound) {
    sf_command(sound, SFC_WAVEX_SET_AMBISONIC, nullptr, SF_AMBISONIC_B_FORMAT);
  };
  const float mono_db = energy_db(play(write("mono.wav", float_wav, hiss(0.3)), 0.3));
  // Each file holds a sound from the left.
  for (const auto& file :
       {write_masked(0, {1, 1, 0, 0}), write("bed.amb", extensible_wav, hiss(0.3), {0.707F, 0, 1, 0}, mark_as_fuma),
        write("Yard_AmbiX.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, hiss(0.3), {1, 1, 0, 0})}) {
    for (const Layout layout : layout_names.all()) {
      SCOPED_TRACE(fmt::format("{} on {}", file.filename().string(), layout_names.of(layout)));
      const auto heard_facing = [&](Vec3 ahead) {
        Hearing hearing = heard_as({.dry_db = 0});
        hearing.head_axes = yaw_rotation(yaw_of(ahead));
        const Channels heard = play(file, 0.3, hearing, layout);
        EXPECT_NEAR(measured("bed level, dB", energy_db(heard) - mono_db), 0, 2);
        return rightward_db(heard);
      };
      EXPECT_LT(measured("bed side, dB", heard_facing({0, 0, -1})), -3);
      EXPECT_GT(heard_facing({0, 0, 1}), 3);
      EXPECT_NEAR(heard_facing({-1, 0, 0}), 0, 0.5);
      if (file.extension() != ".wav") break;
    }
  }
  EXPECT_NEAR(energy_db(play(write_masked(0, {1, -1, 0, 0}), 0.3)), energy_db(play(write_masked(0, {1, 1, 0, 0}), 0.3)),
              0.01);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(SoundFiles, ChannelsThatCancelInMonoGiveAWarning) {
  EXPECT_THAT(find_sound_problems(write("a.wav", float_wav, hiss(1), {1, -0.9F})),
              testing::ElementsAre(AllOf(HasSubstr("a.wav: its channels cancel"), HasSubstr("polarity"))));
  std::vector<float> late = hiss(longest_held_s + 1);
  std::ranges::fill(std::span(late).first(20 * sample_rate_hz), 0);
  EXPECT_THAT(find_sound_problems(write("a.wav", float_wav, late, {1, -1, 0, 0})),
              testing::ElementsAre(HasSubstr("AmbiX")));
  EXPECT_THAT(find_sound_problems(write("a.wav", float_wav, hiss(1), {1, 0})), testing::IsEmpty());
}

TEST_F(SoundFiles, CalibrationTellsAnImpulseResponseFromOtherSounds) {
  const ReverbTexture noise = noise_texture();
  const auto is_doubted = [&](const std::filesystem::path& file) {
    return !RecordedReverb(file, noise).warnings().empty();
  };
  const auto shaped = [&](double seconds, const std::function<float(float)>& level_db_at) {
    std::vector<float> samples = hiss(seconds);
    for (size_t frame = 0; frame < samples.size(); ++frame)
      samples[frame] *= db_to_gain(level_db_at(static_cast<float>(frame) / sample_rate_hz));
    return write("a.wav", float_wav, samples);
  };
  EXPECT_FALSE(is_doubted(shaped(6, [](float time_s) { return -6 * time_s; })));
  EXPECT_FALSE(is_doubted(shaped(2, [](float time_s) { return time_s < 0.6F ? -90 * time_s : 42 - 90 * time_s; })));
  EXPECT_TRUE(is_doubted(shaped(2, [](float) { return 0.0F; })));
  EXPECT_TRUE(is_doubted(shaped(3, [](float time_s) { return -80 * std::fmod(time_s, 0.6F); })));
  EXPECT_THAT(RecordedReverb(write("tone.wav", float_wav, sine(440, 2)), noise).warnings(),
              testing::ElementsAre(HasSubstr("tone.wav: is probably not an impulse response")));
}

TEST_F(SoundFiles, RealRecordingsGiveNoFalseWarningAndSpeechIsNoImpulseResponse) {
  if (!exists(outside_data("sounds"))) GTEST_SKIP() << "The recordings are not beside the checkout";
  for (const auto& entry : std::filesystem::directory_iterator(outside_data("sounds"))) {
    if (entry.path().has_extension()) {
      EXPECT_THAT(find_sound_problems(entry.path()), testing::IsEmpty());
    }
  }
  const ReverbTexture noise = noise_texture();
  for (const std::string name : {"speech-sample.wav", "librispeech_198-209-0000.ogg", "kenney_walking.ogg"})
    EXPECT_THAT(RecordedReverb(outside_data("sounds/" + name), noise).warnings(), testing::SizeIs(1)) << name;
}

}  // namespace
}  // namespace earshot
