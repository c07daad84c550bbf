// The coverage check looks only at the floors that the probe layout takes to be reachable. This check looks at all the
// others, because a ladder, a lift or a teleporter leaves no trace that the layout could follow.
#include <fmt/format.h>

#include "core/checks/checks.h"
#include "core/checks/coverage/hole_filling.h"
#include "core/level/floors/reachable.h"
#include "core/level/floors/stairs.h"
#include "core/level/floors/walls.h"

namespace earshot {
namespace {

constexpr double least_floor_m2 = 9;
/// The top of a wall or of a beam is narrower than this.
constexpr float least_floor_width_m = 1.2F;
/// A pitched roof is steeper than this.
constexpr float steepest_floor_deg = 12;
constexpr float longest_drop_m = 200;
constexpr std::array<Vec3, 4> sideways{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};

/// Returns the step through an island's squares that gives a sample of a few thousand.
size_t stride_for(const WalkableSurface::Island& island) {
  constexpr size_t sample_size = 3000;
  return (island.size() / sample_size) | 1;
}

/// What rays find around a sample of an island's squares. The numbers are areas.
struct FloorSigns {
  double sampled = 0;
  double standable = 0;  ///< Level, wide enough, and not the inside of a solid.
  double over_nothing = 0;
  bool borders_on_players = false;  ///< Whether a reachable floor lies beside or below one of its edges.
  Vec3 roomiest{0};

  /// The roof of a level that has no ground around it is the only large floor that no player could get to.
  [[nodiscard]] bool is_place_for_players() const {
    return standable > sampled / 4 && (borders_on_players || over_nothing > sampled / 2);
  }
};

class FloorSurveyor {
 public:
  explicit FloorSurveyor(const Inspection& inspection)
      : geometry_(inspection.geometry), level_(*inspection.subject.scene.level), reached_(*inspection.subject.floors) {}

  [[nodiscard]] FloorSigns survey(const WalkableSurface::Island& island) const {
    FloorSigns signs;
    float most_room_m = -1;
    for (size_t index = 0; index < island.size(); index += stride_for(island)) {
      const FloorSquare& square = island[index];
      signs.sampled += square.area_m2();
      signs.borders_on_players = signs.borders_on_players || borders_on_players(square);
      if (!is_standable(square)) continue;
      signs.standable += square.area_m2();
      if (!surface_below(level_, square.middle - 1.5F * world_up, longest_drop_m))
        signs.over_nothing += square.area_m2();
      const float room_m = room_around(square);
      if (room_m <= most_room_m) continue;
      most_room_m = room_m;
      signs.roomiest = square.middle;
    }
    return signs;
  }

 private:
  [[nodiscard]] bool has_floor_around(const FloorSquare& square, float reach_m) const {
    return std::ranges::all_of(sideways, [&](Vec3 side) {
      return surface_below(level_, square.middle + reach_m * side + climb_m * world_up, 2 * climb_m).has_value();
    });
  }

  [[nodiscard]] bool is_standable(const FloorSquare& square) const {
    const auto ground = surface_below(level_, square.middle + climb_m * world_up, 2 * climb_m);
    // An island under a ceiling has probes unless it is the inside of a solid.
    return ground && std::abs(glm::normalize(ground->normal).y) > std::cos(glm::radians(steepest_floor_deg)) &&
           has_floor_around(square, least_floor_width_m / 2) &&
           geometry_.is_clear(square.middle + climb_m * world_up, square.middle + longest_drop_m * world_up);
  }

  /// Returns the distance to the nearest wall or edge, up to 2 m.
  [[nodiscard]] float room_around(const FloorSquare& square) const {
    return std::min(walls_around(geometry_, square.middle + head_height_m * world_up, 2).nearest_m,
                    has_floor_around(square, 2) ? 2.0F : 1.0F);
  }

