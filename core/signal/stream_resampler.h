#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

struct soxr;

namespace earshot {

/// Converts an endless stream of interleaved frames from Earshot's sample rate to another.
class StreamResampler {
 public:
  /// `fill` is called whenever more input is needed, and must fill `input_frames` frames.
  StreamResampler(double rate_hz, size_t channels, size_t input_frames, std::function<void(std::span<float>)> fill);

  /// Fills `interleaved`. Does not allocate for a request of up to `input_frames` frames.
  void read(std::span<float> interleaved);
  [[nodiscard]] double latency_s() const { return latency_s_; }

 private:
  size_t channels_;
  std::function<void(std::span<float>)> fill_;
  std::unique_ptr<soxr, void (*)(soxr*)> resampler_;
  std::vector<float> input_;
  size_t used_samples_;
  double latency_s_ = 0;
};

}  // namespace earshot
