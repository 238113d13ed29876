// Sizes and positions, and arithmetic on them that cannot wrap.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "support/error.h"

namespace heddle {

/// The size of a box. In copies and fills, `width` counts bytes, even in an image.
struct Extent {
  size_t width = 0;
  size_t height = 1;
  size_t depth = 1;  // Slices, or an image's layers.

  bool empty() const { return width == 0 || height == 0 || depth == 0; }
  bool operator==(const Extent&) const = default;
};

/// The corner of a box, in the units of Extent.
struct Offset {
  size_t x = 0;
  size_t y = 0;
  size_t z = 0;
};

using Dimensions = std::array<uint32_t, 3>;

inline size_t checked_add(size_t left, size_t right, Status overflow = Status::invalid_value) {
  size_t sum = 0;
  require(!__builtin_add_overflow(left, right, &sum), overflow, "a sum of sizes overflows");
  return sum;
}

inline size_t checked_multiply(size_t left, size_t right, Status overflow = Status::invalid_value) {
  size_t product = 0;
  require(!__builtin_mul_overflow(left, right, &product), overflow, "a product of sizes overflows");
  return product;
}

inline size_t checked_round_up(size_t size, size_t multiple, Status overflow = Status::invalid_value) {
  return checked_add(size, multiple - 1, overflow) / multiple * multiple;
}

}  // namespace heddle
