// Matrices in pinned memory, and the plain arithmetic that hipBLAS is compared with.
#pragma once

#include <hip/hip_runtime_api.h>

#include <cmath>
#include <complex>
#include <memory>

#include "../hip/check.h"

using Number = std::complex<double>;

template <class T>
std::shared_ptr<T[]> pinned(size_t count) {
  void* memory = nullptr;
  CHECK(hipHostMalloc(&memory, count * sizeof(T), 0) == hipSuccess);
  return {static_cast<T*>(memory), [](T* old) { CHECK(hipHostFree(old) == hipSuccess); }};
}

/// Converts to a pointer to any type, since hipBLAS has complex types of its own.
struct Pointer {
  template <class T>
  operator T*() const {
    return static_cast<T*>(const_cast<void*>(address));
  }

  const void* address;
};

/// A column-major matrix with padding between its columns, so a matrix of one row serves as a vector with increment 2.
template <class T>
class Matrix {
 public:
  Matrix(int rows, int columns, const auto& element)
      : rows(rows), columns(columns), step(rows + 1), data_(pinned<T>(size_t(step) * columns)) {
    for (int j = 0; j < columns; ++j) {
      for (int i = 0; i < rows; ++i) data_[i + j * step] = narrow(element(i, j));
    }
  }

  /// Small whole numbers, so that sums of products are exact.
  Matrix(int rows, int columns)
      : Matrix(rows, columns, [](int, int) { return Number(next() % 7 - 3, next() % 5 - 2); }) {}

  static T narrow(Number value) {
    if constexpr (std::is_floating_point_v<T>) {
      return T(value.real());
    } else {
      return T(value);
    }
  }

  Number operator()(int i, int j) const { return Number(data_[i + j * step]); }
  Pointer data() const { return {data_.get()}; }

  Matrix copy() const { return {rows, columns, *this}; }
  Matrix t() const {
    return {columns, rows, [&](int i, int j) { return (*this)(j, i); }};
  }
  Matrix conj() const {
    return {rows, columns, [&](int i, int j) { return std::conj((*this)(i, j)); }};
  }
  Matrix h() const { return t().conj(); }

  /// With zeros outside these diagonals.
  Matrix band(int below, int above) const {
    return {rows, columns, [&](int i, int j) { return i - j <= below && j - i <= above ? (*this)(i, j) : 0; }};
  }
  Matrix upper() const { return band(0, columns); }
  Matrix as_band(int below, int above) const {
    return {below + above + 1, columns, [&](int i, int j) {
              const int row = i + j - above;
              return row >= 0 && row < rows ? (*this)(row, j) : 0;
            }};
  }
  Matrix upper_packed() const {
    return {rows * (rows + 1) / 2, 1, [&](int i, int) {
              int j = 0;
              while (i > j) i -= ++j;
              return (*this)(i, j);
            }};
  }

  friend Matrix operator+(const Matrix& a, const Matrix& b) {
    return {a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); }};
  }
  friend Matrix operator*(Number factor, const Matrix& a) {
    return {a.rows, a.columns, [&](int i, int j) { return factor * a(i, j); }};
  }
  friend Matrix operator*(const Matrix& a, const Matrix& b) {
    return {a.rows, b.columns, [&](int i, int j) {
              Number sum = 0;
              for (int k = 0; k < a.columns; ++k) sum += a(i, k) * b(k, j);
              return sum;
            }};
  }
  friend bool operator==(const Matrix& a, const Matrix& b) {
    bool is_close = a.rows == b.rows && a.columns == b.columns;
    for (int j = 0; j < a.columns && is_close; ++j) {
      for (int i = 0; i < a.rows; ++i) is_close &= std::abs(a(i, j) - b(i, j)) < 2e-3;
    }
    return is_close;
  }

  int rows;
  int columns;
  int step;

 private:
  static int next() {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return int(state >> 16);
  }

  std::shared_ptr<T[]> data_;
};
