#include "core/runtime/geometry/geometry.h"

#include "core/signal/noise.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

TEST(Geometry, TilesAndTreesFindWhatTestingEveryTriangleFinds) {
  Noise noise(5);
  const auto point = [&](float reach_m) { return reach_m * Vec3(noise.white(), noise.white(), noise.white()); };
  std::vector<Triangle> triangles(9000);
  std::vector<Geometry> singles;
  for (Triangle& triangle : triangles) {
    const Vec3 corner = point(20);
    triangle = {corner, corner + point(1), corner + point(1)};
    singles.emplace_back(std::span(&triangle, 1));
  }
  const Geometry geometry(triangles);
  ASSERT_GT(geometry.tile_count(), 2);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 from = point(20);
    const Vec3 to = point(20);
    const auto distance_m = [&](const Geometry& in) {
      return glm::distance(from, in.first_hit(from, to).value_or(Hit{to}).position);
    };
    float nearest_m = infinity;
    for (const Geometry& single : singles) nearest_m = std::min(nearest_m, distance_m(single));
    EXPECT_EQ(distance_m(geometry), nearest_m);
    EXPECT_EQ(geometry.is_clear(from, to), nearest_m == glm::distance(from, to));
  }
}

TEST(Geometry, ATileIsReadOnceWhenARayFirstEntersIt) {
  const auto tile_at = [](size_t number) {
    const auto x = static_cast<float>(10 * number);
    return GeometryTile::assemble({{Vec3(x, 0, 0), Vec3(x, 2, 0), Vec3(x, 0, 2)}}, std::array{0U})
        .value_or(GeometryTile());
  };
  std::vector<size_t> read;
  const Geometry geometry(std::array{tile_at(0).outline(), tile_at(1).outline(), tile_at(2).outline()},
                          [&](size_t number) {
                            read.push_back(number);
                            return tile_at(number);
                          });
  EXPECT_EQ(geometry.triangle_count(), 3);
  EXPECT_TRUE(geometry.is_clear({1, 0.5F, 0.5F}, {9, 0.5F, 0.5F}));
  EXPECT_FALSE(geometry.is_clear({1, 0.5F, 0.5F}, {11, 0.5F, 0.5F}));
  EXPECT_TRUE(geometry.is_clear({1, 1.5F, 1.5F}, {11, 1.5F, 1.5F}));
  EXPECT_EQ(read, std::vector<size_t>{1});
}

}  // namespace
}  // namespace earshot
