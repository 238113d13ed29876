// Sparse products and sums, row by row (Gustavson's algorithm): first the pattern, and then the values.
#include <bit>
#include <mutex>
#include <numeric>
#include <optional>

#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

/// Maps the columns of one row to numbers. It is a hash table, because an array as wide as the matrix may be far larger
/// than all the entries.
class ColumnTable {
 public:
  static constexpr int64_t kNone = -1;

  /// Empties the table, and makes room for `count` columns.
  void reset(int64_t count) {
    slots_.assign(std::bit_ceil(uint64_t(2 * count + 2)), {kNone, kNone});
    shift_ = std::countl_zero(slots_.size()) + 1;
    room_ = count;
  }

  /// A column that is new has the number kNone.
  int64_t& operator[](int64_t column) {
    size_t index = (uint64_t(column) * 0x9e3779b97f4a7c15) >> shift_;
    while (slots_[index].first != column && slots_[index].first != kNone) index = (index + 1) & (slots_.size() - 1);
    if (slots_[index].first == kNone && room_-- > 0) slots_[index].first = column;
    return slots_[index].second;
  }

 private:
  std::vector<std::pair<int64_t, int64_t>> slots_;
  int shift_ = 0;
  int64_t room_ = 0;
};

/// The patterns of a b + d.
struct Terms {
  std::optional<Rows> a;
  std::optional<Rows> b;
  std::optional<Rows> d;

  /// Calls `product(column, place in a, place in b)` and `addend(column, place in d)` for all that adds to the row.
  void visit(int64_t row, const auto& product, const auto& addend) const {
    for (auto [k, end] = a ? a->span(row) : Span(); k < end; ++k) {
      const int64_t middle = a->column(k), place = a->place(k);
      if (!b) product(middle, place, 0);
      for (auto [j, last] = b ? b->span(middle) : Span(); j < last; ++j) product(b->column(j), place, b->place(j));
    }
    for (auto [k, end] = d ? d->span(row) : Span(); k < end; ++k) addend(d->column(k), d->place(k));
  }

  int64_t work() const { return 8 * ((a ? a->entries() : 0) + (d ? d->entries() : 0)); }
};

Rows pattern_of(const Terms& terms, int64_t height, int64_t width) {
  std::vector<int64_t> offsets(height + 1);
  std::vector<std::pair<int64_t, std::vector<int64_t>>> pieces;  // A first row, and the columns from there on.
  std::mutex mutex;
  in_parallel(height, terms.work(), [&](int64_t first, int64_t last) {
    ColumnTable seen;
    std::vector<int64_t> piece;
    for (int64_t row = first; row < last; ++row) {
      int64_t most = 0;
      const auto count = [&](auto...) { ++most; };
      terms.visit(row, count, count);
      seen.reset(std::min(most, width));
      const int64_t start = std::ssize(piece);
      const auto add = [&](int64_t column, auto...) {
        if (std::exchange(seen[column], 0) == ColumnTable::kNone) piece.push_back(column);
      };
      terms.visit(row, add, add);
      std::sort(piece.begin() + start, piece.end());
      offsets[row + 1] = std::ssize(piece) - start;
    }
    const std::lock_guard lock(mutex);
    pieces.emplace_back(first, std::move(piece));
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<int64_t> columns(offsets.back());
  for (const auto& [first, piece] : pieces) std::ranges::copy(piece, columns.begin() + offsets[first]);
  return {width, std::move(offsets), std::move(columns)};
}

template <class T>
void add_values(const Terms& terms, const Rows& pattern, T alpha, const T* a, const T* b, T beta, const T* d, T* c) {
  in_parallel(pattern.height(), terms.work(), [&](int64_t first, int64_t last) {
    ColumnTable places;
    const auto add = [&](int64_t column, T term) {
      if (const int64_t place = places[column]; place != ColumnTable::kNone) c[place] += term;
    };
    for (int64_t row = first; row < last; ++row) {
      auto [k, end] = pattern.span(row);
      for (places.reset(end - k); k < end; ++k) places[pattern.column(k)] = k;
      terms.visit(
          row, [&](int64_t column, int64_t i, int64_t j) { add(column, alpha * a[i] * (terms.b ? b[j] : T{1})); },
          [&](int64_t column, int64_t i) { add(column, beta * d[i]); });
    }
  });
}

}  // namespace

int64_t combine(Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& d, const Matrix& c) {
  Terms terms;
  if (!a.is_absent()) terms.a.emplace(a);
  if (!b.is_absent()) terms.b.emplace(b);
  if (!d.is_absent()) terms.d.emplace(d);
  const Rows pattern = pattern_of(terms, c.height(), c.width());
  if (!c.values) return write_matrix(pattern, {}, c);

  const hipDataType type = c.values.type;
  Temporary values(pattern.entries(), type);
  if (!terms.d && beta != 0.0) {
    for (int64_t k = 0; k < std::min(pattern.entries(), c.entries); ++k) {
      store(values.array(), k, beta * load(c.values, k));
    }
  }
  const Working left(a, type), right(b, type), addend(d, type);
  with_precision(type, [&]<class T>(T) {
    add_values(terms, pattern, narrow<T>(alpha), left->values.as<T>(), right->values.as<T>(), narrow<T>(beta),
               addend->values.as<T>(), values.array().as<T>());
  });
  return write_matrix(pattern, values.array(), c);
}

}  // namespace heddle::sparse::cpu
