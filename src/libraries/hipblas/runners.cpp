#include "libraries/hipblas/runners.h"

#include <algorithm>
#include <complex>
#include <cstring>
#include <numeric>

#include "libraries/hipblas/words.h"

namespace heddle::blas::runners {
namespace {

/// Calls `body` with a zero of the working type, from which a generic lambda deduces the type.
void with_type(const Item& item, const auto& body) {
  switch (item.call.working_type()) {
    case HIP_R_32F:
      return body(0.0F);
    case HIP_R_64F:
      return body(0.0);
    case HIP_C_32F:
      return body(std::complex<float>());
    default:
      return body(std::complex<double>());
  }
}

/// A view of the matrix whose address is argument `index`, and whose leading dimension is the next argument.
template <class T>
struct Matrix {
  Matrix(const Item& item, size_t index)
      : data(static_cast<T*>(item.arguments[index])), step(item.integer(index + 1)) {}

  T& operator()(int64_t row, int64_t column) const { return data[row + column * step]; }

  T after(int operation, int64_t row, int64_t column) const {
    if (operation == 'N') return (*this)(row, column);
    if constexpr (!std::is_floating_point_v<T>) {
      if (operation == 'C') return std::conj((*this)(column, row));
    }
    return (*this)(column, row);
  }

  T* data;
  int64_t step;
};

/// Calls the routine's Fortran function with these arguments instead of the item's own.
void call_with(const Item& item, std::initializer_list<void*> arguments) {
  Item::Arguments words;
  words.fill(item.arguments.back());
  std::ranges::copy(arguments, words.begin());
  call_with_words<void>(item.find(item.call.fortran_name()), words);
}

void store_real(const Item& item, void* function, void* result) {
  if (is_double(item.call.working_type())) {
    *static_cast<double*>(result) = function != nullptr ? call_with_words<double>(function, item.arguments) : 0;
  } else {
    *static_cast<float*>(result) = function != nullptr ? call_with_words<float>(function, item.arguments) : 0;
  }
}

/// The routine's Fortran function. Null if the vector is empty or its increment is not positive: the result is then 0.
void* reduction(const Item& item) {
  return item.integer(0) > 0 && item.integer(2) > 0 ? item.find(item.call.fortran_name()) : nullptr;
}

void copy_matrix(const Item& item, int rows, int columns, size_t from, size_t to) {
  const size_t bytes = size_of(item.call.working_type());
  if (item.arguments[from] == item.arguments[to]) return;
  for (size_t column = 0; column < size_t(columns); ++column) {
    std::memcpy(static_cast<char*>(item.arguments[to]) + column * item.integer(to + 1) * bytes,
                static_cast<char*>(item.arguments[from]) + column * item.integer(from + 1) * bytes, rows * bytes);
  }
}

/// LAPACK's scratch space, with room for its blocked algorithms.
struct Workspace {
  explicit Workspace(int64_t columns) : size(int(std::clamp<int64_t>(64 * columns, 1, INT32_MAX))), numbers(size) {}

  int size;
  std::vector<std::complex<double>> numbers;
};

/// The pivot indices in argument `index`, or the identity permutation if that argument is null.
std::vector<int> pivots(const Item& item, size_t index, int count) {
  std::vector<int> rows(count);
  std::iota(rows.begin(), rows.end(), 1);
  if (const auto* given = static_cast<const int*>(item.arguments[index])) {
    // After a failed factorisation the pivots may be garbage, so keep them in range.
    std::transform(given, given + count, rows.begin(), [&](int row) { return std::clamp(row, 1, count); });
  }
  return rows;
}

}  // namespace

void dot(const Item& item) {
  const auto& at = item.arguments;
  if (item.call.working_type() == HIP_R_32F) {
    // Accumulate in double. A GPU sums in a tree, which is far more accurate than one long sum in float.
    *static_cast<float*>(at[5]) = static_cast<float>(call_with_words<double>(item.find("dsdot_"), at));
    return;
  }
  if (!is_complex(item.call.working_type())) return store_real(item, item.find("?dot_"), at[5]);
  using Function = void (*)(int, void*, int, void*, int, void*);
  reinterpret_cast<Function>(item.find(item.call.fortran_name()))(item.integer(0), at[1], item.integer(2), at[3],
                                                                  item.integer(4), at[5]);
}

void measure(const Item& item) { store_real(item, reduction(item), item.arguments[3]); }

void find_index(const Item& item) {
  void* function = reduction(item);
  const int index = function != nullptr ? call_with_words<int>(function, item.arguments) : 0;
  if (item.call.is_wide()) {
    *static_cast<int64_t*>(item.arguments[3]) = index;
  } else {
    *static_cast<int*>(item.arguments[3]) = index;
  }
}

void dgmm(const Item& item) {
  with_type(item, [&]<class T>(T) {
    const bool is_left = item.integer(0) == 'L';
    const int rows = item.integer(1), columns = item.integer(2);
    const Matrix<T> a(item, 3), x(item, 5), c(item, 7);
    const int64_t first = x.step < 0 ? 1 - (is_left ? rows : columns) : 0;
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) c(row, column) = a(row, column) * x(0, first + (is_left ? row : column));
    }
  });
}

