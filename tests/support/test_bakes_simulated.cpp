#include "tests/support/scenes.h"
#include "tests/support/test_bakes.h"

namespace earshot {

Bake test_bake(TestBake which) {
  constexpr float absorption = 0.1F;
  std::vector<Vec3> probes{{-3, 1.6F, 1}};
  if (which == TestBake::unbaked_rooms) return empty_bake(two_rooms().scene(absorption), probes);
  if (which == TestBake::both_rooms) probes.emplace_back(3, 1.6F, 0);
  if (which != TestBake::corridor) return bake_probes(two_rooms().scene(absorption), probes, Quality::draft);
  TestMesh corridor;
  corridor.quad({-12, 0, -2}, {0, 0, 4}, {24, 0, 0}).quad({-12, 3, -2}, {24, 0, 0}, {0, 0, 4});
  corridor.quad({-12, 0, -2}, {24, 0, 0}, {0, 3, 0}).quad({-12, 0, 2}, {0, 3, 0}, {24, 0, 0});
  return bake_probes(corridor.scene(absorption), {{-10, 1.6F, 0}, {-6, 1.6F, 0}, {6, 1.6F, 0}, {10, 1.6F, 0}},
                     Quality::draft);
}

}  // namespace earshot
