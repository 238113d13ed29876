// ILU(0) and IC(0), row by row. A matrix of blocks is factorised as the matrix of its elements.
#include <cmath>

#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

constexpr int64_t kNone = -1;

/// The state that both factorisations carry from row to row.
class Sweep {
 public:
  Sweep(const Matrix& a, const PivotRules& rules)
      : rows(Rows::sorted(a)), diagonals(a.height(), kNone), places(a.height(), kNone), a_(a), rules_(rules) {}

  /// Makes `places` describe the row, and returns its entries.
  Span enter(int64_t row) {
    for (auto [k, end] = current_; k < end; ++k) places[rows.column(k)] = kNone;
    current_ = rows.span(row);
    for (auto [k, end] = current_; k < end; ++k) {
      places[rows.column(k)] = rows.place(k);
      if (rows.column(k) == row) diagonals[row] = k;
    }
    return current_;
  }

  /// A missing pivot has the magnitude 0.
  void note_pivot(int64_t row, double size) {
    const int64_t position = row / a_.block_rows + a_.traits.base;
    if (size == 0 && pivots.zero == kNone) pivots.zero = position;
    if ((size == 0 || size <= rules_.singular) && pivots.singular == kNone) pivots.singular = position;
  }

  const Rows rows;
  std::vector<int64_t> diagonals;  // The entry on the diagonal of each row that has been entered.
  std::vector<int64_t> places;     // Where the current row's value for each column is.
  Pivots pivots;

 private:
  const Matrix& a_;
  const PivotRules& rules_;
  Span current_{};
};

template <class T>
void eliminate(Sweep& sweep, int64_t row, T* values) {
  const Rows& rows = sweep.rows;
  for (auto [k, end] = sweep.enter(row); k < end && rows.column(k) < row; ++k) {
    const int64_t above = rows.column(k), diagonal = sweep.diagonals[above];
    if (diagonal == kNone || values[rows.place(diagonal)] == T{}) continue;
    const T factor = values[rows.place(k)] /= values[rows.place(diagonal)];
    for (int64_t j = diagonal + 1, last = rows.span(above).end; j < last; ++j) {
      const int64_t place = sweep.places[rows.column(j)];
      if (place != kNone) values[place] -= factor * values[rows.place(j)];
    }
  }
}

/// Computes a row of the lower factor but for its diagonal, and returns the sum of its squares.
template <class T>
T cholesky_row(Sweep& sweep, int64_t row, T* values) {
  const Rows& rows = sweep.rows;
  T squares{};
  for (auto [k, end] = sweep.enter(row); k < end && rows.column(k) < row; ++k) {
    const int64_t above = rows.column(k), diagonal = sweep.diagonals[above];
    if (diagonal == kNone || values[rows.place(diagonal)] == T{}) continue;
    T& value = values[rows.place(k)];
    for (int64_t j = rows.span(above).begin; j < diagonal; ++j) {
      const int64_t place = sweep.places[rows.column(j)];
      if (place != kNone) value -= values[place] * conjugate(values[rows.place(j)]);
    }
    value /= std::real(values[rows.place(diagonal)]);
    squares += value * conjugate(value);
  }
  return squares;
}

}  // namespace

Pivots factorize_lu(const Matrix& a, const PivotRules& rules, double boost_limit, Number boost) {
  Sweep sweep(a, rules);
  for (int64_t row = 0; row < a.height(); ++row) {
    with_precision(a.values.type, [&]<class T>(T) { eliminate(sweep, row, a.values.as<T>()); });
    const int64_t place = sweep.places[row];
    if (place != kNone && rules.is_boosted && magnitude(a.values, place) <= boost_limit) store(a.values, place, boost);
    sweep.note_pivot(row, place != kNone ? magnitude(a.values, place) : 0);
  }
  return sweep.pivots;
}

Pivots factorize_cholesky(const Matrix& a, const PivotRules& rules) {
  Sweep sweep(a, rules);
  for (int64_t row = 0; row < a.height(); ++row) {
    double square = 0;
    with_precision(a.values.type, [&]<class T>(T) {
      T* values = a.values.as<T>();
      const T squares = cholesky_row(sweep, row, values);
      if (sweep.places[row] != kNone) square = std::real(values[sweep.places[row]] - squares);
    });
    // As on ROCm, a negative square is singular but not zero, and the factorisation goes on with its magnitude.
    const double pivot = std::sqrt(std::abs(square));
    if (sweep.places[row] != kNone) store(a.values, sweep.places[row], pivot);
    sweep.note_pivot(row, square < 0 ? -pivot : pivot);
  }
  return sweep.pivots;
}

double lu_residual(const Matrix& a, Array factors) {
  const PivotRules rules;
  Sweep sweep(a, rules);
  const Rows& rows = sweep.rows;
  std::vector<Number> product(a.entries);
  double largest = 0;
  for (int64_t row = 0; row < a.height(); ++row) {
    const auto [begin, end] = sweep.enter(row);
    for (int64_t k = begin; k < end; ++k) {
      const int64_t middle = rows.column(k);
      const Number factor = load(factors, rows.place(k));
      if (middle >= row) product[rows.place(k)] += factor;  // L has a unit diagonal.
      for (auto [j, last] = middle < row ? rows.span(middle) : Span(); j < last; ++j) {
        const int64_t place = sweep.places[rows.column(j)];
        if (rows.column(j) >= middle && place != kNone) product[place] += factor * load(factors, rows.place(j));
      }
    }
    for (int64_t k = begin; k < end; ++k) {
      largest = std::max(largest, std::abs(load(a.values, rows.place(k)) - product[rows.place(k)]));
    }
  }
  return largest;
}

}  // namespace heddle::sparse::cpu
