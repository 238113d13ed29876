// What a Fourier transform computes and where its data lies, in no vendor's terms.
#pragma once

#include <array>
#include <cstddef>

#include "libraries/common/shape.h"
#include "libraries/fft/view.h"

namespace heddle::fft {

enum class Kind { forward, inverse, real_forward, real_inverse };

inline bool is_real(Kind kind) { return kind == Kind::real_forward || kind == Kind::real_inverse; }
inline bool is_inverse(Kind kind) { return kind == Kind::inverse || kind == Kind::real_inverse; }

enum class Side { input, output };

/// A number for each dimension, fastest first, and then one for the batch.
using Axes = std::array<size_t, kAxes>;

/// Strides and offsets count elements, which are real or complex numbers.
struct Layout {
  Axes strides{};
  std::array<size_t, 2> offsets{};  // Of the first element, in each plane.
  bool is_planar = false;           // Real and imaginary parts lie in arrays of their own.

  bool operator==(const Layout&) const = default;
};

/// One array, or two for planar data.
using Buffer = std::array<void*, 2>;

struct Problem {
  bool holds_reals(Side side) const { return kind == (side == Side::input ? Kind::real_forward : Kind::real_inverse); }
  const Layout& layout(Side side) const { return side == Side::input ? input : output; }

  /// The number of elements along each axis. A real transform's spectrum is symmetric, so only the first
  /// lengths[0] / 2 + 1 elements of each row are stored.
  Axes counts(Side side) const;

  /// The layout with no gaps, except that in place each row of reals is padded to the size of a row of the spectrum.
  /// Throws invalid_value if it overflows.
  Layout packed(Side side, bool is_in_place = false) const;

  /// Throws invalid_value for a zero length, an output whose stride is zero, or a size that overflows.
  void check() const;

  /// The same transform of packed, interleaved data in two arrays, with no scaling and at least single precision.
  Problem simplified() const;

  View view(Side side, const Buffer& buffer) const;

  Kind kind = Kind::forward;
  Precision precision = Precision::single;
  size_t rank = 1;
  Axes lengths{1, 1, 1, 1};  // 1 for the dimensions beyond the rank.
  Layout input, output;
  double scale = 1;  // Multiplies the result.
};

/// The bytes from the first number of one of the view's planes to the end of its last.
size_t span_of(const View& view);

bool overlap(const View& first, const View& second);

/// Whether the views are those of an ordinary transform in place, where each row of the output replaces the same row
/// of the input.
bool rows_coincide(const View& first, const View& second);

/// The elements of one of the view's planes.
libraries::Shape shape_of(const View& view);

}  // namespace heddle::fft
