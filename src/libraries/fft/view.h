// An array of up to three dimensions and a batch. Host code and the kernel in rearrange.hip share this file.
#pragma once

#include <cstddef>

namespace heddle::fft {

inline constexpr size_t kAxes = 4;
inline constexpr size_t kBatchAxis = 3;

/// The value is the size of a real number in bytes.
enum class Precision : size_t { half = 2, single = 4, double_ = 8 };

struct View {
  constexpr size_t number_bytes() const { return static_cast<size_t>(precision); }
  constexpr size_t element_bytes() const { return number_bytes() * (is_interleaved ? 2 : 1); }
  constexpr bool is_planar() const { return imaginary != nullptr && !is_interleaved; }
  constexpr size_t elements() const { return counts[0] * counts[1] * counts[2] * counts[3]; }

  char* real = nullptr;       // The first element's real part.
  char* imaginary = nullptr;  // Null for real data.
  bool is_interleaved = false;
  Precision precision = Precision::single;
  size_t counts[kAxes] = {};
  size_t strides[kAxes] = {};  // In elements.
};

/// A device function of the program, which reads or writes each element in the library's stead.
struct Callback {
  void* function = nullptr;
  void* data = nullptr;
};

/// The argument of the kernel that copies one view to another of the same counts.
struct Rearrangement {
  View from, to;
  double scale = 1;
  Callback load, store;
};

}  // namespace heddle::fft
