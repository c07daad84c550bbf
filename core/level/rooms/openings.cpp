#include "core/level/rooms/openings.h"

#include <cmath>
#include <set>

#include "core/level/fitting/door_fit.h"
#include "core/level/parallel.h"
#include "core/level/rooms/disjoint_sets.h"
#include "core/level/rooms/plan_frame.h"

namespace earshot {
namespace {

constexpr float narrowest_opening_m = 0.3F;
constexpr float highest_threshold_m = 0.35F;
constexpr Vec2 smallest_door_m{0.5F, 1.7F};
constexpr Vec2 largest_door_m{3.5F, 5};
constexpr float largest_window_m2 = 15;

/// The links of one opening.
using OpeningLinks = std::vector<const AirLink*>;

std::pair<uint32_t, uint32_t> rooms_joined_by(const AirLink& link, const AirParts& rooms) {
  return std::minmax(rooms.of_span[link.from], rooms.of_span[link.to]);
}

/// Groups the links between two rooms whose faces touch.
std::vector<OpeningLinks> find_gaps(const AirColumns& air, const AirParts& rooms) {
  OpeningLinks all;
  // Faces touch if they share a corner of a cell.
  std::map<std::tuple<uint32_t, uint32_t, int, int>, std::vector<uint32_t>> by_corner;
  for (const AirLink& link : air.links) {
    const auto [one, other] = rooms_joined_by(link, rooms);
    if (one == other || other == no_room) continue;
    const Int2 first = air.spans[link.to].column;
    const Int2 last = air.spans[link.from].column + 1;
    IndexBox::spanning({first.x, 0, first.y}, {last.x, 0, last.y}).for_each([&, low = one, high = other](Int3 corner) {
      by_corner[{low, high, corner.x, corner.z}].push_back(static_cast<uint32_t>(all.size()));
    });
    all.push_back(&link);
  }
  DisjointSets sets(all.size());
  for (const auto& [corner, faces] : by_corner) {
    for (const uint32_t one : faces) {
      for (const uint32_t other : faces) {
        if (std::max(all[one]->bottom_y, all[other]->bottom_y) <=
            std::min(all[one]->top_y, all[other]->top_y) + lowest_link_m)
          sets.join(one, other);
      }
    }
  }
  std::vector<OpeningLinks> gaps(all.size());
  for (uint32_t face = 0; face < all.size(); ++face) gaps[sets.root_of(face)].push_back(all[face]);
  std::erase_if(gaps, [](const OpeningLinks& gap) { return gap.empty(); });
  return gaps;
}

class OpeningFitter {
 public:
  OpeningFitter(const AirColumns& air, const AirParts& rooms, const Geometry& geometry, const OpeningLinks& gap)
      : air_(air), geometry_(geometry), gap_(gap) {
    const auto [one, other] = rooms_joined_by(*gap.front(), rooms);
    opening_.rooms = {one, other};
    for (const AirLink* link : gap) {
      const float area_m2 = link->is_lid() ? air.cell_m2() : air.grid.cell_m * link->height_m();
      const float sign = rooms.of_span[link->to] == one ? 1 : -1;
      area_toward_first_[link->axis] += sign * area_m2;
      if (!link->is_lid()) faces_toward_first_[link->axis] += sign;
      const Vec3 middle = air.middle_of(*link);
      for (const float y : {link->bottom_y, link->top_y}) points_.emplace_back(middle.x, y, middle.z);
    }
  }

  std::optional<Opening> fit() {
    opening_.is_horizontal =
        std::abs(area_toward_first_.y) > glm::length(Vec2(area_toward_first_.x, area_toward_first_.z));
    if (opening_.is_horizontal) {
      fit_hole();
    } else {
      fit_upright();
    }
    if (std::min(opening_.frame.size.x, opening_.frame.size.y) < narrowest_opening_m) return std::nullopt;
    Box passage = bounds_at_yaw(points_, opening_.frame.yaw_deg).grown(0.71F * air_.grid.cell_m);
    passage.include(Box::around(opening_.frame.center * yaw_rotation(opening_.frame.yaw_deg), 0));
    opening_.passage = turned_box_of(passage, opening_.frame.yaw_deg);
    return opening_;
  }

