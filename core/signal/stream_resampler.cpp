#include "core/signal/stream_resampler.h"

#include <fmt/format.h>
#include <soxr.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/signal/sample_rate.h"

namespace earshot {

StreamResampler::StreamResampler(double rate_hz, size_t channels, size_t input_frames,
                                 std::function<void(std::span<float>)> fill)
    : channels_(channels),
      resampler_(nullptr, soxr_delete),
      input_(channels * input_frames),
      used_samples_(input_.size()) {
  // Short transforms keep the latency low, and spread the work evenly.
  soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
  runtime.log2_min_dft_size = runtime.log2_large_dft_size = 8;
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_MQ, 0);
  resampler_.reset(
      soxr_create(sample_rate_hz, rate_hz, static_cast<unsigned>(channels), nullptr, nullptr, &quality, &runtime));
  if (!resampler_) throw Error(fmt::format("the sound cannot be resampled to {} Hz", rate_hz));

  // The resampler grows its buffers as it first runs, so it runs on silence here.
  fill_ = [](std::span<float> samples) { std::ranges::fill(samples, 0.0F); };
  std::vector<float> unheard(input_.size());
  for (size_t frames = 0; static_cast<double>(frames) < rate_hz; frames += input_frames) {
    read(unheard);
    latency_s_ = std::max(latency_s_, soxr_delay(resampler_.get()) / rate_hz);
  }
  fill_ = std::move(fill);
}

void StreamResampler::read(std::span<float> interleaved) {
  while (!interleaved.empty()) {
    const std::span unused = std::span(input_).subspan(used_samples_);
    size_t read_frames = 0;
    size_t written_frames = 0;
    soxr_process(resampler_.get(), unused.data(), unused.size() / channels_, &read_frames, interleaved.data(),
                 interleaved.size() / channels_, &written_frames);
    used_samples_ += read_frames * channels_;
    interleaved = interleaved.subspan(written_frames * channels_);
    if (interleaved.empty() || used_samples_ < input_.size()) continue;
    fill_(input_);
    used_samples_ = 0;
  }
}

}  // namespace earshot
