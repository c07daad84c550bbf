#pragma once

#include "core/bake/job/wave_movie.h"
#include "render/scene_view.h"

namespace earshot {

/// The colours of a pressure above that of the still air, and of one below it.
inline constexpr Color compression_color{255, 120, 30, 255};
inline constexpr Color rarefaction_color{20, 110, 255, 255};

/// Paints one frame of a movie. Still air is dark, so that a faint wave stands out from the floor.
SlicePicture wave_picture(const WaveMovie& movie, size_t frame);

}  // namespace earshot
