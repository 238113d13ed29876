#include "libraries/blas/lu.h"

#include <algorithm>

#include "libraries/common/openblas.h"

namespace heddle::blas {
namespace {

using namespace libraries;

constinit const openblas::Symbol kTrsm{"?trsm_"}, kGemm{"?gemm_"};

/// Factorises the left columns, updates the right ones, and factorises what is left of those. So most of the work is
/// in products of matrices.
template <class T>
int factorise(int m, int n, T* a, int step) {
  const T one = 1, minus_one = -1;
  void* trsm = kTrsm.in(type_of<T>());
  const int left = std::min(m, n) / 2;
  if (left == 0) {
    if (*a == T()) return 1;
    openblas::call(trsm, 'R', 'U', 'N', 'N', m - 1, 1, &one, a, step, a + 1, step);
    return 0;
  }
  const int first_zero = factorise(m, left, a, step);
  T* top_right = a + int64_t{left} * step;
  openblas::call(trsm, 'L', 'L', 'N', 'U', left, n - left, &one, a, step, top_right, step);
  openblas::call(kGemm.in(type_of<T>()), 'N', 'N', m - left, n - left, left, &minus_one, a + left, step, top_right,
                 step, &one, top_right + left, step);
  const int later_zero = factorise(m - left, n - left, top_right + left, step);
  return first_zero != 0 || later_zero == 0 ? first_zero : left + later_zero;
}

}  // namespace

int factorise_without_pivots(hipDataType precision, int m, int n, void* matrix, int leading_dimension) {
  if (m == 0 || n == 0) return 0;
  return with_precision(precision,
                        [&]<class T>(T) { return factorise(m, n, static_cast<T*>(matrix), leading_dimension); });
}

}  // namespace heddle::blas
