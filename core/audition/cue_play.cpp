#include "core/audition/cue_play.h"

#include <numbers>

#include "core/project/library.h"

namespace earshot {
namespace {

float share_between(float value, float from, float to) {
  return std::clamp((value - from) / std::max(to - from, 0.01F), 0.0F, 1.0F);
}

float rising_gain(float share) {
  return std::sin(std::numbers::pi_v<float> / 2 * share);
}

}  // namespace

Cue cue_of(const Project& project, const Source& source) {
  Cue cue;
  if (source.cue.empty()) {
    if (!source.sound.empty()) cue.layers.push_back({.files = {source.sound}});
  } else if (const Cue* named = find_entry(project, &Tuning::cues, source.cue)) {
    cue = *named;
  }
  if (!source.bus.empty()) cue.bus = source.bus;
  cue.priority += source.priority;
  cue.travel_delay |= source.travel_delay;
  return cue;
}

float layer_gain(const Cue& cue, LayerRole role, float distance_m, float outdoorness) {
  switch (role) {
    case LayerRole::close:
      return rising_gain(1 - share_between(distance_m, cue.close_m, cue.far_m));
    case LayerRole::far:
      return rising_gain(share_between(distance_m, cue.close_m, cue.far_m));
    case LayerRole::mechanical:
      return rising_gain(1 - share_between(distance_m, cue.mechanical_m / 2, cue.mechanical_m));
    case LayerRole::indoor_tail:
      return std::sqrt(1 - outdoorness);
    case LayerRole::outdoor_tail:
      return std::sqrt(outdoorness);
    case LayerRole::always:
      break;
  }
  return 1;
}

std::filesystem::path CuePicker::deal(size_t layer, const Files& files) {
  if (files.size() < 2) return files.empty() ? std::filesystem::path() : files.front();
  Pack& pack = packs_[{layer, files}];
  if (pack.left.empty()) pack.left = files;
  auto card = static_cast<size_t>(noise_.between(0, static_cast<float>(pack.left.size()))) % pack.left.size();
  if (pack.left[card] == pack.last) card = (card + 1) % pack.left.size();
  pack.last = pack.left[card];
  pack.left.erase(pack.left.begin() + card);
  return pack.last;
}

CuePick CuePicker::pick(const Cue& cue) {
  CuePick picked{std::vector<std::filesystem::path>(cue.layers.size()), cue.random_gain_db * noise_.white(),
                 cue.random_pitch_semitones * noise_.white()};
  for (size_t layer = 0; layer < cue.layers.size(); ++layer) picked.files[layer] = deal(layer, cue.layers[layer].files);
  return picked;
}

}  // namespace earshot