void geam(const Item& item) {
  with_type(item, [&]<class T>(T zero) {
    constexpr int64_t kTile = 32;  // So that a transposed operand stays in the cache.
    const int first = item.integer(0), second = item.integer(1);
    const int64_t rows = item.integer(2), columns = item.integer(3);
    const T alpha = *static_cast<T*>(item.arguments[4]), beta = *static_cast<T*>(item.arguments[7]);
    const Matrix<T> a(item, 5), b(item, 8), c(item, 10);
    for (int64_t left = 0; left < columns; left += kTile) {
      for (int64_t top = 0; top < rows; top += kTile) {
        for (int64_t column = left; column < std::min(left + kTile, columns); ++column) {
          for (int64_t row = top; row < std::min(top + kTile, rows); ++row) {
            c(row, column) = (alpha == zero ? zero : alpha * a.after(first, row, column)) +
                             (beta == zero ? zero : beta * b.after(second, row, column));
          }
        }
      }
    }
  });
}

// Fortran's trmm works in place, so copy B to C and multiply there.
void trmm(const Item& item) {
  const auto& at = item.arguments;
  copy_matrix(item, item.integer(4), item.integer(5), 9, 11);
  call_with(item, {at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], at[8], at[11], at[12]});
}

void gels(const Item& item) {
  const auto& at = item.arguments;
  Workspace work(int64_t{std::min(item.integer(1), item.integer(2))} + item.integer(3));
  int unwanted = 0;
  call_with(item, {at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7], work.numbers.data(), &work.size,
                   at[8] != nullptr ? at[8] : &unwanted});
}

void geqrf(const Item& item) {
  const auto& at = item.arguments;
  Workspace work(item.integer(1));
  int status = 0;
  call_with(item, {at[0], at[1], at[2], at[3], at[4], work.numbers.data(), &work.size, &status});
}

void getrf(const Item& item) {
  const auto& at = item.arguments;
  if (at[3] != nullptr) return call_with(item, {at[0], at[0], at[1], at[2], at[3], at[4]});
  // LAPACK has no LU factorisation without pivoting.
  with_type(item, [&]<class T>(T zero) {
    const int size = item.integer(0);
    const Matrix<T> a(item, 1);
    int& first_zero = *static_cast<int*>(at[4]) = 0;
    for (int step = 0; step < size; ++step) {
      if (a(step, step) == zero && first_zero == 0) first_zero = step + 1;
      for (int row = step + 1; row < size && a(step, step) != zero; ++row) a(row, step) /= a(step, step);
      for (int column = step + 1; column < size; ++column) {
        for (int row = step + 1; row < size; ++row) a(row, column) -= a(row, step) * a(step, column);
      }
    }
  });
}

void getri(const Item& item) {
  const auto& at = item.arguments;
  const int size = item.integer(0);
  copy_matrix(item, size, size, 1, 4);
  Workspace work(size);
  call_with(item, {at[0], at[4], at[5], pivots(item, 3, size).data(), work.numbers.data(), &work.size, at[6]});
}

void getrs(const Item& item) {
  const auto& at = item.arguments;
  int status = 0;
  call_with(item, {at[0], at[1], at[2], at[3], at[4], pivots(item, 5, item.integer(1)).data(), at[6], at[7], &status});
}

}  // namespace heddle::blas::runners
