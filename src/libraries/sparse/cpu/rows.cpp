#include "libraries/sparse/cpu/rows.h"

#include <array>
#include <numeric>

#include "support/error.h"

namespace heddle::sparse::cpu {
namespace {

/// Breaks blocks up, applies the transposition, and passes the entries on in groups.
class EntryBuffer {
 public:
  EntryBuffer(const Matrix& matrix, const EntryVisitor& visit)
      : matrix_(matrix), visit_(visit), is_blocked_(matrix.block_size() != 1), is_flipped_(matrix.is_flipped()) {}

  void add(int64_t line, int64_t position, int64_t place) {
    if (is_blocked_) return add_block(line, position, place);
    push(is_flipped_ ? Entry{position, line, place} : Entry{line, position, place});
  }

  void flush() { visit_({entries_.data(), std::exchange(count_, 0)}); }

 private:
  void push(const Entry& entry) {
    entries_[count_++] = entry;
    if (count_ == entries_.size()) flush();
  }

  void add_block(int64_t line, int64_t position, int64_t place) {
    const int64_t height = matrix_.block_rows, width = matrix_.block_columns;
    const int64_t top = height * (matrix_.stores_columns() ? position : line);
    const int64_t left = width * (matrix_.stores_columns() ? line : position);
    for (int64_t i = 0; i < height; ++i) {
      for (int64_t j = 0; j < width; ++j) {
        const int64_t element = place * height * width + (matrix_.is_by_columns ? i + j * height : i * width + j);
        push(matrix_.is_transposed ? Entry{left + j, top + i, element} : Entry{top + i, left + j, element});
      }
    }
  }

  const Matrix& matrix_;
  const EntryVisitor& visit_;
  const bool is_blocked_;
  const bool is_flipped_;
  std::array<Entry, 512> entries_;
  size_t count_ = 0;
};

bool has_separate_lines(const Matrix& matrix) {
  return matrix.has_offsets() || matrix.is_ell() || matrix.format == Format::dense;
}

/// Visits the lines from `first` up to `last`. A format that cannot find a line's entries is visited whole.
void visit_lines(const Matrix matrix, int64_t first, int64_t last,  // NOLINT(performance-unnecessary-value-param)
                 const EntryVisitor& visit) {
  EntryBuffer buffer(matrix, visit);
  const int64_t base = matrix.traits.base, length = matrix.line_length();
  const auto index = [&](Array array, int64_t entry, int64_t size) {
    return array ? checked_index(load_index(array, entry), base, size) : 0;
  };
  if (matrix.has_offsets()) {
    for (int64_t line = first; line < last; ++line) {
      for (auto [k, end] = span_of(matrix, line); k < end; ++k) buffer.add(line, index(matrix.minor, k, length), k);
    }
  } else if (matrix.is_ell()) {
    for (int64_t row = first; row < last; ++row) {
      for (int64_t k = row; k < matrix.entries; k += matrix.rows) {
        const uint64_t column = uint64_t(load_index(matrix.minor, k)) - base;
        if (column < uint64_t(length)) buffer.add(row, int64_t(column), k);  // Any other index is padding.
      }
    }
  } else if (matrix.format == Format::dense) {
    for (int64_t line = first; line < last; ++line) {
      for (int64_t k = 0; k < length; ++k) buffer.add(line, k, line * matrix.leading + k);
    }
  } else if (matrix.format == Format::coo_pairs) {
    for (int64_t k = 0; k < matrix.entries; ++k) {
      buffer.add(index(matrix.major, 2 * k, matrix.rows), index(matrix.major, 2 * k + 1, length), k);
    }
  } else {
    for (int64_t k = 0; k < matrix.entries; ++k) {
      buffer.add(index(matrix.major, k, matrix.rows), index(matrix.minor, k, length), k);
    }
  }
  buffer.flush();
}

std::vector<Entry> all_entries(const Matrix& matrix) {
  std::vector<Entry> all;
  all.reserve(matrix.entries * matrix.block_size());
  visit_entries(matrix, [&](std::span<const Entry> some) { all.insert(all.end(), some.begin(), some.end()); });
  return all;
}

}  // namespace

void fail_index(int64_t index, int64_t base, int64_t size) {
  fail(Status::illegal_address, "the index {} is not between {} and {}", index, base, base + size - 1);
}

void fail_offsets(int64_t line, int64_t begin, int64_t end, int64_t entries) {
  fail(Status::illegal_address, "offsets {} and {} give the entries from {} up to {}, in a matrix that has {}", line,
       line + 1, begin, end, entries);
}

void visit_entries(const Matrix& matrix, const EntryVisitor& visit) { visit_lines(matrix, 0, matrix.lines(), visit); }

void visit_entries_in_parallel(const Matrix& matrix, int64_t cost, const EntryVisitor& visit) {
  if (!has_separate_lines(matrix) || matrix.is_flipped()) return visit_entries(matrix, visit);
  in_parallel(matrix.lines(), matrix.entries * matrix.block_size() * cost,
              [&](int64_t first, int64_t last) { visit_lines(matrix, first, last, visit); });
}

Rows::Rows(const Matrix& matrix) : pattern_(matrix) {
  if (matrix.has_offsets() && matrix.minor && !matrix.is_flipped() && matrix.block_size() == 1) {
    pattern_.rows = matrix.height();
    pattern_.columns = matrix.width();
  } else {
    sort(matrix.height(), matrix.width(), all_entries(matrix));
  }
}

Rows::Rows(int64_t height, int64_t width, const std::vector<Entry>& entries) { sort(height, width, entries); }

Rows::Rows(int64_t width, std::vector<int64_t> offsets, std::vector<int64_t> columns)
    : offsets_(std::move(offsets)), columns_(std::move(columns)) {
  use_own_arrays(width);
}

Rows::~Rows() = default;

Rows Rows::sorted(const Matrix& matrix) { return {matrix.height(), matrix.width(), all_entries(matrix)}; }

void Rows::sort(int64_t height, int64_t width, const std::vector<Entry>& entries) {
  // A counting sort by rows. Filling each row from its end leaves its offset at its start.
  offsets_.assign(height + 1, 0);
  for (const Entry& entry : entries) ++offsets_[entry.row];
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  columns_.resize(entries.size());
  places_.resize(entries.size());
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    const int64_t k = --offsets_[entry->row];
    columns_[k] = entry->column;
    places_[k] = entry->place;
  }
  in_parallel(height, int64_t(entries.size()), [&](int64_t first, int64_t last) {
    std::vector<std::pair<int64_t, int64_t>> pairs;
    for (int64_t row = first; row < last; ++row) {
      const int64_t begin = offsets_[row], end = offsets_[row + 1];
      if (std::is_sorted(columns_.begin() + begin, columns_.begin() + end)) continue;
      pairs.clear();
      for (int64_t k = begin; k < end; ++k) pairs.emplace_back(columns_[k], places_[k]);
      std::sort(pairs.begin(), pairs.end());
      for (int64_t k = begin; k < end; ++k) std::tie(columns_[k], places_[k]) = pairs[k - begin];
    }
  });
  use_own_arrays(width);
}

void Rows::use_own_arrays(int64_t width) {
  pattern_ = {.format = Format::csr,
              .rows = std::ssize(offsets_) - 1,
              .columns = width,
              .entries = std::ssize(columns_),
              .major = {offsets_.data(), HIP_R_64I},
              .minor = {columns_.data(), HIP_R_64I}};
}

}  // namespace heddle::sparse::cpu
