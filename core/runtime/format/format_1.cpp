#include "core/runtime/format/format_1.h"

namespace earshot {

const LayoutPointer& format_1_layout() {
  using enum SampleLayout::Presence;
  static const LayoutPointer layout = std::make_shared<SampleLayout>(
      std::vector<SampleLayout::Plane>{
          {"initial", 0, audible, 92},
          {"reflected", 0, audible, 72},
          {"early-decay", 0, audible, 66},
          {"late-decay", 0, audible, 66},
          {"predelay", 0, audible, 9},
          {"low-band", 0, audible, 128},
          {"high-band", 0, audible, 128},
          {"delay", 0, hidden_else_zero, 4},
          {"direction", 0, hidden_else_predicted, 22},
          {"direction", 1, hidden_else_predicted, 22},
      },
      TileCoding::range);
  return layout;
}

SimulationInfo format_1_simulation(Quality quality) {
  const float cell_m = std::array{0.5F, 0.25F, 0.125F}.at(static_cast<size_t>(quality));
  const float top_hz = 343 / (5.5F * cell_m);
  return {{"waves", 1}, cell_m, 0.26F * top_hz, 0.72F * top_hz};
}

}  // namespace earshot
