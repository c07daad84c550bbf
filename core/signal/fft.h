#pragma once

#include <complex>
#include <memory>
#include <span>

struct kiss_fftr_state;

namespace earshot {

/// Transforms `size` real samples to `size / 2 + 1` bins and back, without allocating. A round trip scales by `size`.
class RealFft {
 public:
  explicit RealFft(size_t size);

  void forward(std::span<const float> samples, std::span<std::complex<float>> spectrum);
  void inverse(std::span<const std::complex<float>> spectrum, std::span<float> samples);

 private:
  struct Free {
    void operator()(kiss_fftr_state* state) const;
  };
  std::unique_ptr<kiss_fftr_state, Free> forward_;
  std::unique_ptr<kiss_fftr_state, Free> inverse_;
};

}  // namespace earshot
