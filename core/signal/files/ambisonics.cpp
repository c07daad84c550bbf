#include "core/signal/files/ambisonics.h"

#include <numbers>
#include <numeric>

namespace earshot {

std::vector<float> virtual_microphone(std::span<const float> samples, const SoundHeader& header, Vec3 pattern) {
  const float front = -pattern.z;
  const float left = -pattern.x;
  std::vector<float> gains{1, left, pattern.y, front};
  if (header.kind == ChannelKind::fuma) {
    gains = {std::numbers::sqrt2_v<float>, front, left, pattern.y};
    // FuMa files with these numbers of channels have no height.
    if (header.channels == 3 || header.channels == 5 || header.channels == 7) gains.pop_back();
  }
  std::vector<float> picked_up(samples.size() / header.channels);
  for (size_t frame = 0; frame < picked_up.size(); ++frame)
    picked_up[frame] = std::inner_product(gains.begin(), gains.end(), &samples[frame * header.channels], 0.0F);
  return picked_up;
}

}  // namespace earshot
