#include "audio/game/earshot_renderer.h"
#include "core/audition/render_data_maker.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/noise.h"
#include "tests/support/allocations.h"
#include "tests/support/game_scene.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

/// A renderer of the C API, whose output is recorded.
class GameRenderer {
 public:
  explicit GameRenderer(GameScene& game, EarshotRendererSettings settings = {})
      : game_(game), rate_hz_(settings.sample_rate_hz > 0 ? settings.sample_rate_hz : sample_rate_hz) {
    settings.size = sizeof settings;
    settings.listener = game.listener;
    game.expect_ok(earshot_renderer_open(game.scene, &settings, &renderer, &game.message));
    heard.resize(earshot_renderer_channels(renderer));
  }
  GameRenderer(const GameRenderer&) = delete;
  GameRenderer& operator=(const GameRenderer&) = delete;
  ~GameRenderer() { earshot_renderer_close(renderer); }

  EarshotVoice play(EarshotEmitter emitter, const std::vector<float>& samples, EarshotSound sound = {}) {
    sound.size = sizeof sound;
    sound.channels = std::max(sound.channels, 1U);
    sound.samples = samples.data();
    sound.frames = samples.size() / sound.channels;
    EarshotVoice voice = 0;
    game_.expect_ok(earshot_renderer_play(renderer, emitter, &sound, &voice, &game_.message));
    return voice;
  }

  /// Runs frames of an awkward length, and calls `each_frame` with the time before each.
  void run_until(double end_s, const std::function<void(float)>& each_frame = {}) {
    constexpr size_t frames = 733;
    std::vector<float> output(frames * heard.size());
    while (static_cast<double>(heard[0].size()) < end_s * rate_hz_) {
      if (each_frame) each_frame(static_cast<float>(heard[0].size()) / static_cast<float>(rate_hz_));
      game_.update(static_cast<float>(frames) / static_cast<float>(rate_hz_));
      EXPECT_EQ(slow_calls_during([&] { earshot_renderer_render(renderer, output.data(), frames); }), 0);
      for (size_t sample = 0; sample < output.size(); ++sample) heard[sample % heard.size()].push_back(output[sample]);
    }
  }

  EarshotRenderer* renderer = nullptr;
  Channels heard;

 private:
  GameScene& game_;
  uint32_t rate_hz_;
};

/// Returns a design whose only reverb is a recording, which is written to the folder.
DesignData design_with_recording(const ScratchFolder& folder) {
  Noise noise(2);
  std::vector<float> samples(2 * sample_rate_hz);
  for (size_t index = 0; index < samples.size(); ++index)
    samples[index] = noise.white() * std::exp(-4.0F * static_cast<float>(index) / sample_rate_hz);
  DesignData design{.reverb_set = "own"};
  design.reverb_sets["own"].rows[0] = {{0.5F, folder.write("hall.wav", wav_bytes(samples, 2))}, {2}};
  return design;
}

