#include "audio/reverb/convolver.h"

#include <algorithm>

namespace earshot {
namespace {

constexpr std::array<size_t, 3> partition_sizes{block_frames, 4 * block_frames, 16 * block_frames};

QuadBin plus_product(QuadBin sum, QuadBin input, Float4 filter) {
  const Float4 real = filter.shuffled<0, 0, 0, 1>();
  const Float4 imaginary = filter.shuffled<2, 2, 2, 3>();
  return {sum.real + (input.real * real - input.imaginary * imaginary),
          sum.imaginary + (input.real * imaginary + input.imaginary * real)};
}

}  // namespace

ConvolutionStage::ConvolutionStage(const StereoResponse& response, size_t partition_frames, size_t end_frame,
                                   size_t stagger)
    : frames_(partition_frames),
      fft_(frames_),
      sum_(frames_),
      older_(frames_),
      collected_(frames_),
      playing_(frames_),
      phase_(stagger % (frames_ / block_frames)) {
  for (size_t start = frames_ == block_frames ? 0 : 2 * frames_; start < end_frame; start += frames_) {
    std::vector<Float4> taps(frames_);
    for (size_t frame = start; frame < std::min(start + frames_, end_frame); ++frame)
      taps[frame - start] = Float4(response[0][frame], response[1][frame]);
    std::vector<QuadBin> spectrum(frames_);
    fft_.forward(taps, older_, spectrum);
    for (const auto& [real, imaginary] : spectrum)
      partitions_.emplace_back(real[0], real[1], imaginary[0], imaginary[1]);
  }
  inputs_.resize(partitions_.size());
}

void ConvolutionStage::take_input() {
  newest_ = (newest_ + inputs_.size() - frames_) % inputs_.size();
  fft_.forward(older_, collected_, std::span(inputs_).subspan(newest_, frames_));
  older_.swap(collected_);
  std::ranges::fill(sum_, QuadBin());
}

void ConvolutionStage::multiply(size_t part, size_t part_count) {
  const size_t count = partitions_.size() / frames_;
  const auto input_of = [&](size_t partition) { return &inputs_[(newest_ + partition * frames_) % inputs_.size()]; };
  size_t partition = count * part / part_count;
  const size_t end = count * (part + 1) / part_count;
  // Taking two partitions at once halves the reading and writing of the sums.
  for (; partition + 1 < end; partition += 2) {
    const QuadBin* first = input_of(partition);
    const QuadBin* second = input_of(partition + 1);
    const Float4* filter = &partitions_[partition * frames_];
    const Float4* next_filter = filter + frames_;
    for (QuadBin& sum : sum_) sum = plus_product(plus_product(sum, *first++, *filter++), *second++, *next_filter++);
  }
  if (partition == end) return;
  const QuadBin* input = input_of(partition);
  const Float4* filter = &partitions_[partition * frames_];
  for (QuadBin& sum : sum_) sum = plus_product(sum, *input++, *filter++);
}

void ConvolutionStage::add_block(const QuadBlock& input, QuadBlock& output) {
  const auto play = [&](size_t start) {
    std::ranges::transform(output, std::span(&playing_[start], output.size()), output.begin(), std::plus());
  };
  const size_t blocks = frames_ / block_frames;
  if (blocks == 1) {
    std::ranges::copy(input, collected_.begin());
    take_input();
    multiply(0, 1);
    fft_.inverse(sum_, playing_);
    play(0);
    return;
  }
  if (phase_ == 0) take_input();
  if (phase_ > 0 && phase_ < blocks - 1) multiply(phase_ - 1, blocks - 2);
  std::ranges::copy(input, &collected_[phase_ * block_frames]);
  play(phase_ * block_frames);
  if (phase_ == blocks - 1) fft_.inverse(sum_, playing_);
  phase_ = (phase_ + 1) % blocks;
}

Convolver::Convolver(const StereoResponse& response, size_t stagger)
    : ringing_blocks_((response[0].size() + 4 * partition_sizes.back()) / block_frames) {
  const size_t frames = response[0].size();
  for (size_t stage = 0, end = 0; end < frames; ++stage) {
    end = stage + 1 < partition_sizes.size() ? std::min(2 * partition_sizes[stage + 1], frames) : frames;
    stages_.emplace_back(response, partition_sizes[stage], end, 3 * stagger);
  }
}

void Convolver::add_block(const QuadBlock& input, QuadBlock& output) {
  for (ConvolutionStage& stage : stages_) stage.add_block(input, output);
}

}  // namespace earshot
