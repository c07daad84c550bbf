#pragma once

namespace earshot {

/// Everything that Earshot plays or renders runs at this rate.
inline constexpr int sample_rate_hz = 48'000;

}  // namespace earshot
