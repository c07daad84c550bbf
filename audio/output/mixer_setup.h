#pragma once

#include <filesystem>

#include "audio/mixer/mixer.h"

namespace earshot {

/// The user's choice of an output format.
struct MixerSetup {
  Layout layout = Layout::stereo;
  std::filesystem::path hrtf_file;  ///< The SOFA file for binaural output. If empty, the default HRTF is used.
  RenderPart part = RenderPart::both;

  /// Reads the SOFA file if the layout needs one.
  [[nodiscard]] MixerFormat load() const {
    return {layout, layout == Layout::binaural ? std::make_shared<Hrtf>(load_hrtf_filters(hrtf_file)) : nullptr, part};
  }
};

}  // namespace earshot
