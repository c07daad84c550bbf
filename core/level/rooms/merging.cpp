#include "core/level/rooms/merging.h"

#include <cmath>
#include <utility>

#include "core/level/rooms/disjoint_sets.h"

namespace earshot {
namespace {

constexpr double smallest_room_m2 = 2.2;
constexpr float narrowest_room_m = 0.7F;
/// A nook that is too small for a room joins its neighbour, unless it is deeper than this, as a duct is.
constexpr double deepest_nook_m = 2.5;
/// A roofed place whose plan is deeper than this, measured from its open sides, is a room however open it is.
constexpr double deepest_porch_m = 6;
/// A border that leaves this share of the smaller cross-section open is not a narrowing.
constexpr double open_share = 0.7;
/// A border that is lower than this share of the rooms on average is a row of windows, however long it is.
constexpr double window_height_share = 0.6;
/// A region whose walls are this open to a neighbour is a bay, an aisle or a porch of that neighbour.
constexpr double mostly_open_wall_share = 0.45;
/// A corridor is a room of its own if it is this many times as long as its mouth is wide, and leads into a larger
/// space.
constexpr double corridor_length_ratio = 2.5;

/// Sums over the faces at which two regions meet.
struct Border {
  glm::dvec2 faces_m2{0};  ///< The areas of the upright faces that look along X and along Z.
  double under_one_ceiling_m2 = 0;
  double lid_m2 = 0;
  /// The upright faces' heights, positions and squared positions, weighted by area.
  double height_moment = 0;
  glm::dvec2 moment{0};
  double second_moment = 0;

  void add(const Border& other) {
    faces_m2 += other.faces_m2;
    under_one_ceiling_m2 += other.under_one_ceiling_m2;
    lid_m2 += other.lid_m2;
    height_moment += other.height_moment;
    moment += other.moment;
    second_moment += other.second_moment;
  }
  /// The faces of a slanted border form steps, whose summed area is more than the border's.
  [[nodiscard]] double area_m2() const { return glm::length(faces_m2); }
  [[nodiscard]] double stepped_m2() const { return std::max(faces_m2.x + faces_m2.y, 1e-9); }
  [[nodiscard]] double height_m() const { return height_moment / stepped_m2(); }
  [[nodiscard]] double width_m() const { return area_m2() / std::max(height_m(), 1e-9); }
  /// Returns the length of the stretch of wall over which the faces are scattered.
  [[nodiscard]] double extent_m() const {
    const glm::dvec2 mean = moment / stepped_m2();
    return std::max(std::sqrt(12 * std::max(second_moment / stepped_m2() - glm::dot(mean, mean), 0.0)), width_m());
  }
};

struct Region {
  double volume_m3 = 0;
  double plan_m2 = 0;
  double standing_m2 = 0;
  double standing_m3 = 0;
  float clearance_m = 0;
  std::map<uint32_t, Border> borders;

