// Which elements an operand covers. Being exact matters, because programs let other work use the gaps between a
// matrix's columns, and its other triangle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "core/queue/command.h"

namespace heddle::libraries {

/// The diagonals of a matrix that a routine uses. A triangle is treated as a wide band.
struct Band {
  int64_t rows = 0;   // The rows of the logical matrix, whatever its storage.
  int64_t below = 0;  // The number of diagonals below and above the main one. -1 excludes the main diagonal too.
  int64_t above = 0;
  /// Set for band storage, where each diagonal is stored as a row: the row that holds the main diagonal.
  std::optional<int64_t> diagonal_row;
};

/// `count` things that start `step` elements apart.
struct Axis {
  int64_t count = 1;
  int64_t step = 0;
};

/// Columns of `rows` adjacent elements, repeated along up to four axes. The functions that make one refuse a negative
/// size, or a leading dimension that is too small, as invalid_size.
struct Shape {
  /// Adjacent elements.
  Shape(int64_t count = 1);

  /// As in BLAS, the pointer is the lowest address even if the increment is negative.
  static Shape vector(int64_t length, int64_t increment);
  /// A matrix that is stored by columns.
  static Shape matrix(int64_t rows, int64_t columns, int64_t leading_dimension, std::optional<Band> band = {});
  static Shape triangle(int64_t n, int64_t leading_dimension, bool is_upper, bool has_unit_diagonal = false);
  /// Single elements along up to four axes, innermost first. No step may be negative.
  static Shape grid(std::span<const Axis> axes);

  bool is_empty() const;

  int64_t rows = 1;
  std::array<Axis, 4> axes{};  // The first is the columns.
  std::optional<Band> band;    // Set if the routine uses only part of each column.
};

/// The items of a batch, which all have one shape.
struct Items {
  static Items strided(int64_t count, int64_t stride) { return {count, stride}; }
  /// The operand's address is that of an array in device memory, which has a pointer for each item.
  static Items listed(int64_t count) { return {count, 0, true}; }

  int64_t count = 1;
  int64_t stride = 0;  // In elements. It may be 0 or negative.
  bool is_listed = false;
};

/// The bytes from `begin` up to `end`, counted from an operand's address.
struct Reach {
  int64_t begin = 0;
  int64_t end = 0;
};

/// The bytes that a strided batch spans, which must not be empty. Has no value if that overflows.
std::optional<Reach> reach_of(const Shape& shape, Items items, size_t element_bytes);

/// Whether a strided batch at `address` stays inside the allocation that contains `address`. True if the address is in
/// no known allocation.
bool fits(const void* address, const Shape& shape, Items items, size_t element_bytes);

/// Visits the elements of a strided batch as ranges of bytes, none of them empty.
void for_each_range(const void* address, const Shape& shape, Items items, size_t element_bytes, bool is_written,
                    const LibraryCall::RangeVisitor& visit);

}  // namespace heddle::libraries
