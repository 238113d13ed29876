// One call of a dense solver, in LAPACK's terms and no vendor's.
#pragma once

#include <climits>
#include <cstdint>
#include <type_traits>

#include "libraries/common/elements.h"

namespace heddle::solver {

/// The names are those of LAPACK's real routines. Some cover several of its routines, by which arrays they are given:
///  - getrf, getrs and getri do not pivot unless they have `ipiv`.
///  - gesv, gels and getri leave their result in C if they have it, and otherwise in place.
///  - syevd and sygvd keep only the eigenvalues in `range`. The vectors go to C if they have it, and otherwise to A.
///  - gesvdx keeps only the singular values in `range`, and gesvda the `iu` largest.
///  - gesvdj and gesvda return V itself. The others return its conjugate transpose.
enum class Method : uint8_t {
  // clang-format off
  getrf, getrs, gesv, getri, potrf, potrs, posv, potri, trtri, lauum, sytrf, gels,
  geqrf, gerqf, geqlf, gelqf, gebrd, sytrd, sygst,
  orgqr, orgql, orglq, orgbr, orgtr, ormqr, ormql, ormlq, ormbr, ormtr,
  larfg, larf, larft, larfb, lacgv,
  gesvd, gesvdx, gesvdj, gesvda, syevd, sygvd, stedc,
  // clang-format on
};

/// An array in device memory. It converts to true if the call has such an argument, even a null one.
struct Array {
  template <class T>
  Array& operator=(const T* elements) {
    *this = {const_cast<T*>(elements), true, false, std::is_same_v<T, int64_t>};
    return *this;
  }
  template <class T>
  Array& operator=(T* const* list) {
    *this = {const_cast<T**>(list), true, true};
    return *this;
  }

  explicit operator bool() const { return is_given; }

  void* address = nullptr;
  bool is_given = false;
  bool is_listed = false;  // `address` holds a pointer for each item of the batch.
  bool is_wide = false;    // It holds 64-bit integers.
};

struct Problem {
  Method method{};
  hipDataType type{};
  int64_t m = 0, n = 0, k = 0, nrhs = 0, batch_count = 1;

  // LAPACK's letters.
  char uplo = 'L', trans = 'N', side = 'L', diag = 'N', storev = 'C', direct = 'F';
  char jobz = 'N', jobu = 'N', jobv = 'N', range = 'A';
  int itype = 1;

  double vl = 0, vu = 0;   // The bounds of range 'V'.
  int64_t il = 1, iu = 0;  // The bounds of range 'I', counted from 1.

  // A query of a workspace's size may have no leading dimensions, so the default suits any matrix.
  Array A, B, C, U, V;
  int64_t lda = INT_MAX, ldb = INT_MAX, ldc = INT_MAX, ldu = INT_MAX, ldv = INT_MAX;
  Array W, E;  // Real numbers: eigenvalues, singular values or a diagonal, and the diagonal beside that.
  Array tau, taup, alpha, x;
  int64_t incx = 1;
  Array ipiv, ifail;
  int64_t strideA = 0, strideB = 0, strideC = 0, strideU = 0, strideV = 0, strideW = 0, strideE = 0, strideTau = 0;
  int64_t strideP = 0, strideF = 0;  // strideP is that of ipiv or taup.

  // These have one element for each item of the batch.
  Array info;
  Array nev;                 // The number of values in the range.
  Array residual, n_sweeps;  // What a Jacobi method would report. They become 0, since other methods are used.

  bool has_one_info = false;    // `info` has one element, which gets the first status in the batch that is not 0.
  bool is_nev_on_host = false;  // The call then waits.
};

/// The most values that the problem's range can hold, out of `count`.
inline int64_t most_in_range(const Problem& p, int64_t count) { return p.range == 'I' ? p.iu - p.il + 1 : count; }

/// The order of the matrix Q that multiplies C.
inline int64_t order_of_q(const Problem& p) { return p.side == 'L' ? p.m : p.n; }

}  // namespace heddle::solver
