#pragma once

#include "core/bake/scene.h"

namespace earshot {

/// The pressure on one plane of the wave solver's grid, frame by frame, after a pulse has left a point.
struct WaveMovie {
  /// The pressures that are stored as 127 and that are just visible. The pulse's peak is 1 at 1 m in free field.
  static constexpr float loudest = 0.5F;
  static constexpr float faintest = 0.004F;

  Lattice lattice;
  IndexBox cells;  ///< The plane's cells. The box is one cell thick.
  float frame_s = 0;
  float pulse_peak_s = 0;  ///< The time at which the pulse's peak leaves the point.
  float top_frequency_hz = 0;
  /// Each frame has one value for each cell. Above `faintest`, a value grows with the logarithm of the pressure.
  std::vector<std::vector<int8_t>> frames;

  /// Returns a frame's time since the pulse's peak left.
  [[nodiscard]] float time_s(size_t frame) const { return static_cast<float>(frame + 1) * frame_s - pulse_peak_s; }
};

/// Runs the wave solver for 0.2 s within 24 m of `from`, and records the plane at `position_m` along `axis`. Throws if
/// the point is walled in, or if the plane is out of that range. After a stop request, the movie is incomplete.
WaveMovie record_wave(const Scene& scene, Vec3 from, int axis, float position_m, const std::stop_token& stop = {});

}  // namespace earshot
