// Triangular solves. They need no analysis, and take unsorted rows and entries outside the triangle.
#include <atomic>
#include <cmath>

#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

/// A triangular matrix as it is stored, so that CSR and CSC need no copy whichever way they are applied.
struct Triangle {
  explicit Triangle(const Matrix& a)
      : is_flipped(a.is_flipped()),
        is_upper(a.traits.is_upper != a.stores_columns()),
        is_unit(a.traits.has_unit_diagonal),
        lines(is_flipped ? a.transposed() : a) {}

  bool has(int64_t line, int64_t position) const { return is_upper ? position > line : position < line; }

  bool is_flipped;  // The lines are the system's columns.
  bool is_upper;    // The triangle lies after the diagonal in each line.
  bool is_unit;
  Rows lines;
};

/// Solves for one column in place, and returns the first line that has no usable pivot, or the size. It divides by such
/// a pivot all the same, as cuSPARSE does, so that a singular system gives no numbers that look like a solution.
template <class T>
int64_t substitute(const Triangle& a, const T* values, T* x) {
  const int64_t size = a.lines.height();
  int64_t first_zero = size;
  for (int64_t turn = 0; turn < size; ++turn) {
    const int64_t line = a.is_upper == a.is_flipped ? turn : size - 1 - turn;
    const auto [begin, end] = a.lines.span(line);
    T pivot{}, unknown = x[line];
    for (int64_t k = begin; k < end; ++k) {
      const int64_t position = a.lines.column(k);
      if (position == line) pivot += values[a.lines.place(k)];
      if (!a.is_flipped && a.has(line, position)) unknown -= values[a.lines.place(k)] * x[position];
    }
    if (!a.is_unit && pivot == T{}) first_zero = std::min(first_zero, line);
    if (!a.is_unit) unknown /= pivot;
    x[line] = unknown;
    for (int64_t k = begin; a.is_flipped && k < end; ++k) {
      const int64_t position = a.lines.column(k);
      if (a.has(line, position)) x[position] -= values[a.lines.place(k)] * unknown;
    }
  }
  return first_zero;
}

Pivots pivots_at(const Matrix& a, int64_t row) {
  const int64_t position = row < a.height() ? row / a.block_rows + a.traits.base : -1;
  return {position, position};
}

}  // namespace

Pivots find_pivots(const Matrix& a) {
  std::vector<bool> is_usable(a.height(), a.traits.has_unit_diagonal);
  visit_entries(a, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      if (entry.row == entry.column && (!a.values || magnitude(a.values, entry.place) != 0))
        is_usable[entry.row] = true;
    }
  });
  return pivots_at(a, std::find(is_usable.begin(), is_usable.end(), false) - is_usable.begin());
}

Pivots solve(Number alpha, const Matrix& a, const Matrix& b, const Matrix& x) {
  const hipDataType type = x.values.type;
  const int64_t size = a.height();
  if (size == 0) return {};
  const Triangle triangle(a);
  const Working matrix(a, type), right(b, type);
  std::atomic<int64_t> first_zero = size;  // Every column finds the same one.
  with_precision(type, [&]<class T>(T) {
    const Grid<const T> from(*right);
    const Grid<T> to(x);
    const T factor = narrow<T>(alpha);
    in_parallel(x.width(), x.width() * (size + triangle.lines.entries()), [&](int64_t first, int64_t last) {
      // A contiguous copy of the column keeps threads off each other's cache lines.
      std::vector<T> column(size);
      for (int64_t j = first; j < last; ++j) {
        for (int64_t i = 0; i < size; ++i) column[i] = factor * from(i, j);
        first_zero = substitute(triangle, matrix->values.as<T>(), column.data());
        for (int64_t i = 0; i < size; ++i) to(i, j) = x.is_conjugated ? conjugate(column[i]) : column[i];
      }
    });
  });
  return pivots_at(a, first_zero);
}

double relax(Number alpha, const Matrix& a, const Matrix& b, const Matrix& x) {
  const int64_t size = a.height();
  const bool is_upper = a.traits.is_upper != a.is_transposed;
  std::vector<Number> rest(size), pivots(size, a.traits.has_unit_diagonal ? 1 : 0);
  for (int64_t i = 0; i < size; ++i) rest[i] = alpha * load(b.values, i);
  visit_entries(a, [&](std::span<const Entry> entries) {
    for (const auto& [row, column, place] : entries) {
      const Number value = a.is_conjugated ? std::conj(load(a.values, place)) : load(a.values, place);
      if (row == column && !a.traits.has_unit_diagonal) pivots[row] += value;
      if (row != column && (column > row) == is_upper) rest[row] -= value * load(x.values, column);
    }
  });
  double largest = 0;
  for (int64_t i = 0; i < size; ++i) {
    const double residual = std::abs(rest[i] - pivots[i] * load(x.values, i));
    largest = std::isnan(residual) ? INFINITY : std::max(largest, residual);
    store(x.values, i, rest[i] / pivots[i]);
  }
  return largest;
}

}  // namespace heddle::sparse::cpu
