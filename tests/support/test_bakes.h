// The bakes that the runtime's tests share. A whole build simulates them. A build of the runtime alone cannot, and
// reads the files that write-test-bakes made in a whole build, which may be one for another system.
#pragma once

#include "core/base/names.h"
#include "core/runtime/format/bake.h"

namespace earshot {

enum class TestBake : uint8_t {
  unbaked_rooms,  ///< two_rooms(), with a probe at (-3, 1.6, 1) that has not been simulated.
  west_room,      ///< The same with that probe baked.
  both_rooms,     ///< The same with a second probe at (3, 1.6, 0).
  corridor,       ///< A corridor along X from -12 to 12 m, with open ends and four probes.
};
inline constexpr Names<TestBake, 4> test_bake_names{{"unbaked-rooms", "west-room", "both-rooms", "corridor"}};

Bake test_bake(TestBake which);

}  // namespace earshot
