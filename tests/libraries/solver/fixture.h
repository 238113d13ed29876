// What the tests of hipSOLVER and rocSOLVER share. Each multiplies a factorisation out again with plain arithmetic.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "../matrix.h"

#define DONE(call) EXPECT_EQ(finish(call), 0)
#define ARG(matrix) (matrix).data(), (matrix).step

/// Waits for a call that has succeeded.
inline int finish(int status) { return status != 0 ? status : 1000 * hipDeviceSynchronize(); }

/// The tables make the precisions alike, so one real and one complex precision stand for all four.
using Precisions = testing::Types<double, std::complex<float>>;

template <class T>
auto either(auto real, auto complex) {
  if constexpr (std::is_floating_point_v<T>) {
    return real;
  } else {
    return complex;
  }
}

template <class T>
struct Algebra {
  using M = Matrix<T>;
  using R = decltype(std::real(T()));

  static M diagonal(int rows, int columns, const auto& value) {
    return {rows, columns, [&](int i, int j) { return i == j ? Number(value(i)) : 0; }};
  }
  static M identity(int n) {
    return diagonal(n, n, [](int) { return 1; });
  }
  static M diagonal(int rows, int columns, const std::shared_ptr<R[]>& values) {
    return diagonal(rows, columns, [&](int i) { return values[i]; });
  }
  static M corner(const M& a, int rows, int columns) { return {rows, columns, a}; }
  static M lower(const M& a) { return a.band(a.rows, 0); }
  static M unit_lower(const M& a) {
    return a.band(a.rows, -1) + diagonal(a.rows, a.columns, [](int) { return 1; });
  }

  static M regular(int n) { return M(n, n) + 20.0 * identity(n); }
  static M hermitian(int n) {
    const M a(n, n);
    return a + a.h();
  }
  static M positive(int n) { return hermitian(n) + 40.0 * identity(n); }

  /// `a` after LAPACK's row interchanges.
  static M permuted(const M& a, const auto* pivots) {
    std::vector<int> rows(a.rows);
    for (int i = 0; i < a.rows; ++i) rows[i] = i;
    for (int i = 0; i < std::min(a.rows, a.columns); ++i) std::swap(rows[i], rows.at(pivots[i] - 1));
    return {a.rows, a.columns, [&](int i, int j) { return a(rows[i], j); }};
  }

  /// The tridiagonal matrix with these diagonals, or the upper bidiagonal one.
  static M banded(int n, const std::shared_ptr<R[]>& d, const std::shared_ptr<R[]>& e, bool is_symmetric) {
    return {n, n, [&](int i, int j) {
              return i == j ? d[i] : j == i + 1 ? e[i] : is_symmetric && i == j + 1 ? e[j] : 0;
            }};
  }

  /// The matrices side by side, which is a strided batch.
  static M beside(const M& a, const M& b) {
    return {a.rows, 2 * a.columns, [&](int i, int j) { return j < a.columns ? a(i, j) : b(i, j - a.columns); }};
  }
  static M second(const M& pair) {
    return {pair.rows, pair.columns / 2, [&](int i, int j) { return pair(i, j + pair.columns / 2); }};
  }
  static std::shared_ptr<void*[]> list(const M& a, const M& b) {
    auto pointers = pinned<void*>(2);
    pointers[0] = a.data(), pointers[1] = b.data();
    return pointers;
  }
};

// The names that each typed test uses. `w` and `e` hold real numbers.
#define ALGEBRA                  \
  using Of = Algebra<TypeParam>; \
  using M = Matrix<TypeParam>;   \
  [[maybe_unused]] const auto w = pinned<typename Of::R>(16), e = pinned<typename Of::R>(16)
