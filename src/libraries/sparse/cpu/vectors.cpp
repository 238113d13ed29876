// Routines on a sparse and a dense vector, and on permutations.
#include "libraries/sparse/cpu/routines.h"

namespace heddle::sparse::cpu {
namespace {

int64_t position(const Matrix& x, int64_t entry) {
  return checked_index(load_index(x.minor, entry), x.traits.base, x.columns);
}

}  // namespace

Number dot(const Matrix& x, const Matrix& y, bool conjugates_x) {
  Number sum = 0;  // In double, since a GPU sums in a tree, which is far more accurate than one long sum in float.
  for (int64_t k = 0; k < x.entries; ++k) {
    const Number value = load(x.values, k);
    sum += (conjugates_x ? std::conj(value) : value) * load(y.values, position(x, k));
  }
  return sum;
}

// Programs permute an array in place with gather and scatter, so both read everything before they write.

void gather(const Matrix& y, const Matrix& x, bool zeroes_y) {
  if (x.entries == 0) return;
  Temporary gathered(x.entries, x.values.type);
  in_parallel(x.entries, x.entries, [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; ++k) copy_element(y.values, position(x, k), gathered.array(), k);
  });
  for (int64_t k = 0; zeroes_y && k < x.entries; ++k) store(y.values, position(x, k), 0);
  std::memcpy(x.values.data, gathered.array().data, x.entries * x.values.bytes);
}

void scatter(const Matrix& x, const Matrix& y) {
  if (x.entries == 0) return;
  Temporary values(x.entries, x.values.type);
  std::memcpy(values.array().data, x.values.data, x.entries * x.values.bytes);
  for (int64_t k = 0; k < x.entries; ++k) copy_element(values.array(), k, y.values, position(x, k));
}

void rotate(Number c, Number s, const Matrix& x, const Matrix& y) {
  for (int64_t k = 0; k < x.entries; ++k) {
    const int64_t j = position(x, k);
    const Number from_x = load(x.values, k), from_y = load(y.values, j);
    store(x.values, k, c * from_x + s * from_y);
    store(y.values, j, c * from_y - s * from_x);
  }
}

void fill_identity(const Matrix& permutation) {
  for (int64_t k = 0; k < permutation.rows; ++k) store_index(permutation.values, k, k);
}

void invert_permutation(const Matrix& permutation, const Matrix& inverse, int base) {
  for (int64_t k = 0; k < permutation.rows; ++k) {
    store_index(inverse.values, checked_index(load_index(permutation.values, k), base, inverse.rows), k + base);
  }
}

}  // namespace heddle::sparse::cpu
