#include "libraries/fft/line.h"

#include <algorithm>
#include <kissfft/kissfft.hh>
#include <numbers>

namespace heddle::fft {
namespace {

/// KissFFT spends p operations on each element for a prime factor p. Above this, Bluestein's algorithm is quicker.
constexpr size_t kLargestDirectFactor = 31;

bool has_large_factor(size_t length) {
  for (size_t factor = 2; factor <= kLargestDirectFactor; ++factor) {
    while (length % factor == 0) length /= factor;
  }
  return length != 1;
}

/// The least number of the form 2^a 3^b 5^c that is at least `least`.
size_t smooth_length(size_t least) {
  size_t best = SIZE_MAX;
  for (size_t fives = 1; fives < 5 * least; fives *= 5) {
    for (size_t odd = fives; odd < 3 * least; odd *= 3) {
      size_t length = odd;
      while (length < least) length *= 2;
      best = std::min(best, length);
    }
  }
  return best;
}

/// exp(2 pi i numerator / denominator), or its conjugate for a forward transform.
Complex root_of_unity(Kind kind, size_t numerator, size_t denominator) {
  const double angle = 2 * std::numbers::pi * static_cast<double>(numerator) / static_cast<double>(denominator);
  return std::polar(1.0, is_inverse(kind) ? angle : -angle);
}

Complex times_i(Complex value) { return {-value.imag(), value.real()}; }

}  // namespace

LineTransform::LineTransform(Kind kind, size_t length)
    : kind_(kind), complex_length_(is_real(kind) && length % 2 == 0 ? length / 2 : length) {
  if (has_large_factor(complex_length_)) {
    prepare_bluestein();
  } else {
    kiss_ = std::make_unique<kissfft<double>>(complex_length_, is_inverse(kind));
  }
  if (!is_real(kind)) return;
  real_scratch_.resize(length % 2 == 0 ? complex_length_ : 2 * length);
  if (length % 2 != 0) return;
  roots_.resize(complex_length_);
  for (size_t k = 0; k < complex_length_; ++k) roots_[k] = root_of_unity(kind, k, length);
}

LineTransform::~LineTransform() = default;

// Since 2jk = j^2 + k^2 - (k - j)^2, a transform is a convolution with the chirp exp(i pi j^2 / n), and a convolution
// can be computed by transforms of any length from 2n - 1 up.
void LineTransform::prepare_bluestein() {
  const size_t n = complex_length_;
  const size_t padded = smooth_length(2 * n - 1);
  kiss_ = std::make_unique<kissfft<double>>(padded, false);
  chirp_.resize(n);
  filter_.resize(padded);
  convolved_.resize(2 * padded);
  size_t square = 0;  // j^2 modulo 2n, which keeps the angle small and so accurate.
  for (size_t j = 0; j < n; ++j) {
    chirp_[j] = root_of_unity(kind_, square, 2 * n);
    convolved_[j] = convolved_[(padded - j) % padded] = std::conj(chirp_[j]) / static_cast<double>(padded);
    square = (square + 2 * j + 1) % (2 * n);
  }
  kiss_->transform(convolved_.data(), filter_.data());
}

void LineTransform::run_complex(const Complex* input, Complex* output) {
  if (chirp_.empty()) return kiss_->transform(input, output);
  const size_t n = complex_length_, padded = filter_.size();
  Complex* signal = convolved_.data();
  Complex* spectrum = signal + padded;
  for (size_t j = 0; j < n; ++j) signal[j] = input[j] * chirp_[j];
  std::fill(signal + n, signal + padded, 0);
  kiss_->transform(signal, spectrum);
  for (size_t k = 0; k < padded; ++k) spectrum[k] *= filter_[k];
  kiss_->transform(spectrum, signal);  // Read backwards, a forward transform is an inverse one.
  for (size_t k = 0; k < n; ++k) output[k] = signal[k == 0 ? 0 : padded - k] * chirp_[k];
}

// For an even length, one complex transform of half the length gives the spectra of the even and of the odd samples,
// as its symmetric and antisymmetric parts. One butterfly combines those.
void LineTransform::run_real_forward(const double* input, Complex* output) {
  const size_t n = complex_length_;
  Complex* scratch = real_scratch_.data();
  if (roots_.empty()) {
    std::copy_n(input, n, scratch);
    run_complex(scratch, scratch + n);
    std::copy_n(scratch + n, n / 2 + 1, output);
    output[0].imag(0);
    return;
  }
  run_complex(reinterpret_cast<const Complex*>(input), scratch);
  output[0] = scratch[0].real() + scratch[0].imag();
  output[n] = scratch[0].real() - scratch[0].imag();
  for (size_t k = 1; k < n; ++k) {
    const Complex mirrored = std::conj(scratch[n - k]);
    output[k] = 0.5 * (scratch[k] + mirrored - times_i(roots_[k] * (scratch[k] - mirrored)));
  }
}

// The same steps backwards. The imaginary parts that symmetry requires to be zero are ignored.
void LineTransform::run_real_inverse(const Complex* input, double* output) {
  const size_t n = complex_length_;
  Complex* scratch = real_scratch_.data();
  if (roots_.empty()) {
    scratch[0] = input[0].real();
    for (size_t k = 1; k <= n / 2; ++k) scratch[n - k] = std::conj(scratch[k] = input[k]);
    run_complex(scratch, scratch + n);
    for (size_t j = 0; j < n; ++j) output[j] = scratch[n + j].real();
    return;
  }
  scratch[0] = {input[0].real() + input[n].real(), input[0].real() - input[n].real()};
  for (size_t k = 1; k < n; ++k) {
    const Complex mirrored = std::conj(input[n - k]);
    scratch[k] = input[k] + mirrored + times_i(roots_[k] * (input[k] - mirrored));
  }
  run_complex(scratch, reinterpret_cast<Complex*>(output));
}

void LineTransform::run(const double* input, double* output) {
  const auto* complex_input = reinterpret_cast<const Complex*>(input);
  auto* complex_output = reinterpret_cast<Complex*>(output);
  if (kind_ == Kind::real_forward) return run_real_forward(input, complex_output);
  if (kind_ == Kind::real_inverse) return run_real_inverse(complex_input, output);
  run_complex(complex_input, complex_output);
}

}  // namespace heddle::fft
