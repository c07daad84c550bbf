// The rows of an explanation, and those of them that describe the bake's answer.
#pragma once

#include "core/runtime/paths/door_routes.h"
#include "core/runtime/query/stencil.h"

namespace earshot {

/// What a row of an explanation comes from.
enum class Cause : uint8_t { probe, bake, volume, category, curve, source, result, reverb, door, echo };
inline constexpr Names<Cause, 10> cause_names{
    {"probe", "bake", "volume", "category", "curve", "source", "result", "reverb", "door", "echo"}};

/// The mid band's level of the sound by air, the sound through walls and the reverb, in that order.
using PathLevels = std::array<float, 3>;

struct ExplainRow {
  Cause cause = Cause::result;
  std::string step;
  std::string effect;
  std::string name;   ///< The name of the category or the echoes, or the id of the volume or the door.
  size_t number = 0;  ///< The probe's index, or the curve's index in its FullCategory.
  /// The levels after this step. The rows that have levels form a waterfall of gains, and the other rows are details.
  std::optional<PathLevels> levels_db;

  bool operator==(const ExplainRow&) const = default;
};

/// Returns a level such as "-6.0 dB", or "silent".
std::string format_level(float level_db);
/// Returns three values such as "low -3.0 dB, mid -6.0 dB, high silent".
std::string format_bands(const BandValues& values, std::string_view unit, int decimals = 1);

/// Returns the rows for the listener's probes and for the bake's answer.
std::vector<ExplainRow> explain_bake(const Bake& bake, const Answer& answer, Vec3 listener);

/// Returns the rows that only a hybrid bake has: the values in each band, the sound through walls, and the direction of
/// the reverb.
std::vector<ExplainRow> explain_bands(const Acoustics& acoustics);

/// Returns the row that names the way that a sound takes around a shut door. `doors` are the design's doors.
ExplainRow explain_route(const Route& route, std::span<const Door> doors);

}  // namespace earshot