TEST(GameRenderer, GivesTheSameSamplesAsTheEditorsMixerInEveryLayout) {
  const ScratchFolder folder;
  DesignData data = design_with_recording(folder);
  data.categories["default"].curves = {{CurveInput::distance, CurveOutput::echo_db, {{0, -4}}},
                                       {CurveInput::distance, CurveOutput::spread, {{0, 0.4F}}}};
  const Pose ears{{-3, 1.6F, 1}, 30};
  const Source source{.position = {4, 1, 2}, .gain_db = -3};
  const Bake bake = bake_probes(two_rooms().scene(0.1F), {ears.position}, Quality::draft);
  Query query(bake);
  const Listening listening = Listening::with_states(std::make_shared<Design>(data), {});
  const Hearing hearing = hear_source(source, ears, listener_stencil(bake, ears.position), 0, query, listening);
  Warnings warnings;
  const std::string render_data = render_data_for(listening.design->reverb(), warnings);
  const Channels sound{sine(300, 0.05), sine(2000, 0.05)};

  for (const Layout layout : layout_names.all()) {
    SCOPED_TRACE(layout_names.of(layout));
    MixingDesk desk({layout});
    desk.use_reverbs(listening.design->reverb().sets());
    desk.mixer.set_head_axes(ears.axes());
    desk.mixer.set_echoes(listening.echo_taps(find_echo_walls(*bake.geometry, ears.position, ears.yaw_deg)));
    desk.start(desk.cue_of(sound), hearing);
    desk.play_until(0.6);

    GameScene game({c_api::vector_of(ears.position), c_api::vector_of(facing(ears.yaw_deg))});
    game.add_level(world_of(bake, data));
    GameRenderer output(game, {.layout = static_cast<EarshotLayout>(layout),
                               .render_data = render_data.data(),
                               .render_data_size = render_data.size()});
    EXPECT_STREQ(game.message.text, "");
    const std::vector<float> samples = interleaved({sound[0], sound[1]});
    output.play(game.add_emitter({c_api::vector_of(source.position)}, {.gain_db = -3}), samples, {.channels = 2});
    output.run_until(0.7);
    Channels errors = desk.heard;
    for (size_t channel = 0; channel < errors.size(); ++channel) {
      std::transform(errors[channel].begin(), errors[channel].end(), &output.heard[channel][Mixer::latency_frames],
                     errors[channel].begin(), std::minus());
    }
    EXPECT_LT(energy_db(errors), energy_db(desk.heard) - 60);
    EXPECT_LT(energy_db(errors, 0.3), energy_db(desk.heard, 0.3) - 60);
  }
}