  [[nodiscard]] bool is_room_sized() const {
    return standing_m2 >= smallest_room_m2 && 2 * clearance_m >= narrowest_room_m;
  }
  [[nodiscard]] double height_m() const { return is_room_sized() ? standing_m3 / standing_m2 : volume_m3 / plan_m2; }
  [[nodiscard]] double width_m() const { return std::min(2.0 * clearance_m, std::sqrt(plan_m2)); }
  [[nodiscard]] double section_m2() const { return height_m() * width_m(); }
  /// Returns the area that the walls would have if the plan were square.
  [[nodiscard]] double walls_m2() const { return 4 * std::sqrt(plan_m2) * height_m(); }
};

bool is_doorway_between(const Region& one, const Region& other, const Border& border) {
  constexpr double largest_door_m = 2.7;
  constexpr double least_lintel_m = 0.25;
  constexpr double least_jambs_m = 0.5;
  return border.width_m() <= largest_door_m && border.height_m() <= largest_door_m &&
         2 * border.under_one_ceiling_m2 < border.stepped_m2() &&
         border.width_m() + least_jambs_m <= std::max(one.width_m(), other.width_m()) && one.is_room_sized() &&
         other.is_room_sized() && border.height_m() + least_lintel_m <= std::min(one.height_m(), other.height_m());
}

/// Returns whether two regions side by side are parts of one room.
bool are_one_room(const Region& one, const Region& other, const Border& border) {
  const auto& [narrow, wide] =
      std::minmax(one, other, [](const Region& a, const Region& b) { return a.section_m2() < b.section_m2(); });
  const double height_m = std::min(one.height_m(), other.height_m());
  if (border.height_m() < window_height_share * height_m || is_doorway_between(one, other, border)) return false;
  if (border.stepped_m2() >= mostly_open_wall_share * std::min(one.walls_m2(), other.walls_m2())) return true;
  if (border.area_m2() < open_share * narrow.section_m2() || border.area_m2() < 0.4 * border.extent_m() * height_m)
    return false;
  const bool is_corridor = narrow.plan_m2 >= corridor_length_ratio * border.width_m() * border.width_m();
  return !is_corridor || !narrow.is_room_sized() || wide.section_m2() < 2 * narrow.section_m2();
}

/// Returns whether a roofed region is only a porch, a recess or a shelter in the open air.
bool is_part_of_open_air(const Region& region, const Border& border) {
  const double wall_share = border.area_m2() / region.walls_m2();
  const double height_share = border.height_m() / region.height_m();
  if (region.plan_m2 > deepest_porch_m * border.width_m()) return false;
  return (wall_share >= 0.24 && height_share >= 0.9) ||
         (wall_share >= mostly_open_wall_share && height_share >= window_height_share);
}

class RegionMerger {
 public:
  RegionMerger(const AirColumns& air, const AirParts& segments, std::span<const float> clearances_m)
      : regions_(segments.count), sets_(segments.count) {
    for (size_t span = 0; span < air.spans.size(); ++span) {
      Region& region = regions_[segments.of_span[span]];
      const double standing_m2 = air.spans[span].height_m() >= standing_room_m ? air.cell_m2() : 0;
      region.volume_m3 += air.cell_m2() * air.spans[span].height_m();
      region.plan_m2 += air.cell_m2();
      region.standing_m2 += standing_m2;
      region.standing_m3 += standing_m2 * air.spans[span].height_m();
      region.clearance_m = std::max(region.clearance_m, clearances_m[span]);
    }
    for (const AirLink& link : air.links) {
      const uint32_t one = segments.of_span[link.from];
      const uint32_t other = segments.of_span[link.to];
      if (one == other) continue;
      regions_[one].borders[other].add(border_of(air, link));
      regions_[other].borders[one].add(border_of(air, link));
    }
  }

  /// Regions of like size merge first, so that a corridor or a hall is whole before it is compared with its neighbours.
  void merge_all() {
    absorb_nooks();
    for (const double likeness : {0.7, 0.5, 0.35, 0.2, 0.1, 0.0}) {
      while (merge_side_by_side(likeness)) {
      }
    }
    while (merge_stacked() || merge_side_by_side(0)) {
    }
    // All porches are chosen at once. Otherwise each would turn the room behind it into the next porch.
    std::vector<uint32_t> porches;
    for (const auto& [region, border] : regions_[open_air].borders) {
      if (is_part_of_open_air(regions_[region], border)) porches.push_back(region);
    }
    for (const uint32_t porch : porches) merge(open_air, porch);
    absorb_nooks();
  }

  AirParts rooms_of(const AirParts& segments) {
    std::vector<uint32_t> numbers(regions_.size(), no_room);
    AirParts rooms{segments.of_span};
    numbers[open_air] = open_air;
    for (uint32_t region = 1; region < regions_.size(); ++region) {
      if (sets_.root_of(region) == region && regions_[region].is_room_sized()) numbers[region] = rooms.count++;
    }
    for (uint32_t& part : rooms.of_span) part = numbers[sets_.root_of(part)];
    return rooms;
  }

 private:
  static Border border_of(const AirColumns& air, const AirLink& link) {
    if (link.is_lid()) return {.lid_m2 = air.cell_m2()};
    const double area_m2 = air.grid.cell_m * link.height_m();
    const glm::dvec2 place(air.middle_of(link).x, air.middle_of(link).z);
    return {.faces_m2 = link.axis == 0 ? glm::dvec2(area_m2, 0) : glm::dvec2(0, area_m2),
            .under_one_ceiling_m2 = air.shares_a_ceiling(link) ? area_m2 : 0,
            .height_moment = area_m2 * link.height_m(),
            .moment = area_m2 * place,
            .second_moment = area_m2 * glm::dot(place, place)};
  }

