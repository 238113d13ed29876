// Access to arrays whose type is known only at run time.
#pragma once

#include <complex>
#include <cstring>
#include <functional>
#include <vector>

#include "libraries/sparse/matrix.h"

namespace heddle::sparse::cpu {

/// Holds a value of any type exactly.
using Number = std::complex<double>;

Number load(Array array, int64_t position);
void store(Array array, int64_t position, Number value);

inline int64_t load_index(Array array, int64_t position) {
  return array.bytes == 4 ? array.as<int32_t>()[position] : array.as<int64_t>()[position];
}

/// Throws if the index does not fit the array's type.
void store_index(Array array, int64_t position, int64_t index);

/// Converts the element if the types differ.
void copy_element(Array from, int64_t source, Array to, int64_t target);

inline double magnitude(Array array, int64_t position) {
  if (array.type == HIP_R_32F) return std::abs(array.as<float>()[position]);
  return array.type == HIP_R_64F ? std::abs(array.as<double>()[position]) : std::abs(load(array, position));
}

/// An array of zeros in the host's memory.
class Temporary {
 public:
  Temporary(int64_t size, hipDataType type) : words_((size * size_of(type) + 7) / 8), array_(words_.data(), type) {}
  Temporary(const Temporary&) = delete;
  Array array() const { return array_; }

 private:
  std::vector<uint64_t> words_;
  Array array_;
};

/// A matrix with values of the standard type `type`, and no conjugation left to apply. It is the original if that
/// already is so, and otherwise has a copy of the values.
class Working {
 public:
  Working(const Matrix& original, hipDataType type);
  const Matrix& operator*() const { return matrix_; }
  const Matrix* operator->() const { return &matrix_; }
  void write_back();

 private:
  const Matrix original_;
  Matrix matrix_;
  Temporary copy_;
};

/// The standard type in which to compute. Doubles hold sums of products of small integers exactly.
inline hipDataType working_type(hipDataType type) {
  if (is_standard(type)) return type;
  return type == HIP_R_16F || type == HIP_R_16BF ? HIP_R_32F : HIP_R_64F;
}

template <class T>
T narrow(Number value) {
  if constexpr (std::is_floating_point_v<T>) {
    return T(value.real());
  } else {
    return T(value);
  }
}

/// The elements of a dense matrix after its transposition, if it has one.
template <class T>
struct Grid {
  explicit Grid(const Matrix& matrix)
      : data(matrix.values.as<T>()),
        row_step(matrix.is_flipped() ? 1 : matrix.leading),
        column_step(matrix.is_flipped() ? matrix.leading : 1) {}

  T& operator()(int64_t row, int64_t column) const { return data[row * row_step + column * column_step]; }

  T* data;
  int64_t row_step;
  int64_t column_step;
};

/// Calls `body(first, last)` for ranges that cover [0, count), on several threads if `work`, a count of simple
/// operations, is worth it. Rethrows what a call throws.
void in_parallel(int64_t count, int64_t work, const std::function<void(int64_t, int64_t)>& body);

}  // namespace heddle::sparse::cpu
