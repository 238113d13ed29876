// Tridiagonal and pentadiagonal systems, by Gaussian elimination with partial pivoting.
#include <array>

#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

/// A row of the system, from the first column that it has not yet been cleared of. So rows that compete for a pivot
/// line up, and can be swapped whole.
template <class T>
struct Equation {
  std::array<T, 5> coefficients{};
  T right{};
};

template <class T>
void solve_system(std::span<const Matrix> diagonals, const Grid<T>& x, int64_t system, std::span<Equation<T>> rows) {
  const int64_t size = std::ssize(rows), count = std::ssize(diagonals), reach = count / 2;
  for (int64_t i = 0; i < size; ++i) rows[i] = {.right = x(i, system)};
  for (int64_t d = 0; d < count; ++d) {
    const Grid<const T> diagonal(diagonals[d]);
    const int64_t own = diagonals[d].width() == 1 ? 0 : system;
    for (int64_t i = std::max<int64_t>(reach - d, 0); i < std::min(size, size + reach - d); ++i) {
      rows[i].coefficients[d - std::max<int64_t>(reach - i, 0)] = diagonal(i, own);
    }
  }
  const auto weight = [&](int64_t i) {
    return std::abs(std::real(rows[i].coefficients[0])) + std::abs(std::imag(rows[i].coefficients[0]));
  };
  for (int64_t i = 0; i < size; ++i) {
    const int64_t last = std::min(i + reach, size - 1);
    for (int64_t below = i + 1; below <= last; ++below) {
      if (weight(below) > weight(i)) std::swap(rows[i], rows[below]);
    }
    for (int64_t below = i + 1; below <= last; ++below) {
      auto& [coefficients, right] = rows[below];
      const T factor = coefficients[0] / rows[i].coefficients[0];
      for (int64_t j = 1; j < count; ++j) coefficients[j - 1] = coefficients[j] - factor * rows[i].coefficients[j];
      coefficients[count - 1] = T{};
      right -= factor * rows[i].right;
    }
  }
  for (int64_t i = size - 1; i >= 0; --i) {
    auto& [coefficients, right] = rows[i];
    for (int64_t j = 1; j < count && i + j < size; ++j) right -= coefficients[j] * rows[i + j].right;
    x(i, system) = right /= coefficients[0];
  }
}

}  // namespace

void solve_banded(std::span<const Matrix> diagonals, const Matrix& x) {
  in_parallel(x.width(), 16 * x.rows * x.columns, [&](int64_t first, int64_t last) {
    with_precision(x.values.type, [&]<class T>(T) {
      std::vector<Equation<T>> rows(x.height());
      for (int64_t system = first; system < last; ++system) solve_system<T>(diagonals, Grid<T>(x), system, rows);
    });
  });
}

}  // namespace heddle::sparse::cpu
