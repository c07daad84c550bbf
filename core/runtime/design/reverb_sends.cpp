#include "core/runtime/design/reverb_sends.h"

#include <utility>

namespace earshot {

ReverbSends ReverbSends::strongest_of(std::span<float> gains) {
  ReverbSends result;
  for (Send& send : result.sends) {
    const auto strongest = std::ranges::max_element(gains);
    if (strongest == gains.end() || *strongest <= 0) break;
    send = {static_cast<uint32_t>(strongest - gains.begin()), std::exchange(*strongest, 0.0F)};
    ++result.count;
  }
  return result;
}

ReverbSends ReverbSends::of(const ReverbRouting& routing, const Mix& mix) {
  std::array<float, max_reverb_buses> room{};
  const std::span<float> gains = std::span(room).first(routing.buses().size());
  routing.sends_for(mix, gains);
  return strongest_of(gains);
}

ReverbSends ReverbSends::blended_with(const ReverbSends& to, float share) const {
  if (share >= 1) return to;
  std::array<float, max_reverb_buses> room{};
  size_t buses = 0;
  for (const auto& [list, weight] : {std::pair(this, 1 - share), std::pair(&to, share)}) {
    for (const auto& [bus, gain] : std::span(list->sends).first(list->count)) {
      room[bus] = std::sqrt(room[bus] * room[bus] + weight * gain * gain);
      buses = std::max<size_t>(buses, bus + 1);
    }
  }
  return strongest_of(std::span(room).first(buses));
}

}  // namespace earshot
