// The one description of an operand. A dense vector is a matrix of one column, a sparse vector is a matrix of one row,
// and a scalar has one of each, so that few routines serve many entry points.
#pragma once

#include <utility>

#include "libraries/common/library.h"

namespace heddle::sparse {

using namespace libraries;

/// Whether it is one of the precisions S, D, C and Z, in which the arithmetic is done.
constexpr bool is_standard(hipDataType type) {
  return type == HIP_R_32F || type == HIP_R_64F || type == HIP_C_32F || type == HIP_C_64F;
}

/// An array of values or indices. A default one is absent: the routine has no such argument.
struct Array {
  Array() = default;
  Array(const void* address, hipDataType element)
      : data(const_cast<void*>(address)), type(element), bytes(int(size_of(element))) {}

  /// A class is taken to be a vendor's complex type.
  template <class T>
  Array(const T* address) : data(const_cast<T*>(address)), bytes(sizeof(T)) {
    if constexpr (std::is_class_v<T>) {
      type = precision_of(true, sizeof(T) == sizeof(DoubleComplex));
    } else {
      type = type_of<T>();
    }
  }

  explicit operator bool() const { return bytes != 0; }
  bool operator==(const Array&) const = default;

  template <class T>
  T* as() const {
    return static_cast<T*>(data);
  }

  Array from(int64_t position) const {
    Array rest = *this;
    if (data != nullptr) rest.data = as<char>() + position * bytes;
    return rest;
  }

  /// For an optional argument, which is absent if it is null.
  Array if_given() const { return data != nullptr ? *this : Array(); }

  void* data = nullptr;
  hipDataType type = HIP_R_32F;
  int bytes = 0;  // Of one element.
};

/// The enumerator that all vendors have for the type of these indices.
inline int index_type_of(Array indices) { return indices.bytes == 4 ? 2 : 3; }

/// For a number of entries that the routine is not told, and that it finds on the device when it runs.
inline constexpr int64_t kUntold = INT64_MIN;

/// What a matrix's arrays `major` and `minor` hold.
enum class Format : uint8_t {
  dense,        // Nothing.
  vector,       // `minor` has the positions of the entries.
  csr,          // The offsets of the rows, and the column of each entry.
  bsr,          // As csr, but each entry is a block.
  csc,          // The offsets of the columns, and the row of each entry or block.
  coo,          // The row and the column of each entry.
  coo_pairs,    // `major` has a row and a column for each entry.
  ell,          // `minor` has the column of every row's first entry, then of every second entry, and so on.
  blocked_ell,  // As ell, but each entry is a block.
};

enum class Operation : uint8_t { none, transpose, adjoint };

/// A symmetric or Hermitian matrix stores one triangle.
enum class Kind : uint8_t { general, symmetric, hermitian, triangular };

/// What a program says about a sparse matrix besides its arrays.
struct Traits {
  int base = 0;  // The number of the first row, column and entry.
  Kind kind = Kind::general;
  bool is_upper = false;  // The triangle that a solve uses.
  bool has_unit_diagonal = false;
  bool is_unsorted = false;

  bool operator==(const Traits&) const = default;
};

struct Matrix {
  Format format = Format::dense;
  int64_t rows = 0;  // These three count blocks, and describe the matrix before any operation.
  int64_t columns = 0;
  int64_t entries = 0;  // It includes ELL's padding.
  Array major;
  Array minor;
  Array values;
  Traits traits;

  int64_t block_rows = 1;
  int64_t block_columns = 1;
  bool is_by_columns = true;  // The order of a dense matrix's elements, or of those in a block.
  int64_t leading = 1;        // A dense matrix's leading dimension.

  int64_t batches = 1;
  int64_t offset_stride = 0;  // The elements from one matrix of a batch to the next, in the offsets.
  int64_t stride = 0;         // Likewise in all other arrays.

  // The operation that a routine applies to the matrix.
  bool is_transposed = false;
  bool is_conjugated = false;

  bool operator==(const Matrix&) const = default;

  bool is_absent() const { return format == Format::dense && !values; }
  bool has_offsets() const { return format == Format::csr || format == Format::bsr || format == Format::csc; }
  bool is_ell() const { return format == Format::ell || format == Format::blocked_ell; }
  int64_t block_size() const { return block_rows * block_columns; }

  /// The size in elements, after the operation.
  int64_t height() const { return is_transposed ? columns * block_columns : rows * block_rows; }
  int64_t width() const { return is_transposed ? rows * block_rows : columns * block_columns; }

  /// A matrix is stored as lines, which are its columns if this is true, and otherwise its rows.
  bool stores_columns() const { return format == Format::dense ? is_by_columns : format == Format::csc; }
  int64_t lines() const { return stores_columns() ? columns : rows; }
  int64_t line_length() const { return stores_columns() ? rows : columns; }

  /// Whether the lines are columns after the operation.
  bool is_flipped() const { return stores_columns() != is_transposed; }

  Matrix transposed() const {
    Matrix result = *this;
    result.is_transposed = !is_transposed;
    return result;
  }

  Matrix after(Operation operation) const {
    Matrix result = operation == Operation::none ? *this : transposed();
    if (operation == Operation::adjoint && is_complex(values.type)) result.is_conjugated = !is_conjugated;
    return result;
  }

  /// Routines write only the arrays that are present, so these choose the parts of a result.
  Matrix without_offsets() const { return has_offsets() ? without(&Matrix::major) : *this; }
  Matrix without_values() const { return without(&Matrix::values); }
  Matrix only_offsets() const { return (has_offsets() ? *this : without(&Matrix::major)).without_entries(); }
  Matrix only_values() const { return without(&Matrix::major).without(&Matrix::minor); }
  Matrix without_entries() const { return without_values().without(&Matrix::minor); }
  Matrix without(Array Matrix::* array) const {
    Matrix result = *this;
    result.*array = {};
    return result;
  }

  /// One matrix of a batch. A matrix that is no batch serves for every item.
  Matrix item(int64_t index) const {
    Matrix result = *this;
    if (std::exchange(result.batches, 1) == 1) return result;
    result.major = major.from(index * (has_offsets() ? offset_stride : format == Format::coo ? stride : 2 * stride));
    result.minor = minor.from(index * stride);
    result.values = values.from(index * stride * block_size());
    return result;
  }
};

inline Matrix dense_matrix(int64_t rows, int64_t columns, Array values, int64_t leading, bool is_by_columns = true) {
  return {.rows = rows, .columns = columns, .values = values, .is_by_columns = is_by_columns, .leading = leading};
}

inline Matrix dense_vector(int64_t size, Array values) { return dense_matrix(size, 1, values, size > 0 ? size : 1); }

/// Which entries of its source a conversion keeps. Of a dense source, it never keeps the zeros.
struct Selection {
  enum class Rule : uint8_t { all, above_threshold, above_percentile, target_triangle };

  Rule rule = Rule::all;
  double limit = 0;  // The threshold of magnitude, or the percentage of entries to drop.
  Array threshold;   // If present, it holds the threshold, where the pointer mode says.
};

/// What can be wrong with a matrix's contents.
enum class Defect : uint8_t { none, infinity, nan, offsets, index, duplicate, order, triangle };

/// How a factorisation treats small pivots.
struct PivotRules {
  double singular = 0;  // A pivot of this magnitude or less counts as singular.
  bool is_boosted = false;
};

/// The first row of blocks whose pivot is missing or zero, and the first whose pivot is singular. They count from the
/// matrix's base, and are -1 if there is none.
struct Pivots {
  int64_t zero = -1;
  int64_t singular = -1;
};

}  // namespace heddle::sparse
