#pragma once

#include <stop_token>

#include "core/bake/scene.h"

namespace earshot {

/// Bakes one probe on the calling thread. Null if it was stopped.
ProbePointer simulate_probe(const Scene& scene, Vec3 position, Quality quality, const std::stop_token& stop = {});

}  // namespace earshot
