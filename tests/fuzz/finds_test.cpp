#include <gtest/gtest.h>

#include "tests/fuzz/targets.h"

namespace earshot {
namespace {

class FuzzFinds : public testing::TestWithParam<const char*> {};

TEST_P(FuzzFinds, EachIsReadOrRefusedByName) {
  const std::vector<std::string> inputs = fuzz_inputs(GetParam());
  EXPECT_TRUE(fuzz(GetParam(), inputs.front()));
  EXPECT_FALSE(fuzz(GetParam(), inputs.front().substr(0, 4)));
  for (const std::string& input : inputs) EXPECT_NO_THROW(fuzz(GetParam(), input)) << input;
}

INSTANTIATE_TEST_SUITE_P(Parsers, FuzzFinds,
                         testing::Values("bake", "design", "project", "table", "link", "capture", "mesh", "sound",
                                         "render"));

}  // namespace
}  // namespace earshot
