#include "audio/dsp/quad_fft.h"

#include <algorithm>
#include <numbers>

namespace earshot {
namespace {

QuadBin operator+(QuadBin one, QuadBin other) {
  return {one.real + other.real, one.imaginary + other.imaginary};
}

QuadBin operator-(QuadBin one, QuadBin other) {
  return {one.real - other.real, one.imaginary - other.imaginary};
}

QuadBin turned(QuadBin value, std::complex<float> turn) {
  return {value.real * turn.real() - value.imaginary * turn.imag(),
          value.real * turn.imag() + value.imaginary * turn.real()};
}

QuadBin turned_back(QuadBin value, std::complex<float> turn) {
  return {value.real * turn.real() + value.imaginary * turn.imag(),
          value.imaginary * turn.real() - value.real * turn.imag()};
}

/// Returns the discrete Fourier transform of four values. Swapping the second and fourth value or result inverts it.
std::array<QuadBin, 4> butterfly(QuadBin first, QuadBin second, QuadBin third, QuadBin fourth) {
  const QuadBin even_sum = first + third;
  const QuadBin odd_sum = second + fourth;
  const QuadBin even = first - third;
  const QuadBin odd = second - fourth;
  return {even_sum + odd_sum, QuadBin{even.real + odd.imaginary, even.imaginary - odd.real}, even_sum - odd_sum,
          QuadBin{even.real - odd.imaginary, even.imaginary + odd.real}};
}

}  // namespace

QuadFft::QuadFft(size_t bins) : twists_(bins), twiddles_(bins) {
  for (size_t bin = 0; bin < bins; ++bin) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(bin) / static_cast<double>(bins);
    twists_[bin] = std::polar(1.0, angle / 4);
    twiddles_[bin] = std::polar(1.0, -angle);
  }
}

void QuadFft::forward(std::span<const Float4> older, std::span<const Float4> newer, std::span<QuadBin> spectrum) const {
  const size_t size = twists_.size();
  for (size_t frame = 0; frame < size; ++frame) spectrum[frame] = turned({older[frame], newer[frame]}, twists_[frame]);
  for (size_t quarter = size / 4, stride = 1; quarter > 1; quarter /= 4, stride *= 4) {
    for (size_t start = 0; start < size; start += 4 * quarter) {
      for (size_t place = 0; place < quarter; ++place) {
        QuadBin* bins = &spectrum[start + place];
        const auto [first, second, third, fourth] =
            butterfly(bins[0], bins[quarter], bins[2 * quarter], bins[3 * quarter]);
        bins[0] = first;
        bins[quarter] = turned(second, twiddles_[place * stride]);
        bins[2 * quarter] = turned(third, twiddles_[2 * place * stride]);
        bins[3 * quarter] = turned(fourth, twiddles_[3 * place * stride]);
      }
    }
  }
  for (size_t start = 0; start < size; start += 4) {
    QuadBin* bins = &spectrum[start];
    std::ranges::copy(butterfly(bins[0], bins[1], bins[2], bins[3]), bins);
  }
}

void QuadFft::inverse(std::span<QuadBin> spectrum, std::span<Float4> newer) const {
  const size_t size = twists_.size();
  for (size_t start = 0; start < size; start += 4) {
    QuadBin* bins = &spectrum[start];
    std::ranges::copy(butterfly(bins[0], bins[3], bins[2], bins[1]), bins);
  }
  for (size_t quarter = 4, stride = size / 16; quarter < size; quarter *= 4, stride /= 4) {
    for (size_t start = 0; start < size; start += 4 * quarter) {
      for (size_t place = 0; place < quarter; ++place) {
        QuadBin* bins = &spectrum[start + place];
        const auto [first, fourth, third, second] =
            butterfly(bins[0], turned_back(bins[quarter], twiddles_[place * stride]),
                      turned_back(bins[2 * quarter], twiddles_[2 * place * stride]),
                      turned_back(bins[3 * quarter], twiddles_[3 * place * stride]));
        bins[0] = first;
        bins[quarter] = second;
        bins[2 * quarter] = third;
        bins[3 * quarter] = fourth;
      }
    }
  }
  const float scale = 1 / static_cast<float>(size);
  for (size_t frame = 0; frame < size; ++frame)
    newer[frame] = scale * turned_back(spectrum[frame], twists_[frame]).imaginary;
}

}  // namespace earshot
