#include "core/checks/checks.h"
#include "core/checks/probing/jumps.h"

namespace earshot {
namespace {

/// Returns the dry sound's level at 4 kHz relative to its level in the low band, or nothing if it is inaudible or
/// hidden by its reverb.
std::optional<float> treble_db_of(const Mix& mix) {
  if (mix.dry_db < std::max(faintest_jump_db, mix.wet_db - 20)) return std::nullopt;
  const auto lowpass_db = [&](float hz) { return -energy_to_db(1 + std::pow(hz / mix.lowpass_hz, 4.0F)); };
  const float treble_db =
      mix.dry_tone[Band::high] + lowpass_db(4000) - mix.dry_tone[Band::low] - lowpass_db(band_centres_hz[Band::low]);
  // A sound that has lost this much treble cannot be heard to get any duller.
  constexpr float dullest_db = -40;
  return std::max(treble_db, dullest_db);
}

}  // namespace

Findings check_tone(Inspection& inspection) {
  const JumpKind treble{"treble", treble_db_of, [](float low, float high) { return (high - low) / 10; }, " dB",
                        0,        true};
  return find_jumps(inspection, 1, std::span(&treble, 1));
}

}  // namespace earshot
