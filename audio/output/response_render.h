#pragma once

#include "audio/output/mixer_setup.h"
#include "audio/output/offline_render.h"

namespace earshot {

/// Writes a WAV file of what `listener` hears when the source, standing at `position`, plays one sample of full scale.
/// The source's category, gain and bus apply, and so do the volumes, the doors, the reverb and the echoes. The limiter
/// does not.
void save_response(const Project& project, Source source, Vec3 position, const Pose& listener, const Bake& bake,
                   const Listening& listening, const MixerSetup& mixer, const std::filesystem::path& file,
                   Warnings& warnings);

}  // namespace earshot
