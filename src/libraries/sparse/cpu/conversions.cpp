// Every conversion and sort reads its source into sorted Rows, and writes those in the target's format.
#include <cmath>

#include "libraries/sparse/cpu/routines.h"
#include "support/error.h"

namespace heddle::sparse::cpu {
namespace {

/// The magnitude at or below which `percentage` of the source's elements lie.
double percentile(const Matrix& source, double percentage) {
  std::vector<double> magnitudes;
  visit_entries(source, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      const double size = magnitude(source.values, entry.place);
      magnitudes.push_back(std::isnan(size) ? INFINITY : size);  // A NaN has no place in an order.
    }
  });
  const int64_t count = std::ssize(magnitudes);
  if (count == 0) return 0;
  const auto nth = magnitudes.begin() + std::clamp<int64_t>(std::ceil(double(count) * percentage / 100), 1, count) - 1;
  std::nth_element(magnitudes.begin(), nth, magnitudes.end());
  return *nth;
}

/// The entries to keep, with the target's lines as their rows.
std::vector<Entry> select(const Matrix& source, const Selection& selection, const Matrix& target) {
  using enum Selection::Rule;
  const bool has_threshold = selection.rule == above_threshold || selection.rule == above_percentile;
  const double threshold = selection.rule == above_percentile ? percentile(source, selection.limit) : selection.limit;
  const auto is_kept = [&](const Entry& entry) {
    if (has_threshold) return magnitude(source.values, entry.place) > threshold;
    if (selection.rule == all) return source.format != Format::dense || magnitude(source.values, entry.place) != 0;
    if (entry.row == entry.column) return !target.traits.has_unit_diagonal;
    return (entry.column > entry.row) == target.traits.is_upper;
  };
  const bool swaps = target.stores_columns();
  std::vector<Entry> kept;
  visit_entries(source, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      if (is_kept(entry)) kept.push_back(swaps ? Entry{entry.column, entry.row, entry.place} : entry);
    }
  });
  return kept;
}

/// Writes a target line by line.
class Writer {
 public:
  Writer(const Rows& pattern, Array values, const Matrix& target)
      : pattern_(pattern),
        from_(values),
        target_(target),
        has_values_(values && target.values),
        values_(has_values_ ? target.entries * target.block_size() : 0, target.values.type) {}

  int64_t write() {
    if (target_.is_ell() && target_.minor) {
      std::fill_n(target_.minor.as<char>(), target_.entries * target_.minor.bytes, -1);
    }
    int64_t widest = 0;
    for (int64_t line = 0; line < target_.lines(); ++line) {
      write_offset(line);
      line_start_ = count_;
      target_.block_size() == 1 ? write_elements(line) : write_blocks(line);
      widest = std::max(widest, count_ - line_start_);
    }
    write_offset(target_.lines());
    // The values waited in a copy, since the target's array may be the source's.
    const int64_t written = (target_.is_ell() ? target_.entries : count_) * target_.block_size();
    if (has_values_ && written != 0) {
      std::memcpy(target_.values.data, values_.array().data, written * target_.values.bytes);
    }
    return target_.is_ell() ? widest : count_;
  }

 private:
  void write_offset(int64_t line) {
    if (target_.has_offsets() && target_.major) store_index(target_.major, line, count_ + target_.traits.base);
  }

  /// Appends an entry or a block, and returns its place.
  int64_t add(int64_t line, int64_t position) {
    const int64_t place = target_.is_ell() ? (count_ - line_start_) * target_.rows + line : count_;
    const int64_t base = target_.traits.base;
    const bool has_coordinates = target_.major && !target_.has_offsets();
    ++count_;
    if (place >= target_.entries && (has_coordinates || target_.minor || has_values_)) {
      fail(Status::illegal_address, "the result has more than the {} entries that there is room for", target_.entries);
    }
    if (target_.minor) store_index(target_.minor, place, position + base);
    if (!has_coordinates) return place;
    const bool has_pairs = target_.format == Format::coo_pairs;
    store_index(target_.major, has_pairs ? 2 * place : place, line + base);
    if (has_pairs) store_index(target_.major, 2 * place + 1, position + base);
    return place;
  }

  void write_elements(int64_t line) {
    if (line >= pattern_.height()) return;
    for (auto [k, end] = pattern_.span(line); k < end; ++k) {
      const int64_t place = add(line, pattern_.column(k));
      if (has_values_) copy_element(from_, pattern_.place(k), values_.array(), place);
    }
  }

  /// Merges the rows that make up a line of blocks: each round takes the leftmost block that any of them still reaches.
  void write_blocks(int64_t line) {
    const bool is_swapped = target_.stores_columns();
    const int64_t height = is_swapped ? target_.block_columns : target_.block_rows;
    const int64_t width = target_.block_size() / height;
    rest_.clear();
    for (int64_t row = line * height; row < std::min((line + 1) * height, pattern_.height()); ++row) {
      rest_.push_back(pattern_.span(row));
    }
    while (true) {
      int64_t block = INT64_MAX;
      for (const Span& span : rest_) {
        if (span.begin < span.end) block = std::min(block, pattern_.column(span.begin) / width);
      }
      if (block == INT64_MAX) return;
      const int64_t start = add(line, block) * target_.block_size();
      for (int64_t i = 0; i < std::ssize(rest_); ++i) {
        for (auto& [k, end] = rest_[i]; k < end && pattern_.column(k) / width == block; ++k) {
          const int64_t j = pattern_.column(k) % width;
          const int64_t element = target_.is_by_columns != is_swapped ? i + j * height : i * width + j;
          if (has_values_) copy_element(from_, pattern_.place(k), values_.array(), start + element);
        }
      }
    }
  }

  const Rows& pattern_;
  const Array from_;
  const Matrix& target_;
  const bool has_values_;
  Temporary values_;
  std::vector<Span> rest_;
  int64_t count_ = 0;
  int64_t line_start_ = 0;
};

}  // namespace

int64_t write_matrix(const Rows& pattern, Array values, const Matrix& target) {
  return Writer(pattern, values, target).write();
}

int64_t convert(const Matrix& source, const Selection& selection, const Matrix& target, Array counts) {
  const Matrix shape = target.stores_columns() ? source.transposed() : source;
  const Rows pattern(shape.height(), shape.width(), select(source, selection, target));
  for (int64_t line = 0; counts && line < pattern.height(); ++line) {
    store_index(counts, line, pattern.span(line).end - pattern.span(line).begin);
  }
  return write_matrix(pattern, source.values, target);
}

void make_dense(const Matrix& source, const Matrix& target) {
  if (target.rows == 0 || target.columns == 0) return;
  const int64_t bytes = target.line_length() * target.values.bytes;
  in_parallel(target.lines(), target.rows * target.columns, [&](int64_t first, int64_t last) {
    for (int64_t line = first; line < last; ++line)
      std::memset(target.values.from(line * target.leading).data, 0, bytes);
  });
  const Grid<char> steps(target);
  visit_entries_in_parallel(source, 1, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      const int64_t place = entry.row * steps.row_step + entry.column * steps.column_step;
      copy_element(source.values, entry.place, target.values, place);
    }
  });
}

void pad_diagonal(const Matrix& a, int64_t first, Number value) {
  visit_entries(a, [&](std::span<const Entry> entries) {
    for (const Entry& entry : entries) {
      if (entry.row == entry.column && entry.row >= first) store(a.values, entry.place, value);
    }
  });
}

}  // namespace heddle::sparse::cpu
