// Products of a sparse and a dense matrix, and dense products that are wanted at a few places only.
#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

/// The common case, a CSR matrix times a contiguous vector, with no step between the arrays and the arithmetic.
template <class T, class Index>
void multiply_rows(T alpha, const Matrix& matrix, const T* x, T beta, T* y) {
  in_parallel(matrix.lines(), matrix.entries + matrix.lines(), [=, &matrix](int64_t first, int64_t last) {
    const Matrix a = matrix;  // The compiler can keep a local's fields in registers.
    const auto* columns = a.minor.as<const Index>();
    const auto* values = a.values.as<const T>();
    const int64_t base = a.traits.base, width = a.line_length();
    const auto term = [&](int64_t k) { return values[k] * x[checked_index(columns[k], base, width)]; };
    for (int64_t row = first; row < last; ++row) {
      auto [k, end] = span_of(a, row);
      T even{}, odd{};  // Two sums, so that an addition need not wait for the one before it.
      for (; k + 1 < end; k += 2) {
        even += term(k);
        odd += term(k + 1);
      }
      if (k < end) even += term(k);
      y[row] = beta == T{} ? alpha * (even + odd) : alpha * (even + odd) + beta * y[row];
    }
  });
}

template <class T>
void scale(T beta, const Matrix& c) {
  if (beta == T{1}) return;
  const int64_t length = c.line_length();
  in_parallel(c.lines(), c.lines() * length, [&](int64_t first, int64_t last) {
    for (int64_t line = first; line < last; ++line) {
      T* elements = c.values.as<T>() + line * c.leading;
      for (int64_t k = 0; k < length; ++k) elements[k] = beta == T{} ? T{} : beta * elements[k];
    }
  });
}

/// c += alpha a b. With `mirrors`, only for the entries off the diagonal.
template <class T>
void accumulate(T alpha, const Matrix& a, const Matrix& b, const Matrix& c, bool mirrors) {
  const Grid<const T> from(b);
  const Grid<T> to(c);
  const T* values = a.values.as<T>();
  const int64_t width = c.width();
  const bool is_contiguous = from.column_step == 1 && to.column_step == 1;
  const int64_t tile = is_contiguous ? width : 4;  // Far-apart columns are taken a few at a time, to stay in the cache.
  visit_entries_in_parallel(a, width, [&](std::span<const Entry> entries) {
    for (int64_t left = 0; left < width; left += tile) {
      const int64_t count = std::min(tile, width - left);
      for (const Entry& entry : entries) {
        if (mirrors && entry.row == entry.column) continue;
        const T factor = alpha * values[entry.place];
        const T* source = &from(entry.column, left);
        T* target = &to(entry.row, left);
        if (is_contiguous) {
          for (int64_t j = 0; j < count; ++j) target[j] += factor * source[j];
        } else {
          for (int64_t j = 0; j < count; ++j) target[j * to.column_step] += factor * source[j * from.column_step];
        }
      }
    }
  });
}

bool stores_half(const Matrix& a) { return a.traits.kind == Kind::symmetric || a.traits.kind == Kind::hermitian; }

bool is_contiguous_vector(const Matrix& x) { return x.width() == 1 && (x.is_flipped() || x.leading == 1); }

template <class T>
void multiply_typed(T alpha, const Matrix& a, const Matrix& b, T beta, const Matrix& c) {
  if (alpha != T{} && a.has_offsets() && !a.is_flipped() && a.block_size() == 1 && !stores_half(a) &&
      is_contiguous_vector(b) && is_contiguous_vector(c)) {
    const auto kernel = a.minor.type == HIP_R_32I ? multiply_rows<T, int32_t> : multiply_rows<T, int64_t>;
    return kernel(alpha, a, b.values.as<T>(), beta, c.values.as<T>());
  }
  scale(beta, c);
  if (alpha == T{}) return;
  accumulate(alpha, a, b, c, false);
  if (!stores_half(a)) return;
  const Operation mirror = a.traits.kind == Kind::hermitian ? Operation::adjoint : Operation::transpose;
  accumulate(alpha, *Working(a.after(mirror), a.values.type), b, c, true);
}

}  // namespace

void multiply(hipDataType compute, Number alpha, const Matrix& a, const Matrix& b, Number beta, const Matrix& c) {
  if (c.rows == 0 || c.columns == 0) return;
  const hipDataType type = working_type(compute);
  for (int64_t item = 0; item < c.batches; ++item) {
    const Working left(a.item(item), type), right(b.item(item), type);
    Working result(c.item(item), type);
    with_precision(type,
                   [&]<class T>(T) { multiply_typed(narrow<T>(alpha), *left, *right, narrow<T>(beta), *result); });
    result.write_back();
  }
}

void multiply_masked(Number alpha, const Matrix& a, const Matrix& ends, const Matrix& mask, const Matrix& x,
                     Number beta, const Matrix& y) {
  for (int64_t k = 0; k < mask.rows; ++k) {
    const int64_t row = checked_index(load_index(mask.values, k), a.traits.base, a.rows);
    const int64_t offsets[] = {load_index(a.major, row), load_index(ends.values, row)};
    Matrix one = a;
    one.rows = 1;
    one.major = {offsets, HIP_R_64I};
    multiply(a.values.type, alpha, one, x, beta, dense_vector(a.block_rows, y.values.from(row * a.block_rows)));
  }
}

void multiply_sampled(hipDataType compute, Number alpha, const Matrix& a, const Matrix& b, Number beta,
                      const Matrix& c) {
  const hipDataType type = working_type(compute);
  const int64_t depth = a.width();
  for (int64_t item = 0; item < c.batches; ++item) {
    const Working left(a.item(item), type), right(b.item(item), type);
    Working result(c.item(item), type);
    with_precision(type, [&]<class T>(T zero) {
      const Grid<const T> x(*left), y(*right);
      const T scale_new = narrow<T>(alpha), scale_old = narrow<T>(beta);
      visit_entries_in_parallel(*result, depth, [&](std::span<const Entry> entries) {
        for (const Entry& entry : entries) {
          T sum = zero;
          for (int64_t k = 0; k < depth; ++k) sum += x(entry.row, k) * y(k, entry.column);
          T& value = result->values.as<T>()[entry.place];
          value = scale_old == zero ? scale_new * sum : scale_new * sum + scale_old * value;
        }
      });
    });
    result.write_back();
  }
}

}  // namespace heddle::sparse::cpu
