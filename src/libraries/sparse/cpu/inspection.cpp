// Checking a matrix's contents, and colouring its graph.
#include <cmath>

#include "libraries/sparse/cpu/routines.h"
#include "support/error.h"

namespace heddle::sparse::cpu {
namespace {

bool has_good_offsets(const Matrix& a) {
  int64_t previous = a.traits.base;
  for (int64_t line = 0; line <= a.lines(); ++line) {
    const int64_t offset = load_index(a.major, line);
    if (offset < previous || offset - a.traits.base > a.entries) return false;
    previous = offset;
  }
  return true;
}

/// The first defect among the positions, given as lines and positions in them. Throws for a bad index.
Defect defect_of_pattern(const Matrix& a) {
  Matrix blocks = a;
  blocks.block_rows = blocks.block_columns = 1;
  blocks.is_transposed = a.stores_columns();
  const bool is_upper = a.traits.is_upper != a.stores_columns();
  Defect found = Defect::none;
  Entry previous{-1, -1, -1};
  visit_entries(blocks, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      const bool is_outside = entry.row != entry.column && (entry.column > entry.row) != is_upper;
      const bool is_early = std::pair(entry.row, entry.column) < std::pair(previous.row, previous.column);
      if (found == Defect::none && is_early && !a.traits.is_unsorted) found = Defect::order;
      if (found == Defect::none && is_outside && a.traits.kind != Kind::general) found = Defect::triangle;
      previous = entry;
    }
  });
  const Rows rows = Rows::sorted(blocks);
  for (int64_t row = 0; row < rows.height() && found == Defect::none; ++row) {
    for (auto [k, end] = rows.span(row); k + 1 < end; ++k) {
      if (rows.column(k) == rows.column(k + 1)) return Defect::duplicate;
    }
  }
  return found;
}

}  // namespace

Defect find_defect(const Matrix& a) {
  if (a.has_offsets() && a.lines() > 0 && !has_good_offsets(a)) return Defect::offsets;
  for (int64_t k = 0; a.is_ell() && k < a.entries; ++k) {
    const int64_t index = load_index(a.minor, k);
    if (index != -1 && (index < a.traits.base || index - a.traits.base >= a.columns)) return Defect::index;
  }
  try {
    if (const Defect found = defect_of_pattern(a); found != Defect::none) return found;
  } catch (const Error&) {
    return Defect::index;
  }
  for (int64_t k = 0; k < a.entries * a.block_size(); ++k) {
    const Number value = load(a.values, k);
    if (std::isinf(value.real()) || std::isinf(value.imag())) return Defect::infinity;
    if (std::isnan(value.real()) || std::isnan(value.imag())) return Defect::nan;
  }
  return Defect::none;
}

int64_t colour(const Matrix& a, Array colours, Array order) {
  const Rows rows(a);
  const int64_t size = rows.height();
  std::vector<Entry> chosen;             // Each row's colour, as a matrix with a row for each colour.
  std::vector<int64_t> taken(size, -1);  // The last row that had a neighbour of each colour.
  int64_t count = 0;
  for (int64_t row = 0; row < size; ++row) {
    for (auto [k, end] = rows.span(row); k < end; ++k) {
      if (const int64_t neighbour = rows.column(k); neighbour < row) taken[chosen[neighbour].row] = row;
    }
    int64_t free = 0;
    while (taken[free] == row) ++free;
    chosen.push_back({free, row, row});
    store_index(colours, row, free);
    count = std::max(count, free + 1);
  }
  if (!order) return count;
  const Rows by_colour(count, size, chosen);
  for (int64_t k = 0; k < size; ++k) store_index(order, k, by_colour.column(k));
  return count;
}

}  // namespace heddle::sparse::cpu