 private:
  /// Returns how much wider than the range of its faces' middles a gap is, on average, at this angle to the grid.
  [[nodiscard]] float missed_width_m(float yaw_deg) const {
    return air_.grid.cell_m * std::abs(std::cos(glm::radians(2 * std::remainder(yaw_deg, 90.0F)))) / 2 +
           air_.grid.cell_m / 2;
  }

  /// Returns the hole's spans above its lid. The top of a stair is too near the lid's height to have one, so the hole
  /// also takes in the neighbouring spans that lie below the upper floor.
  [[nodiscard]] std::set<uint32_t> spans_in_hole(float& upper_floor_y) const {
    std::set<uint32_t> spans;
    for (const AirLink* link : gap_) {
      if (link->is_lid()) spans.insert(link->to);
    }
    const auto for_each_beside = [&](uint32_t span, const auto& visit) {
      for (const uint32_t link : air_.links_of(span)) {
        const uint32_t other = air_.links[link].beyond(span);
        if (!air_.links[link].is_lid() && air_.links[link].height_m() > 1 && !spans.contains(other)) visit(other);
      }
    };
    std::vector<float> floors_y;
    for (const uint32_t span : spans)
      for_each_beside(span, [&](uint32_t other) { floors_y.push_back(air_.spans[other].bottom_y); });
    const AirSpan& first = air_.spans[*spans.begin()];
    if (first.has_sky() || floors_y.empty()) return spans;
    std::ranges::sort(floors_y);
    upper_floor_y = floors_y[floors_y.size() * 3 / 4];
    std::vector<uint32_t> waiting(spans.begin(), spans.end());
    for (size_t next = 0, most = 2 * waiting.size(); next < std::min(waiting.size(), most); ++next) {
      for_each_beside(waiting[next], [&](uint32_t other) {
        const float floor_y = air_.spans[other].bottom_y;
        if (floor_y < upper_floor_y - 0.05F && floor_y > first.bottom_y - 0.5F && spans.insert(other).second)
          waiting.push_back(other);
      });
    }
    return spans;
  }

  void fit_hole() {
    double sum_y = 0;
    for (const AirLink* link : gap_) sum_y += link->is_lid() ? link->top_y : 0;
    const auto lid_y = static_cast<float>(sum_y / static_cast<double>(std::ranges::count_if(gap_, &AirLink::is_lid)));
    float upper_floor_y = lid_y;
    std::vector<Vec3> places;
    for (const uint32_t span : spans_in_hole(upper_floor_y))
      places.push_back(air_.grid.point_on(air_.spans[span].column, (lid_y + std::min(upper_floor_y, lid_y + 1)) / 2));
    const float yaw_deg = tightest_yaw_of(places);
    const TurnedBox box = turned_box_of(bounds_at_yaw(places, yaw_deg), yaw_deg);
    // The rectangle is given the hole's true area.
    const Vec2 outline = Vec2(box.size.x, box.size.z) + missed_width_m(yaw_deg) / 2;
    const Vec2 size = outline * std::sqrt(air_.cell_m2() * static_cast<float>(places.size()) / (outline.x * outline.y));
    opening_.frame = {box.center, Vec2(round_to({size, 0}, 1000)), yaw_deg};
    if (area_toward_first_.y < 0) std::swap(opening_.rooms[0], opening_.rooms[1]);
  }

  /// Fits a rectangle to the faces. Its height is their median, so that an arch or a step does not stretch it.
  [[nodiscard]] Doorway rough_frame() const {
    const float yaw_deg = std::round(yaw_of(unit_or(faces_toward_first_, facing(0))));
    Box own = bounds_at_yaw(points_, yaw_deg);
    const auto median_of = [&](float AirLink::*height) {
      OpeningLinks sorted = gap_;
      std::ranges::nth_element(sorted, sorted.begin() + std::ssize(sorted) / 2, {}, height);
      return sorted[sorted.size() / 2]->*height;
    };
    own.min.y = median_of(&AirLink::bottom_y);
    own.max.y = median_of(&AirLink::top_y);
    const TurnedBox box = turned_box_of(own, yaw_deg);
    return {box.center, Vec2(round_to({box.size.x + missed_width_m(yaw_deg), box.size.y, 0}, 1000)), yaw_deg};
  }

