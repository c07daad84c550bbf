#include "core/level/triangulation.h"

#include <glm/gtc/matrix_transform.hpp>
#include <map>
#include <random>
#include <set>

#include "tests/support/expect.h"

namespace earshot {
namespace {

using Ring = std::vector<Int2>;

int64_t doubled_area_of(Int2 a, Int2 b, Int2 c) {
  return int64_t{b.x - a.x} * (c.y - a.y) - int64_t{b.y - a.y} * (c.x - a.x);
}

/// Counts the ring's edges that a ray from `point` crosses.
bool is_within_ring(const Ring& ring, glm::dvec2 point) {
  bool is_inside = false;
  for (size_t corner = 0; corner < ring.size(); ++corner) {
    const glm::dvec2 a = ring[corner];
    const glm::dvec2 b = ring[(corner + 1) % ring.size()];
    if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
      is_inside = !is_inside;
  }
  return is_inside;
}

class Triangulating : public testing::Test {
 protected:
  static constexpr int side = 7;

  int below(size_t limit) { return static_cast<int>(random_() % limit); }

  /// Returns the outline of random cells of a grid, and its doubled area. The cells enclose holes and touch at corners.
  /// Each further loop is joined to the first corner by an edge that may cross others.
  std::pair<Ring, int64_t> random_cells() {
    std::set<std::pair<int, int>> cells;
    for (Int2 at(side / 2); cells.size() < 3 || below(25) > 0;) {
      cells.emplace(at.x, at.y);
      at[below(2)] += 2 * below(2) - 1;
      at = glm::clamp(at, 0, side - 1);
    }
    std::multimap<std::pair<int, int>, Int2> edges;
    for (const auto& [x, y] : cells) {
      if (!cells.contains({x, y - 1})) edges.insert({{x, y}, {x + 1, y}});
      if (!cells.contains({x + 1, y})) edges.insert({{x + 1, y}, {x + 1, y + 1}});
      if (!cells.contains({x, y + 1})) edges.insert({{x + 1, y + 1}, {x, y + 1}});
      if (!cells.contains({x - 1, y})) edges.insert({{x, y + 1}, {x, y}});
    }
    Ring ring;
    while (!edges.empty()) {
      if (!ring.empty()) ring.push_back(ring.front());
      ring.emplace_back(edges.begin()->first.first, edges.begin()->first.second);
      for (auto edge = edges.begin(); edge != edges.end(); edge = edges.find({ring.back().x, ring.back().y})) {
        ring.push_back(edge->second);
        edges.erase(edge);
      }
    }
    // Some of the corners in the middle of a straight run are removed.
    for (size_t corner = ring.size() - 2; corner > 0; --corner) {
      const Int2 before = ring[corner] - ring[corner - 1];
      const bool is_once = std::ranges::count(ring, ring[corner]) == 1;
      if (is_once && glm::sign(ring[corner + 1] - ring[corner]) == before && below(3) > 0)
        ring.erase(ring.begin() + corner);
    }
    return {ring, 2 * cells.size()};
  }

  /// Returns a polygon with slanted edges, which grows from a triangle by taking in random points of the grid.
  std::pair<Ring, int64_t> random_slanted() {
    Ring ring{{0, 0}, {side, 1}, {2, side}};
    const auto meet = [](Int2 a, Int2 b, Int2 c, Int2 d) {
      return doubled_area_of(a, b, c) * doubled_area_of(a, b, d) <= 0 &&
             doubled_area_of(c, d, a) * doubled_area_of(c, d, b) <= 0;
    };
    for (int attempt = below(80); attempt > 0; --attempt) {
      Ring grown = ring;
      grown.insert(grown.begin() + below(ring.size()), {below(side + 1), below(side + 1)});
      const size_t count = grown.size();
      bool is_simple = true;
      for (size_t one = 0; one < count; ++one) {
        for (size_t other = one + 2; other < std::min(count, one + count - 1); ++other)
          is_simple &= !meet(grown[one], grown[one + 1], grown[other], grown[(other + 1) % count]);
      }
      if (is_simple) ring = grown;
    }
    int64_t doubled_area = 0;
    for (size_t corner = 2; corner < ring.size(); ++corner)
      doubled_area += doubled_area_of(ring[0], ring[corner - 1], ring[corner]);
    if (doubled_area < 0) std::ranges::reverse(ring);
    return {ring, std::abs(doubled_area)};
  }

