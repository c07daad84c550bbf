#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/bake/pulse.h"

namespace earshot {

/// What is kept of the pressure at one emitter. Energies are relative to the pulse's at 1 m in free field.
struct Response {
  float delay_s = 0;
  float initial_energy = 0;
  std::span<const float> energy_bins;  ///< Everything after the initial window, to the end of the run.
};

/// Reduces the pressure at many emitters while the solver runs. Only the few milliseconds around a first arrival are
/// ever held as samples.
class ResponseEncoder {
 public:
  ResponseEncoder(const Preset& preset, size_t emitter_count);

  void add_frame(std::span<const float> pressures);

  /// Nothing if no sound arrived in time. The bins belong to the encoder.
  [[nodiscard]] std::optional<Response> response(size_t emitter) const;
  [[nodiscard]] float bin_s() const { return static_cast<float>(frames_per_bin_) * preset_.frame_s(); }

 private:
  enum class Phase : uint8_t { waiting, capturing, binning };

  /// Touched at every frame, so kept small.
  struct Track {
    float energy = 0;
    int16_t frames_left = 0;  ///< Of the capture, or of the bin.
    Phase phase = Phase::waiting;
  };

  struct Arrival {
    int trigger_frame = 0;
    float delay_s = 0;
    float initial_energy = 0;
    size_t bin_count = 0;
  };

  [[nodiscard]] float time_of_frame(float frame) const { return (frame + 1) * preset_.frame_s(); }
  [[nodiscard]] int window_frames(float travel_s) const;
  void capture(size_t emitter, float pressure);
  void measure_arrival(size_t emitter, std::span<const float> samples);
  void add_to_bin(size_t emitter, float pressure);

  Preset preset_;
  Pulse pulse_;
  int peak_search_frames_;
  int16_t frames_per_bin_;
  size_t max_bins_;
  int frame_ = 0;
  std::vector<Track> tracks_;
  std::vector<Arrival> arrivals_;
  std::vector<std::vector<float>> captures_;
  std::vector<float> bins_;
};

}  // namespace earshot