  /// Measures the jambs with rays, which gives the exact size and the middle of the wall's thickness.
  [[nodiscard]] std::optional<Doorway> between_jambs(const Doorway& rough) const {
    const float slack_m = 2 * air_.grid.cell_m;
    std::optional<Doorway> best;
    for (const float along_m : {0.0F, 0.1F, -0.1F, 0.25F, -0.25F, 0.45F, -0.45F, 0.7F, -0.7F}) {
      const std::optional<Doorway> found = opening_at(geometry_, rough.center + along_m * facing(rough.yaw_deg));
      if (!found || glm::any(glm::greaterThan(glm::abs(found->size - rough.size), Vec2(slack_m))) ||
          glm::any(glm::greaterThan(glm::abs(rough.to_own(found->center)), Vec3(slack_m, slack_m, 1.2F))))
        continue;
      // An opening that is measured at an angle comes out too wide.
      if (!best || found->size.x < best->size.x - 1e-3F) best = found;
    }
    return best;
  }

  [[nodiscard]] OpeningKind kind_of(const Doorway& frame) const {
    const float bottom_y = frame.center.y - frame.size.y / 2;
    int sides_with_floor = 0;
    for (const float side_m : {-0.6F, 0.6F}) {
      const Vec3 beside = frame.center + side_m * facing(frame.yaw_deg);
      sides_with_floor +=
          static_cast<int>(!geometry_.is_clear(beside, {beside.x, bottom_y - highest_threshold_m, beside.z}));
    }
    if (sides_with_floor > 0 && frame.size == glm::clamp(frame.size, smallest_door_m, largest_door_m))
      return OpeningKind::door;
    const bool is_raised = sides_with_floor == 0 || (sides_with_floor == 1 && frame.size.y < smallest_door_m.y);
    return is_raised && frame.size.x * frame.size.y <= largest_window_m2 ? OpeningKind::window : OpeningKind::other;
  }

  void fit_upright() {
    const Doorway rough = rough_frame();
    Doorway& frame = opening_.frame = between_jambs(rough).value_or(rough);
    frame.yaw_deg = std::remainder(frame.yaw_deg, 180.0F) + 0.0F;
    if (frame.yaw_deg <= -90) frame.yaw_deg += 180;
    if (glm::dot(facing(frame.yaw_deg), faces_toward_first_) < 0) std::swap(opening_.rooms[0], opening_.rooms[1]);
    opening_.kind = kind_of(frame);
  }

  const AirColumns& air_;
  const Geometry& geometry_;
  const OpeningLinks& gap_;
  /// The sums of the faces' normals toward the room with the lower number, by area and by count.
  Vec3 area_toward_first_{0};
  Vec3 faces_toward_first_{0};
  std::vector<Vec3> points_;  ///< The middles of the faces' lower and upper edges.
  Opening opening_;
};

}  // namespace

std::vector<Opening> find_openings(const AirColumns& air, const AirParts& rooms, const Geometry& geometry) {
  const std::vector<OpeningLinks> gaps = find_gaps(air, rooms);
  std::vector<std::optional<Opening>> fitted(gaps.size());
  for_each_in_parallel(gaps.size(),
                       [&](size_t gap) { fitted[gap] = OpeningFitter(air, rooms, geometry, gaps[gap]).fit(); });
  std::vector<Opening> openings;
  for (const std::optional<Opening>& opening : fitted) {
    if (opening) openings.push_back(*opening);
  }
  std::ranges::stable_sort(openings, {}, [](const Opening& opening) {
    // The open air's number is 0, and its openings come last.
    return std::minmax({opening.rooms[0] - 1, opening.rooms[1] - 1});
  });
  return openings;
}

}  // namespace earshot