  /// Triangulates the ring from a random first corner, in a random plane and winding.
  void expect_exact_cover(Ring ring, int64_t doubled_area) {
    std::ranges::rotate(ring, ring.begin() + below(ring.size()));
    const int winding = 2 * below(2) - 1;
    if (winding < 0) std::ranges::reverse(ring);
    const float step_deg = below(2) == 0 ? 90 : 7.3F;
    glm::mat4 place = glm::translate(glm::mat4(1), Vec3(below(50), 6.07F, -below(50)));
    for (int axis = 0; axis < 3; ++axis)
      place = glm::rotate(place, glm::radians(step_deg * static_cast<float>(below(48))), glm::mat3(1)[axis]);
    std::vector<Vec3> corners;
    for (const Int2 corner : ring) corners.emplace_back(place * glm::vec4(0.4F * Vec2(corner), 0, 1));

    const Triangulation result = triangulate(corners);
    ASSERT_FALSE(result.has_crossing_edges);
    int64_t covered = 0;
    for (const auto& [a, b, c] : result.triangles) {
      const int64_t area = winding * doubled_area_of(ring[a], ring[b], ring[c]);
      ASSERT_GE(area, 0);
      covered += area;
    }
    ASSERT_EQ(covered, doubled_area);
    for (int sample = 0; sample < 4 * side * side; ++sample) {
      const glm::dvec2 point =
          glm::dvec2(Int2(sample % (2 * side), sample / (2 * side))) / 2.0 + glm::dvec2(0.1371, 0.2903);
      const auto covers = [&](const auto& three) {
        return is_within_ring({ring[three[0]], ring[three[1]], ring[three[2]]}, point);
      };
      ASSERT_EQ(std::ranges::count_if(result.triangles, covers), is_within_ring(ring, point) ? 1 : 0);
    }
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(Triangulating, RandomGridCellsWithHolesAreCoveredExactlyOnce) {
  for (int polygon = 0; polygon < 3000 && !HasFailure(); ++polygon) {
    SCOPED_TRACE(polygon);
    const auto [ring, doubled_area] = random_cells();
    expect_exact_cover(ring, doubled_area);
  }
}

TEST_F(Triangulating, RandomSlantedPolygonsOnAGridAreCoveredExactlyOnce) {
  for (int polygon = 0; polygon < 3000 && !HasFailure(); ++polygon) {
    SCOPED_TRACE(polygon);
    const auto [ring, doubled_area] = random_slanted();
    expect_exact_cover(ring, doubled_area);
  }
}

TEST_F(Triangulating, EveryConcaveQuadOnASmallGridKeepsItsNotch) {
  IndexBox{Int3(0), Int3(25)}.for_each([&](Int3 numbers) {
    const auto point = [](int number) { return Int2(number % 5, number / 5); };
    const Ring ring{{2, 2}, point(numbers.x), point(numbers.y), point(numbers.z)};
    const int64_t one = doubled_area_of(ring[0], ring[1], ring[2]);
    const int64_t other = doubled_area_of(ring[0], ring[2], ring[3]);
    if (one > 0 && other > 0 && !HasFailure()) expect_exact_cover(ring, one + other);
  });
}

TEST_F(Triangulating, CrossingEdgesAreReportedAndAnyScribbleStaysWithinItsCorners) {
  EXPECT_TRUE(triangulate(std::vector<Vec3>{{0, 0, 0}, {2, 2, 0}, {2, 0, 0}, {0, 2, 0}}).has_crossing_edges);
  EXPECT_TRUE(triangulate(std::vector<Vec3>{{0, 0, 0}, {4, 3, 0}, {5, 1, 0}, {4, 0, 0}, {0, 3, 0}}).has_crossing_edges);
  for (int polygon = 0; polygon < 3000; ++polygon) {
    std::vector<Vec3> corners(below(20));
    for (Vec3& corner : corners) corner = Vec3(below(4), below(4), below(2));
    for (const auto& three : triangulate(corners).triangles) ASSERT_LT(std::ranges::max(three), corners.size());
  }
}

}  // namespace
}  // namespace earshot