  [[nodiscard]] bool borders_on_players(const FloorSquare& square) const {
    const Vec3 ear = square.middle + head_height_m * world_up;
    return std::ranges::any_of(sideways, [&](Vec3 side) {
      const Vec3 beyond = ear + (square.size_m / 2 + 0.6F) * side;
      const auto landing =
          geometry_.is_clear(ear, beyond) ? surface_below(level_, beyond, longest_drop_m) : std::nullopt;
      return landing && reached_.step_to(landing->position);
    });
  }

  const Geometry& geometry_;
  const Level& level_;
  const FloorMap& reached_;
};

/// Surveying a square is slowest where no probe is in sight, as all over a building's flat roof. So if a sample of a
/// large floor's squares has no probe in sight, the floor is surveyed as if the level had no probes.
Coverage coverage_of_floor(const Inspection& inspection, const WalkableSurface& floor) {
  const WalkableSurface::Island& island = floor.islands[0];
  const auto survey = [&](const WalkableSurface& surface, const Bake& bake) {
    return survey_coverage(FloorMap(surface), bake, inspection.project.bake);
  };
  Bake bake = inspection.query.bake();
  if (const size_t stride = stride_for(island); stride > 1) {
    WalkableSurface sample{floor.cell_m, {{}}};
    for (size_t index = 0; index < island.size(); index += stride) sample.islands[0].push_back(island[index]);
    if (survey(sample, bake).areas.share_of(Cover::uncovered) == 1) {
      bake.layout = std::make_shared<ProbeLayout>(std::vector<Vec3>());
      bake.probes.clear();
    }
  }
  return survey(floor, bake);
}

std::optional<Finding> finding_for_floor(const Inspection& inspection, const WalkableSurface& floor) {
  const WalkableSurface::Island& island = floor.islands[0];
  const Coverage coverage = coverage_of_floor(inspection, floor);
  const double bare_m2 = coverage.areas.total_m2() * (1 - coverage.areas.share_of(Cover::covered));
  if (bare_m2 < least_floor_m2) return std::nullopt;
  WalkableSurface::Island allowed(coverage.squares.size());
  std::ranges::transform(coverage.squares, allowed.begin(), &CoveredSquare::floor);
  const FloorSigns signs = FloorSurveyor(inspection).survey(allowed);
  if (!signs.is_place_for_players()) return std::nullopt;

  const Vec3 ear = round_to(ear_above(inspection.geometry, signs.roomiest), 100);
  std::vector<Vec3> probes{ear};
  // With automatic probes, one pinned probe makes the whole floor count as reachable.
  if (!inspection.project.bake.auto_probes) {
    probes = probes_to_fill(coverage.squares, floor.cell_m, *inspection.subject.scene.level, inspection.query.bake(),
                            inspection.project.bake);
  }
  const auto away_m = [&](const FloorSquare& square) { return glm::distance(square.middle, ear); };
  return Finding{
      .position = ear,
      .message = fmt::format(
          "A floor of {:.0f} m² at a height of {:.1f} m has no probes, because no stair or ramp leads to it.",
          coverage.areas.total_m2(), signs.roomiest.y),
      .advice =
          "Place probes there if players arrive by a ladder, a lift or a jump. Otherwise accept this finding, "
          "or cover the floor with an exclude volume.",
      .badness = bare_m2,
      .radius_m = away_m(std::ranges::max(island, {}, away_m)),
      .spot = {ear},
      .fix = pin_probes_fix("Place probes on this floor", std::move(probes))};
}

}  // namespace

Findings check_unreached_floors(Inspection& inspection) {
  const WalkableSurface& surface = floors_of(*inspection.subject.scene.level).surface;
  const std::vector<FloorSquare>& reached = inspection.subject.floors->squares();
  Findings findings;
  for (size_t number = 0; number < surface.islands.size(); ++number) {
    inspection.advance(number, surface.islands.size());
    const WalkableSurface::Island& island = surface.islands[number];
    double area_m2 = 0;
    for (const FloorSquare& square : island) area_m2 += square.area_m2();
    if (area_m2 < least_floor_m2 || std::ranges::count(reached, island.front()) > 0) continue;
    if (auto finding = finding_for_floor(inspection, {surface.cell_m, {island}}))
      findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace earshot
