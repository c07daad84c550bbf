#include "core/runtime/format/bake_format.h"
#include "tests/support/test_bakes.h"

namespace earshot {

Bake test_bake(TestBake which) {
  return read_verified_bake(std::filesystem::path(EARSHOT_TEST_BAKES) / test_bake_names.of(which) += ".bake");
}

}  // namespace earshot
