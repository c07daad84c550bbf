#include "core/signal/fft.h"

#include <kiss_fftr.h>

#include <new>

namespace earshot {

RealFft::RealFft(size_t size)
    : forward_(kiss_fftr_alloc(static_cast<int>(size), 0, nullptr, nullptr)),
      inverse_(kiss_fftr_alloc(static_cast<int>(size), 1, nullptr, nullptr)) {
  if (!forward_ || !inverse_) throw std::bad_alloc();
}

void RealFft::Free::operator()(kiss_fftr_state* state) const {
  kiss_fftr_free(state);
}

void RealFft::forward(std::span<const float> samples, std::span<std::complex<float>> spectrum) {
  kiss_fftr(forward_.get(), samples.data(), reinterpret_cast<kiss_fft_cpx*>(spectrum.data()));
}

void RealFft::inverse(std::span<const std::complex<float>> spectrum, std::span<float> samples) {
  kiss_fftri(inverse_.get(), reinterpret_cast<const kiss_fft_cpx*>(spectrum.data()), samples.data());
}

}  // namespace earshot