  void merge(uint32_t one, uint32_t other) {
    if (other == open_air || (one != open_air && regions_[one].borders.size() < regions_[other].borders.size()))
      std::swap(one, other);
    Region& kept = regions_[one];
    const Region gone = std::exchange(regions_[other], {});
    kept.volume_m3 += gone.volume_m3;
    kept.plan_m2 += gone.plan_m2;
    kept.standing_m2 += gone.standing_m2;
    kept.standing_m3 += gone.standing_m3;
    kept.clearance_m = std::max(kept.clearance_m, gone.clearance_m);
    for (const auto& [neighbour, border] : gone.borders) {
      regions_[neighbour].borders.erase(other);
      if (neighbour == one) continue;
      kept.borders[neighbour].add(border);
      regions_[neighbour].borders[one].add(border);
    }
    sets_.attach(other, one);
  }

  /// Joins each region that is too small for a room to the neighbour that it is most open to, smallest first. A
  /// neighbour under the same ceiling is preferred, so that rooms meet under their lintels.
  void absorb_nooks() {
    for (bool has_merged = true; std::exchange(has_merged, false);) {
      std::vector<uint32_t> nooks;
      for (uint32_t region = 1; region < regions_.size(); ++region) {
        if (!regions_[region].is_room_sized() && !regions_[region].borders.empty()) nooks.push_back(region);
      }
      std::ranges::stable_sort(nooks, {}, [&](uint32_t nook) { return regions_[nook].volume_m3; });
      for (const uint32_t nook : nooks) {
        const Region& region = regions_[nook];
        if (region.is_room_sized() || region.borders.empty()) continue;
        const auto& [neighbour, border] = *std::ranges::max_element(region.borders, {}, [](const auto& entry) {
          return entry.second.area_m2() + entry.second.lid_m2 + 5 * entry.second.under_one_ceiling_m2;
        });
        if (region.plan_m2 > deepest_nook_m * border.width_m() + 2 * border.lid_m2) continue;
        merge(nook, neighbour);
        has_merged = true;
      }
    }
  }

  /// Returns the border's area as a share of the larger cross-section.
  [[nodiscard]] double likeness_of(uint32_t one, uint32_t other, const Border& border) const {
    return border.area_m2() / std::max(regions_[one].section_m2(), regions_[other].section_m2());
  }

  /// Merges the pairs of at least this likeness that are one room, and returns whether there were any.
  bool merge_side_by_side(double least_likeness) {
    std::vector<std::tuple<double, uint32_t, uint32_t>> pairs;
    for (uint32_t one = 1; one < regions_.size(); ++one) {
      for (const auto& [other, border] : regions_[one].borders) {
        if (other > one && likeness_of(one, other, border) >= least_likeness)
          pairs.emplace_back(likeness_of(one, other, border), one, other);
      }
    }
    std::ranges::sort(pairs, std::greater());
    bool has_merged = false;
    for (auto [likeness, one, other] : pairs) {
      one = sets_.root_of(one);
      other = sets_.root_of(other);
      if (one == other) continue;
      const Border& border = regions_[one].borders.at(other);
      if (likeness_of(one, other, border) < least_likeness || !are_one_room(regions_[one], regions_[other], border))
        continue;
      merge(one, other);
      has_merged = true;
    }
    return has_merged;
  }

  /// Merges regions that a lid joins over half of the smaller one's plan.
  bool merge_stacked() {
    bool has_merged = false;
    for (uint32_t one = 1; one < regions_.size(); ++one) {
      const Region& region = regions_[one];
      const auto found = std::ranges::find_if(
          region.borders, [&](const auto& entry) { return 2 * entry.second.lid_m2 >= region.plan_m2; });
      if (found == region.borders.end()) continue;
      merge(one, found->first);
      has_merged = true;
    }
    return has_merged;
  }

  std::vector<Region> regions_;
  DisjointSets sets_;
};

}  // namespace

AirParts merge_segments(const AirColumns& air, const AirParts& segments, std::span<const float> clearances_m) {
  RegionMerger merger(air, segments, clearances_m);
  merger.merge_all();
  return merger.rooms_of(segments);
}

}  // namespace earshot
