#include "audio/game/scene_renderer.h"
#include "core/runtime/api/c_scene.h"

struct EarshotRenderer {
  earshot::SceneRenderer renderer;
};

namespace earshot::c_api {
namespace {

RenderData render_data_of(const void* bytes, size_t size) {
  if (bytes == nullptr) return {};
  try {
    return RenderData::read({static_cast<const char*>(bytes), size}, "the render data");
  } catch (const Error& problem) {
    throw CodedError(EARSHOT_BAD_RENDER_DATA, problem.what());
  }
}

MixerFormat mixer_format_of(EarshotLayout layout, const RenderData& data) {
  static_assert(static_cast<int>(Layout::surround_7_1_4) == EARSHOT_LAYOUT_7_1_4);
  if (static_cast<uint32_t>(layout) > EARSHOT_LAYOUT_7_1_4)
    throw Error(fmt::format("layout: {} is no EarshotLayout", static_cast<int>(layout)));
  if (layout != EARSHOT_LAYOUT_BINAURAL) return {static_cast<Layout>(layout)};
  if (data.hrtf.directions.empty())
    throw Error(R"(render_data is NULL, but the binaural layout needs the .render file of the "game" export)");
  return {Layout::binaural, std::make_shared<Hrtf>(data.hrtf)};
}

float rate_of(float rate_hz, float lowest_hz) {
  return rate_hz == 0 ? sample_rate_hz : require_in_range(rate_hz, lowest_hz, 192'000, "sample_rate_hz");
}

void set_first_warning(EarshotMessage* message, const Warnings& warnings) {
  if (!warnings.empty()) set_message(message, warnings.front());
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_renderer_open(EarshotScene* scene, const EarshotRendererSettings* settings,
                                              EarshotRenderer** renderer, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(renderer, "renderer") = nullptr;
    const EarshotRendererSettings given = read_sized(required(settings, "settings"), "settings");
    required(scene, "scene")->shared->change_inputs([&](auto& listeners, auto&) {
      input_for(listeners, given.listener, "listener");
    });
    const auto rate_hz = static_cast<uint32_t>(rate_of(static_cast<float>(given.sample_rate_hz), 22'050));
    const RenderData data = render_data_of(given.render_data, given.render_data_size);
    std::unique_ptr<EarshotRenderer> opened(new EarshotRenderer{
        {scene->shared, given.listener, mixer_format_of(given.layout, data), rate_hz, given.limit != 0}});
    set_first_warning(message, opened->renderer.load_reverbs(data.recordings));
    *renderer = opened.release();
  });
}

EARSHOT_API void earshot_renderer_close(EarshotRenderer* renderer) {
  delete renderer;
}

EARSHOT_API uint32_t earshot_renderer_channels(const EarshotRenderer* renderer) {
  return renderer != nullptr ? static_cast<uint32_t>(renderer->renderer.channels()) : 0;
}

EARSHOT_API EarshotCode earshot_renderer_load_reverbs(EarshotRenderer* renderer, const void* render_data, size_t size,
                                                      EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    set_first_warning(
        message, required(renderer, "renderer")->renderer.load_reverbs(render_data_of(render_data, size).recordings));
  });
}

EARSHOT_API int earshot_renderer_needs_reverbs(const EarshotRenderer* renderer) {
  bool is_needed = false;
  if (renderer != nullptr)
    guarded(EARSHOT_BAD_ARGUMENT, nullptr, [&] { is_needed = renderer->renderer.needs_reverbs(); });
  return is_needed ? 1 : 0;
}

EARSHOT_API EarshotCode earshot_renderer_play(EarshotRenderer* renderer, EarshotEmitter emitter,
                                              const EarshotSound* sound, EarshotVoice* voice, EarshotMessage* message) {
  if (voice != nullptr) *voice = 0;
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    EarshotSound given = read_sized(required(sound, "sound"), "sound");
    std::shared_ptr<void> owner(given.user, [close = given.close](void* user) {
      if (close != nullptr) close(user);
    });
    SceneRenderer& player = required(renderer, "renderer")->renderer;
    player.scene().change_inputs([&](auto&, auto& emitters) { input_for(emitters, emitter, "emitter"); });
    if (given.channels < 1 || given.channels > 8)
      throw Error(fmt::format("channels: expected 1 to 8, found {}", given.channels));
    if (given.read == nullptr && (given.samples == nullptr || given.frames == 0))
      throw Error("the sound has neither a read callback nor any samples");
    given.sample_rate_hz = rate_of(given.sample_rate_hz, 4000);
    const EarshotVoice started = player.play(emitter, given, std::move(owner));
    if (started == 0)
      throw CodedError(EARSHOT_LIMIT_REACHED,
                       fmt::format("a renderer plays at most {} channels at once", Mixer::max_lanes));
    if (voice != nullptr) *voice = started;
  });
}

EARSHOT_API void earshot_renderer_stop(EarshotRenderer* renderer, EarshotVoice voice) {
  if (renderer != nullptr) renderer->renderer.stop(voice);
}

EARSHOT_API int earshot_renderer_is_playing(const EarshotRenderer* renderer, EarshotVoice voice) {
  return renderer != nullptr && renderer->renderer.is_playing(voice) ? 1 : 0;
}

EARSHOT_API void earshot_renderer_render(EarshotRenderer* renderer, float* output, size_t frames) {
  if (renderer != nullptr && output != nullptr)
    renderer->renderer.render({output, frames * renderer->renderer.channels()});
}

}  // extern "C"

}  // namespace earshot::c_api
