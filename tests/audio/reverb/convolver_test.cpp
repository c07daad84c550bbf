#include "audio/reverb/convolver.h"

#include "core/signal/noise.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

TEST(Convolver, EqualsDirectConvolutionInEveryStage) {
  Noise noise(2);
  for (const size_t length : {100, 2048, 4097, 15'001}) {
    StereoResponse response{std::vector<float>(length), std::vector<float>(length)};
    for (auto& channel : response) std::ranges::generate(channel, [&] { return noise.white(); });
    std::vector<Float4> input(300 * block_frames);
    std::vector<Float4> expected(input.size());
    for (const size_t frame : {0, 255, 256, 2047, 3000, 4100, 50'003, 51'000}) {
      input[frame] = Float4(noise.white(), noise.white(), noise.white(), noise.white());
      for (size_t tap = 0; tap < length; ++tap)
        expected[frame + tap] +=
            input[frame] * Float4(response[0][tap], response[0][tap], response[0][tap], response[1][tap]);
    }
    Convolver convolver(response, length % 7);
    for (size_t start = 0; start < input.size(); start += block_frames) {
      QuadBlock block;
      std::copy_n(&input[start], block_frames, block.begin());
      QuadBlock output;
      convolver.add_block(block, output);
      for (size_t index = 0; index < 4 * block_frames; ++index)
        ASSERT_NEAR(output[index / 4][index % 4], expected[start + index / 4][index % 4], 1e-4)
            << length << ", " << start;
    }
  }
}

}  // namespace
}  // namespace earshot
