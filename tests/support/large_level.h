#pragma once

#include "tests/support/scenes.h"

namespace earshot {

/// Two rooms with a rug of 101,200 triangles, which is enough for the level to count as large.
inline TestMesh two_rooms_with_a_fine_rug() {
  TestMesh rug;
  IndexBox{Int3(0), {230, 1, 220}}.for_each([&](Int3 knot) {
    rug.quad(Vec3(-5, 0.02F, -2) + 0.01F * Vec3(knot), {0, 0, 0.01F}, {0.01F, 0, 0});
  });
  return two_rooms().add(rug, "Rug");
}

}  // namespace earshot
