// Transforms of one contiguous line, in double precision. KissFFT does the arithmetic. This file adds what KissFFT
// lacks: O(n log n) time for lengths with a large prime factor, and real transforms in both directions.
#pragma once

#include <complex>
#include <memory>
#include <vector>

#include "libraries/fft/problem.h"

template <class T>
class kissfft;

namespace heddle::fft {

using Complex = std::complex<double>;

/// It holds scratch space, so each thread needs its own.
class LineTransform {
 public:
  LineTransform(Kind kind, size_t length);
  ~LineTransform();

  /// The arrays must not overlap. A real array is `length` doubles, and its complex counterpart has length / 2 + 1
  /// elements.
  void run(const double* input, double* output);

 private:
  void prepare_bluestein();
  void run_complex(const Complex* input, Complex* output);
  void run_real_forward(const double* input, Complex* output);
  void run_real_inverse(const Complex* input, double* output);

  const Kind kind_;
  const size_t complex_length_;  // Half of an even real length, since pairs of reals are taken as complex numbers.
  std::unique_ptr<kissfft<double>> kiss_;
  std::vector<Complex> roots_, real_scratch_;        // For real transforms.
  std::vector<Complex> chirp_, filter_, convolved_;  // For Bluestein's algorithm, and otherwise empty.
};

}  // namespace heddle::fft
