#include "core/project/soundscape_data.h"

namespace earshot {

const std::string& cue_for(const SizedCues& cues, Magnitude size) {
  const auto wanted = static_cast<int>(size);
  for (const int place : {wanted, wanted - 1, wanted - 2, wanted + 1, wanted + 2}) {
    if (place >= 0 && place < 3 && !cues.values.at(place).empty()) return cues.values.at(place);
  }
  return cues[size];
}

bool is_in_zone(const PaintedZone& zone, Vec3 point) {
  return std::ranges::any_of(zone.patches, [&](Vec3 patch) {
    const Vec3 offset = point - zone.center - patch;
    return std::abs(offset.y) <= zone_height_m &&
           offset.x * offset.x + offset.z * offset.z <= zone.radius_m * zone.radius_m;
  });
}

CurveAxes axes_of(BedCurve curve) {
  constexpr std::array outputs{CurveOutput::gain_db, CurveOutput::lowpass_hz, CurveOutput::pitch};
  return {&axis_of(CurveInput::outdoorness), &axis_of(outputs.at(static_cast<size_t>(curve)))};
}

}  // namespace earshot
