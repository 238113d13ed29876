// Two views of a matrix that hide its format. Both check each index as they read it, since a program may change the
// arrays at any time, and throw Error(illegal_address) for one that lies outside the matrix.
#pragma once

#include <algorithm>
#include <span>

#include "libraries/sparse/cpu/elements.h"

namespace heddle::sparse::cpu {

[[noreturn]] void fail_index(int64_t index, int64_t base, int64_t size);
[[noreturn]] void fail_offsets(int64_t line, int64_t begin, int64_t end, int64_t entries);

/// Returns the index counted from 0.
inline int64_t checked_index(int64_t index, int64_t base, int64_t size) {
  if (uint64_t(index) - uint64_t(base) >= uint64_t(size)) [[unlikely]]
    fail_index(index, base, size);
  return index - base;
}

struct Span {
  int64_t begin;
  int64_t end;
};

/// The entries of one line of a matrix that has offsets.
inline Span span_of(const Matrix& matrix, int64_t line) {
  const uint64_t begin = uint64_t(load_index(matrix.major, line)) - matrix.traits.base;
  const uint64_t end = uint64_t(load_index(matrix.major, line + 1)) - matrix.traits.base;
  if (begin > end || end > uint64_t(matrix.entries)) [[unlikely]]
    fail_offsets(line, int64_t(begin), int64_t(end), matrix.entries);
  return {int64_t(begin), int64_t(end)};
}

/// A stored element. `row` and `column` are its position after the operation, and `place` is its index in the values.
struct Entry {
  int64_t row;
  int64_t column;
  int64_t place;
};

using EntryVisitor = std::function<void(std::span<const Entry>)>;

/// Passes all stored elements to `visit`, many at a time. Absent indices count as 0.
void visit_entries(const Matrix& matrix, const EntryVisitor& visit);

/// As visit_entries, but on several threads where the format allows it. No two threads get entries of the same row.
/// `cost` is the work for each entry.
void visit_entries_in_parallel(const Matrix& matrix, int64_t cost, const EntryVisitor& visit);

/// The pattern of a matrix after its operation, row by row, with blocks broken up into their elements.
class Rows {
 public:
  /// Uses the matrix's own arrays if they are in this form already. The rows may then be unsorted.
  explicit Rows(const Matrix& matrix);

  /// Sorts the entries by row and column. Entries at the same position stay in their order.
  Rows(int64_t height, int64_t width, const std::vector<Entry>& entries);

  /// Takes offsets and columns that count from 0. Each entry's place is its number.
  Rows(int64_t width, std::vector<int64_t> offsets, std::vector<int64_t> columns);

  static Rows sorted(const Matrix& matrix);

  Rows(Rows&&) = default;  // A copy would point into the original's vectors.
  ~Rows();

  int64_t height() const { return pattern_.rows; }
  int64_t width() const { return pattern_.columns; }
  int64_t entries() const { return pattern_.entries; }
  Span span(int64_t row) const { return span_of(pattern_, row); }
  int64_t column(int64_t entry) const {
    return checked_index(load_index(pattern_.minor, entry), pattern_.traits.base, pattern_.columns);
  }
  int64_t place(int64_t entry) const { return places_.empty() ? entry : places_[entry]; }

 private:
  void sort(int64_t height, int64_t width, const std::vector<Entry>& entries);
  void use_own_arrays(int64_t width);

  Matrix pattern_;
  std::vector<int64_t> offsets_;
  std::vector<int64_t> columns_;
  std::vector<int64_t> places_;
};

}  // namespace heddle::sparse::cpu
