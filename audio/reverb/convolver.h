#pragma once

#include <vector>

#include "audio/dsp/quad.h"
#include "audio/dsp/quad_fft.h"
#include "core/signal/reverb/reverb_response.h"

namespace earshot {

/// Overlap-save convolution with one stretch of an impulse response, in equal partitions.
class ConvolutionStage {
 public:
  /// A stage whose partitions are longer than a block collects one partition of input, and then spreads its work over
  /// as long again. Its stretch therefore starts after two partitions. A stage with partitions of one block starts at
  /// 0.
  ConvolutionStage(const StereoResponse& response, size_t partition_frames, size_t end_frame, size_t stagger);

  void add_block(const QuadBlock& input, QuadBlock& output);

 private:
  void take_input();
  void multiply(size_t part, size_t part_count);

  size_t frames_;
  QuadFft fft_;
  /// The spectra of the partitions. Each bin holds the real parts of both channels, and then their imaginary parts.
  std::vector<Float4> partitions_;
  std::vector<QuadBin> inputs_;  ///< A ring buffer of input spectra, with the latest at `newest_`.
  size_t newest_ = 0;
  std::vector<QuadBin> sum_;
  std::vector<Float4> older_;
  std::vector<Float4> collected_;
  std::vector<Float4> playing_;
  size_t phase_;  ///< The number of blocks in `collected_`.
};

/// Convolves four signals with a long impulse response, without latency. The first three signals use the response's
/// first channel, and the fourth uses its second. It allocates only when constructed.
class Convolver {
 public:
  /// Convolvers with different values of `stagger` do their most expensive steps in different blocks.
  explicit Convolver(const StereoResponse& response, size_t stagger = 0);

  void add_block(const QuadBlock& input, QuadBlock& output);
  /// Returns the number of silent blocks after which every buffer is silent, so that the caller can stop calling.
  [[nodiscard]] size_t ringing_blocks() const { return ringing_blocks_; }

 private:
  std::vector<ConvolutionStage> stages_;
  size_t ringing_blocks_;
};

}  // namespace earshot
