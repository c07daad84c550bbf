#include "projects/godot/extension/native_renderer.h"

#include <string_view>
#include <utility>

#include "projects/godot/extension/last_message.h"
#include "projects/godot/extension/native_class.h"
#include "projects/godot/extension/native_scene.h"

namespace earshot::godot {

void NativeRenderer::register_class() {
  NativeClass<NativeRenderer>()
      .method<&NativeRenderer::open>("open", "scene", "is_binaural", "rate_hz", "has_limiter", "render_data")
      .method<&NativeRenderer::close>("close")
      .method<&NativeRenderer::load_reverbs>("load_reverbs", "render_data")
      .method<&NativeRenderer::needs_reverbs>("needs_reverbs")
      .method<&NativeRenderer::mixed_frames>("mixed_frames")
      .method<&NativeRenderer::play>("play", "emitter", "playback", "is_stereo", "has_travel_delay")
      .method<&NativeRenderer::steer>("steer", "voice", "pitch_scale", "is_paused")
      .method<&NativeRenderer::stop>("stop", "voice")
      .method<&NativeRenderer::is_playing>("is_playing", "voice")
      .method<&NativeRenderer::release_ended>("release_ended");
}

VirtualMethod NativeRenderer::find_virtual(const void* name) {
  if (!Name("_instantiate_playback").is(name)) return nullptr;
  return [](void* self, Arguments, void* result) {
    auto* playback = new NativePlayback(static_cast<NativeRenderer*>(self)->link_);
    api.ref_set_object(result, NativeClass<NativePlayback>::adopt(playback));
  };
}

bool NativeRenderer::open(const Object& scene, bool is_binaural, uint64_t rate_hz, bool has_limiter,
                          const PackedBytes& render_data) {
  close();
  const NativeScene* native = NativeClass<NativeScene>::instance_of(scene);
  const std::string_view data = bytes_of(render_data);
  rate_hz_ = static_cast<uint32_t>(rate_hz);
  const EarshotRendererSettings settings{.size = sizeof(EarshotRendererSettings),
                                         .layout = is_binaural ? EARSHOT_LAYOUT_BINAURAL : EARSHOT_LAYOUT_STEREO,
                                         .listener = native != nullptr ? native->listener() : 0,
                                         .sample_rate_hz = rate_hz_,
                                         .limit = has_limiter ? 1 : 0,
                                         .render_data = data.empty() ? nullptr : data.data(),
                                         .render_data_size = data.size()};
  EarshotRenderer* renderer = nullptr;
  earshot_renderer_open(native != nullptr ? native->get() : nullptr, &settings, &renderer, &last_message);
  link_->renderer = renderer;
  return renderer != nullptr;
}

void NativeRenderer::close() {
  earshot_renderer_close(link_->renderer.exchange(nullptr));
  feeds_.clear();
}

bool NativeRenderer::load_reverbs(const PackedBytes& render_data) {
  const std::string_view data = bytes_of(render_data);
  return earshot_renderer_load_reverbs(link_->renderer, data.empty() ? nullptr : data.data(), data.size(),
                                       &last_message) == EARSHOT_OK;
}

bool NativeRenderer::needs_reverbs() const {
  return earshot_renderer_needs_reverbs(link_->renderer) != 0;
}

EarshotVoice NativeRenderer::play(EarshotEmitter emitter, const Object& playback, bool is_stereo,
                                  bool has_travel_delay) {
  if (playback.pointer() == nullptr ||
      !Marshal<bool>::read(Variant(playback.variant).call("is_class", {"AudioStreamPlayback"}))) {
    last_message = {"the sound is not an AudioStreamPlayback"};
    return 0;
  }
  auto feed = std::make_unique<SoundFeed>(playback, is_stereo);
  const EarshotSound sound{.size = sizeof(EarshotSound),
                           .channels = feed->channels(),
                           .sample_rate_hz = static_cast<float>(rate_hz_),
                           .travel_delay = has_travel_delay ? 1 : 0,
                           .user = feed.get(),
                           .read = [](void* user, float* samples, size_t frames) {
                             return static_cast<SoundFeed*>(user)->read(samples, frames);
                           }};
  EarshotVoice voice = 0;
  if (earshot_renderer_play(link_->renderer, emitter, &sound, &voice, &last_message) != EARSHOT_OK) return 0;
  feeds_[voice] = std::move(feed);
  return voice;
}

void NativeRenderer::steer(EarshotVoice voice, float pitch_scale, bool is_paused) {
  if (const auto found = feeds_.find(voice); found != feeds_.end()) found->second->steer(pitch_scale, is_paused);
}

void NativeRenderer::stop(EarshotVoice voice) {
  earshot_renderer_stop(link_->renderer, voice);
}

bool NativeRenderer::is_playing(EarshotVoice voice) const {
  return earshot_renderer_is_playing(link_->renderer, voice) != 0;
}

void NativeRenderer::release_ended() {
  std::erase_if(feeds_, [&](const auto& entry) { return !is_playing(entry.first); });
}

}  // namespace earshot::godot