TEST(GameRenderer, KeepsPitchAndLevelWithoutClicksAtOtherSampleRates) {
  for (const auto& [sound_hz, output_hz] : {std::pair(44'100, 44'100), {8000, 96'000}, {96'000, 22'050}}) {
    GameScene game(EarshotPose{});
    GameRenderer output(game, {.sample_rate_hz = static_cast<uint32_t>(output_hz)});
    const std::vector<float> samples = sine(1000, 0.1, 1, sound_hz);
    output.play(game.add_emitter({{2, 0, 0}}), samples, {.sample_rate_hz = static_cast<float>(sound_hz), .loop = 1});
    output.run_until(1);
    // The measurements take the samples to be at the mixer's rate, which stretches both time and pitch.
    const double stretch = static_cast<double>(output_hz) / sample_rate_hz;
    EXPECT_NEAR(sine_level_db(output.heard, 0.2 * stretch, 0.9 * stretch), -6.02, 0.05) << sound_hz;
    EXPECT_LT(worst_step_db(output.heard, 1000 / stretch, 0.1 * stretch), -55) << sound_hz;
    EXPECT_GT(rightward_db(output.heard), 10);
  }
}

TEST(GameRenderer, TravelDelayDelaysASoundAndShiftsItsPitch) {
  GameScene game(EarshotPose{});
  GameRenderer output(game);
  const std::vector<float> samples = sine(1000, 1);
  const EarshotEmitter car = game.add_emitter({{0, 0, -68.6F}});
  output.play(car, samples, {.travel_delay = 1, .loop = 1});
  output.run_until(2, [&](float time_s) { game.move(car, {{0, 0, -68.6F + 17.15F * time_s}}); });
  EXPECT_EQ(energy_db(output.heard, 0, 0.19), silence_db);
  const std::span<const float> second = between(output.heard[0], 1, 2);
  int cycles = 0;
  for (size_t frame = 1; frame < second.size(); ++frame) cycles += second[frame - 1] < 0 && second[frame] >= 0 ? 1 : 0;
  EXPECT_NEAR(cycles, 1050, 3);
}

TEST(GameRenderer, ClosesEachSoundOnceHoweverItEnds) {
  struct Tape {
    size_t frames_left = SIZE_MAX;
    int closings = 0;
  };
  std::array<Tape, 6> tapes{{{4800}, {4800}}};
  const auto sound_of = [&](size_t tape) {
    return EarshotSound{.size = sizeof(EarshotSound),
                        .channels = 1,
                        .user = &tapes.at(tape),
                        .read =
                            [](void* user, float* samples, size_t frames) {
                              const size_t count = std::min(frames, static_cast<Tape*>(user)->frames_left);
                              static_cast<Tape*>(user)->frames_left -= count;
                              std::fill_n(samples, count, std::nanf(""));
                              return count;
                            },
                        .close = [](void* user) { ++static_cast<Tape*>(user)->closings; }};
  };
  const auto closings = [&] {
    std::string counts;
    for (const Tape& tape : tapes) counts += std::to_string(tape.closings);
    return counts;
  };
  GameScene game(EarshotPose{});
  {
    GameRenderer output(game);
    const EarshotEmitter near = game.add_emitter({{1, 0, 0}});
    const EarshotEmitter doomed = game.add_emitter({{2, 0, 0}});
    const EarshotVoice short_one = output.play(near, {}, sound_of(0));
    output.play(game.add_emitter({{1, 0, 0}}, {.gain_db = -infinity}), {}, sound_of(1));
    const EarshotVoice stopped = output.play(near, {}, sound_of(2));
    output.play(doomed, {}, sound_of(3));
    output.play(near, {}, sound_of(4));
    const EarshotSound refused = sound_of(5);
    EXPECT_EQ(earshot_renderer_play(output.renderer, 0, &refused, nullptr, &game.message), EARSHOT_BAD_HANDLE);
    output.run_until(0.08);
    EXPECT_EQ(closings(), "000001");
    EXPECT_EQ(earshot_renderer_is_playing(output.renderer, short_one), 1);
    earshot_renderer_stop(output.renderer, stopped);
    game.expect_ok(earshot_emitter_remove(game.scene, doomed, &game.message));
    output.run_until(0.3);
    EXPECT_EQ(closings(), "111101");
    EXPECT_EQ(earshot_renderer_is_playing(output.renderer, short_one), 0);
    EXPECT_THAT(output.heard[1], testing::Each(0));
  }
  EXPECT_EQ(closings(), "111111");
}

TEST(GameRenderer, LoadsReverbsOnlyWhenTheyChangeAndNamesBadRenderData) {
  const ScratchFolder folder;
  const Bake bake = empty_bake(two_rooms().scene(0.1F), {});
  GameScene game(EarshotPose{});
  const GameRenderer output(game);
  const EarshotWorld world = world_of(bake);
  game.add_level(world);
  EXPECT_EQ(earshot_renderer_needs_reverbs(output.renderer), 0);
  const DesignData recorded = design_with_recording(folder);
  world.shared->set_design(recorded);
  EXPECT_EQ(earshot_renderer_needs_reverbs(output.renderer), 1);
  game.expect_ok(earshot_renderer_load_reverbs(output.renderer, nullptr, 0, &game.message));
  EXPECT_THAT(game.message.text, HasSubstr("hall.wav: the render data does not have this recording"));
  EXPECT_EQ(earshot_renderer_needs_reverbs(output.renderer), 0);

  Warnings warnings;
  std::string data = render_data_for(Design(recorded).reverb(), warnings);
  const auto load = [&](std::string_view bytes) {
    return earshot_renderer_load_reverbs(output.renderer, bytes.data(), bytes.size(), &game.message);
  };
  game.expect_ok(load(data));
  EXPECT_STREQ(game.message.text, "");
  EXPECT_EQ(load(data.substr(0, data.size() / 2)), EARSHOT_BAD_RENDER_DATA);
  EXPECT_THAT(game.message.text, HasSubstr("checksum"));
  EXPECT_EQ(load("{}"), EARSHOT_BAD_RENDER_DATA);
  EXPECT_THAT(game.message.text, HasSubstr("is not a .render file"));
  ++data[data.find('\n') + 1];
  EXPECT_EQ(load(data), EARSHOT_BAD_RENDER_DATA);
  EXPECT_THAT(game.message.text, HasSubstr("newer Earshot"));

  const EarshotRendererSettings headphones{sizeof headphones, EARSHOT_LAYOUT_BINAURAL, game.listener};
  EarshotRenderer* none = nullptr;
  EXPECT_EQ(earshot_renderer_open(game.scene, &headphones, &none, &game.message), EARSHOT_BAD_ARGUMENT);
  EXPECT_THAT(game.message.text, HasSubstr("the binaural layout needs"));
}

}  // namespace
}  // namespace earshot
