// The tables of rocSOLVER's routines, as X(name, routine, T, parameters after the handle). heddle/parameter_list.h
// explains the pairs.
//
// P is a prefix such as rocsolver_z. T is the type of the elements, R that of their real parts, and N that of integers.
// OR is `or` or `un`, and SY is `sy` or `he`, for real or complex elements. F is a form: a single problem, a batch with
// arrays of pointers, or a strided batch. S is that form's suffix.
//
// W holds eigenvalues, singular values or a diagonal. C is the matrix that Q multiplies, or a result that does not
// replace A.
#pragma once

// clang-format off

// In each form: a matrix, an array that is always strided, and the end of the parameters.
#define HEDDLE_ROC_SINGLE_MATRIX(T, N, name, ld) (T*, name)(N, ld)
#define HEDDLE_ROC_SINGLE_STRIDE(stride)
#define HEDDLE_ROC_SINGLE_END(N)
#define HEDDLE_ROC_LISTED_MATRIX(T, N, name, ld) (T* const*, name)(N, ld)
#define HEDDLE_ROC_LISTED_STRIDE(stride) (rocblas_stride, stride)
#define HEDDLE_ROC_LISTED_END(N) (N, batch_count)
#define HEDDLE_ROC_STRIDED_MATRIX(T, N, name, ld) (T*, name)(N, ld)(rocblas_stride, stride##name)
#define HEDDLE_ROC_STRIDED_STRIDE(stride) (rocblas_stride, stride)
#define HEDDLE_ROC_STRIDED_END(N) (N, batch_count)

#define HEDDLE_ROC_A(F, T, N) F##_MATRIX(T, N, A, lda)
#define HEDDLE_ROC_B(F, T, N) F##_MATRIX(T, N, B, ldb)
#define HEDDLE_ROC_C(F, T, N) F##_MATRIX(T, N, C, ldc)
#define HEDDLE_ROC_W(F, R) (R*, W) F##_STRIDE(strideW)
#define HEDDLE_ROC_E(F, R) (R*, E) F##_STRIDE(strideE)
#define HEDDLE_ROC_TAU(F, T) (T*, tau) F##_STRIDE(strideTau)
#define HEDDLE_ROC_IPIV(F, N) (N*, ipiv) F##_STRIDE(strideP)
#define HEDDLE_ROC_IFAIL(F, N) (N*, ifail) F##_STRIDE(strideF)
#define HEDDLE_ROC_INFO(F, N) (N*, info) F##_END(N)
#define HEDDLE_ROC_GENERAL(F, T, N) (N, m)(N, n) HEDDLE_ROC_A(F, T, N)
#define HEDDLE_ROC_TRIANGLE(F, T, N) (rocblas_fill, uplo)(N, n) HEDDLE_ROC_A(F, T, N)
#define HEDDLE_ROC_POTRS(F, T, N) (rocblas_fill, uplo)(N, n)(N, nrhs) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_B(F, T, N)
#define HEDDLE_ROC_GETRS(F, T, N, K) (N, n)(N, nrhs) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_IPIV(F, K N) HEDDLE_ROC_B(F, T, N)
#define HEDDLE_ROC_SVECT (rocblas_svect, jobu)(rocblas_svect, jobv)
#define HEDDLE_ROC_UV(F, T, N) (T*, U)(N, ldu) F##_STRIDE(strideU) (T*, V)(N, ldv) F##_STRIDE(strideV)
#define HEDDLE_ROC_JACOBI(R, N) (R, abstol)(R*, residual)(N, max_sweeps)(N*, n_sweeps)
#define HEDDLE_ROC_BOUNDS(R, N) (R, vl)(R, vu)(N, il)(N, iu)
#define HEDDLE_ROC_FOUND(F, T, R, N) (N*, nev) HEDDLE_ROC_W(F, R) HEDDLE_ROC_C(F, T, N)
#define HEDDLE_ROC_SYEV(F, T, N, range) (rocblas_evect, jobz) range HEDDLE_ROC_TRIANGLE(F, T, N)
#define HEDDLE_ROC_SYGV(F, T, N, range) (rocblas_eform, itype) HEDDLE_ROC_SYEV(F, T, N, range) HEDDLE_ROC_B(F, T, N)

// Many routines have an unblocked and a blocked name, which give the same result.
#define HEDDLE_ROC_TWO(X, first, second, routine, T, pairs) X(first, routine, T, pairs) X(second, routine, T, pairs)

// The routines that also have a form with 64-bit integers.
#define HEDDLE_ROC_WIDE(X, F, S, P, T, N)                                                                              \
  HEDDLE_ROC_TWO(X, P##getf2##S, P##getrf##S, getrf, T,                                                                \
                 HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_IPIV(F, N) HEDDLE_ROC_INFO(F, N))                              \
  HEDDLE_ROC_TWO(X, P##getf2_npvt##S, P##getrf_npvt##S, getrf, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_INFO(F, N))   \
  HEDDLE_ROC_TWO(X, P##geqr2##S, P##geqrf##S, geqrf, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_TAU(F, T) F##_END(N))   \
  HEDDLE_ROC_TWO(X, P##potf2##S, P##potrf##S, potrf, T, HEDDLE_ROC_TRIANGLE(F, T, N) HEDDLE_ROC_INFO(F, N))            \
  X(P##getrs##S, getrs, T, (rocblas_operation, trans) HEDDLE_ROC_GETRS(F, T, N, const) F##_END(N))                     \
  X(P##potrs##S, potrs, T, HEDDLE_ROC_POTRS(F, T, N) F##_END(N))

#define HEDDLE_ROC_NARROW(X, F, S, P, T, R, N, SY)                                                                     \
  HEDDLE_ROC_WIDE(X, F, S, P, T, N)                                                                                    \
  HEDDLE_ROC_TWO(X, P##gerq2##S, P##gerqf##S, gerqf, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_TAU(F, T) F##_END(N))   \
  HEDDLE_ROC_TWO(X, P##geql2##S, P##geqlf##S, geqlf, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_TAU(F, T) F##_END(N))   \
  HEDDLE_ROC_TWO(X, P##gelq2##S, P##gelqf##S, gelqf, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_TAU(F, T) F##_END(N))   \
  HEDDLE_ROC_TWO(X, P##gebd2##S, P##gebrd##S, gebrd, T, HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_W(F, R)                 \
                 HEDDLE_ROC_E(F, R) HEDDLE_ROC_TAU(F, T) (T*, taup) F##_STRIDE(strideP) F##_END(N))                    \
  HEDDLE_ROC_TWO(X, P##SY##td2##S, P##SY##trd##S, sytrd, T,                                                            \
                 HEDDLE_ROC_TRIANGLE(F, T, N) HEDDLE_ROC_W(F, R) HEDDLE_ROC_E(F, R) HEDDLE_ROC_TAU(F, T) F##_END(N))   \
  HEDDLE_ROC_TWO(X, P##SY##gs2##S, P##SY##gst##S, sygst, T,                                                            \
                 (rocblas_eform, itype) HEDDLE_ROC_TRIANGLE(F, T, N) HEDDLE_ROC_B(F, T, N) F##_END(N))                 \
  HEDDLE_ROC_TWO(X, P##sytf2##S, P##sytrf##S, sytrf, T,                                                                \
                 HEDDLE_ROC_TRIANGLE(F, T, N) HEDDLE_ROC_IPIV(F, N) HEDDLE_ROC_INFO(F, N))                             \
  X(P##gesv##S, gesv, T, HEDDLE_ROC_GETRS(F, T, N, ) HEDDLE_ROC_INFO(F, N))                                            \
  X(P##posv##S, posv, T, HEDDLE_ROC_POTRS(F, T, N) HEDDLE_ROC_INFO(F, N))                                              \
  X(P##gels##S, gels, T, (rocblas_operation, trans)(N, m)(N, n)(N, nrhs) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_B(F, T, N)   \
    HEDDLE_ROC_INFO(F, N))                                                                                             \
  X(P##getri##S, getri, T, (N, n) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_IPIV(F, N) HEDDLE_ROC_INFO(F, N))                   \
  X(P##getri_npvt##S, getri, T, (N, n) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_INFO(F, N))                                    \
  X(P##getri_outofplace##S, getri, T,                                                                                  \
    (N, n) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_IPIV(F, N) HEDDLE_ROC_C(F, T, N) HEDDLE_ROC_INFO(F, N))                    \
  X(P##getri_npvt_outofplace##S, getri, T, (N, n) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_C(F, T, N) HEDDLE_ROC_INFO(F, N))   \
  X(P##potri##S, potri, T, HEDDLE_ROC_TRIANGLE(F, T, N) HEDDLE_ROC_INFO(F, N))                                         \
  X(P##trtri##S, trtri, T,                                                                                             \
    (rocblas_fill, uplo)(rocblas_diagonal, diag)(N, n) HEDDLE_ROC_A(F, T, N) HEDDLE_ROC_INFO(F, N))                    \
  X(P##gesvd##S, gesvd, T, HEDDLE_ROC_SVECT HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_W(F, R) HEDDLE_ROC_UV(F, T, N)      \
    HEDDLE_ROC_E(F, R) (rocblas_workmode, fast_alg) HEDDLE_ROC_INFO(F, N))                                             \
  X(P##gesvdj##S, gesvd, T, HEDDLE_ROC_SVECT HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_JACOBI(R, N) HEDDLE_ROC_W(F, R)    \
    HEDDLE_ROC_UV(F, T, N) HEDDLE_ROC_INFO(F, N))                                                                      \
  X(P##gesdd##S, gesvd, T,                                                                                             \
    HEDDLE_ROC_SVECT HEDDLE_ROC_GENERAL(F, T, N) HEDDLE_ROC_W(F, R) HEDDLE_ROC_UV(F, T, N) HEDDLE_ROC_INFO(F, N))      \
  X(P##gesvdx##S, gesvdx, T, HEDDLE_ROC_SVECT (rocblas_srange, srange) HEDDLE_ROC_GENERAL(F, T, N)                     \
    HEDDLE_ROC_BOUNDS(R, N) (N*, nev) HEDDLE_ROC_W(F, R) HEDDLE_ROC_UV(F, T, N) HEDDLE_ROC_IFAIL(F, N)                 \
    HEDDLE_ROC_INFO(F, N))                                                                                             \
  HEDDLE_ROC_TWO(X, P##SY##ev##S, P##SY##evd##S, syevd, T,                                                             \
                 HEDDLE_ROC_SYEV(F, T, N, ) HEDDLE_ROC_W(F, R) HEDDLE_ROC_E(F, R) HEDDLE_ROC_INFO(F, N))               \
  X(P##SY##evdj##S, syevd, T, HEDDLE_ROC_SYEV(F, T, N, ) HEDDLE_ROC_W(F, R) HEDDLE_ROC_INFO(F, N))                     \
  X(P##SY##evj##S, syevd, T, (rocblas_esort, esort) HEDDLE_ROC_SYEV(F, T, N, ) HEDDLE_ROC_JACOBI(R, N)                 \
    HEDDLE_ROC_W(F, R) HEDDLE_ROC_INFO(F, N))                                                                          \
  X(P##SY##evx##S, syevd, T, HEDDLE_ROC_SYEV(F, T, N, (rocblas_erange, range)) HEDDLE_ROC_BOUNDS(R, N) (R, abstol)     \
    HEDDLE_ROC_FOUND(F, T, R, N) HEDDLE_ROC_IFAIL(F, N) HEDDLE_ROC_INFO(F, N))                                         \
  X(P##SY##evdx##S, syevd, T, HEDDLE_ROC_SYEV(F, T, N, (rocblas_erange, range)) HEDDLE_ROC_BOUNDS(R, N)                \
    HEDDLE_ROC_FOUND(F, T, R, N) HEDDLE_ROC_INFO(F, N))                                                                \
  HEDDLE_ROC_TWO(X, P##SY##gv##S, P##SY##gvd##S, sygvd, T,                                                             \
                 HEDDLE_ROC_SYGV(F, T, N, ) HEDDLE_ROC_W(F, R) HEDDLE_ROC_E(F, R) HEDDLE_ROC_INFO(F, N))               \
  X(P##SY##gvdj##S, sygvd, T, HEDDLE_ROC_SYGV(F, T, N, ) HEDDLE_ROC_W(F, R) HEDDLE_ROC_INFO(F, N))                     \
  X(P##SY##gvj##S, sygvd, T,                                                                                           \
    HEDDLE_ROC_SYGV(F, T, N, ) HEDDLE_ROC_JACOBI(R, N) HEDDLE_ROC_W(F, R) HEDDLE_ROC_INFO(F, N))                       \
  X(P##SY##gvx##S, sygvd, T, HEDDLE_ROC_SYGV(F, T, N, (rocblas_erange, range)) HEDDLE_ROC_BOUNDS(R, N) (R, abstol)     \
    HEDDLE_ROC_FOUND(F, T, R, N) HEDDLE_ROC_IFAIL(F, N) HEDDLE_ROC_INFO(F, N))                                         \
  X(P##SY##gvdx##S, sygvd, T, HEDDLE_ROC_SYGV(F, T, N, (rocblas_erange, range)) HEDDLE_ROC_BOUNDS(R, N)                \
    HEDDLE_ROC_FOUND(F, T, R, N) HEDDLE_ROC_INFO(F, N))

// The routines that have no batched forms. In larft and larfb, B is the triangular factor of the block reflector.
#define HEDDLE_ROC_ORG(T, N) (N, m)(N, n)(N, k)(T*, A)(N, lda)(T*, tau)
#define HEDDLE_ROC_ORM(T, N) (rocblas_side, side)(rocblas_operation, trans) HEDDLE_ROC_ORG(T, N) (T*, C)(N, ldc)
#define HEDDLE_ROC_BLOCK (rocblas_direct, direct)(rocblas_storev, storev)
#define HEDDLE_ROC_VECTORS(X, S, P, T, N)                                                                              \
  X(P##larfg##S, larfg, T, (N, n)(T*, alpha)(T*, x)(N, incx)(T*, tau))                                                 \
  X(P##larf##S, larf, T, (rocblas_side, side)(N, m)(N, n)(T*, x)(N, incx)(const T*, tau)(T*, C)(N, ldc))
#define HEDDLE_ROC_AUXILIARY(X, P, T, R, N, OR)                                                                        \
  HEDDLE_ROC_VECTORS(X, , P, T, N)                                                                                     \
  HEDDLE_ROC_VECTORS(X, _64, P, T, int64_t)                                                                            \
  X(P##larft, larft, T, HEDDLE_ROC_BLOCK (N, n)(N, k)(T*, V)(N, ldv)(T*, tau)(T*, B)(N, ldb))                          \
  X(P##larfb, larfb, T, (rocblas_side, side)(rocblas_operation, trans) HEDDLE_ROC_BLOCK (N, m)(N, n)(N, k)             \
    (T*, V)(N, ldv)(T*, B)(N, ldb)(T*, C)(N, ldc))                                                                     \
  X(P##lauum, lauum, T, (rocblas_fill, uplo)(N, n)(T*, A)(N, lda))                                                     \
  HEDDLE_ROC_TWO(X, P##OR##g2r, P##OR##gqr, orgqr, T, HEDDLE_ROC_ORG(T, N))                                            \
  HEDDLE_ROC_TWO(X, P##OR##gl2, P##OR##glq, orglq, T, HEDDLE_ROC_ORG(T, N))                                            \
  HEDDLE_ROC_TWO(X, P##OR##g2l, P##OR##gql, orgql, T, HEDDLE_ROC_ORG(T, N))                                            \
  X(P##OR##gbr, orgbr, T, (rocblas_storev, storev) HEDDLE_ROC_ORG(T, N))                                               \
  X(P##OR##gtr, orgtr, T, (rocblas_fill, uplo)(N, n)(T*, A)(N, lda)(T*, tau))                                          \
  HEDDLE_ROC_TWO(X, P##OR##m2r, P##OR##mqr, ormqr, T, HEDDLE_ROC_ORM(T, N))                                            \
  HEDDLE_ROC_TWO(X, P##OR##ml2, P##OR##mlq, ormlq, T, HEDDLE_ROC_ORM(T, N))                                            \
  HEDDLE_ROC_TWO(X, P##OR##m2l, P##OR##mql, ormql, T, HEDDLE_ROC_ORM(T, N))                                            \
  X(P##OR##mbr, ormbr, T, (rocblas_storev, storev) HEDDLE_ROC_ORM(T, N))                                               \
  X(P##OR##mtr, ormtr, T, (rocblas_side, side)(rocblas_fill, uplo)(rocblas_operation, trans)(N, m)(N, n)               \
    (T*, A)(N, lda)(T*, tau)(T*, C)(N, ldc))                                                                           \
  HEDDLE_ROC_TWO(X, P##steqr, P##stedc, stedc, T, (rocblas_evect, jobz)(N, n)(R*, W)(R*, E)(T*, C)(N, ldc)(N*, info))

#define HEDDLE_ROC_PRECISION(X, P, T, R, OR, SY)                                                                       \
  HEDDLE_ROC_AUXILIARY(X, P, T, R, rocblas_int, OR)                                                                    \
  HEDDLE_ROC_NARROW(X, HEDDLE_ROC_SINGLE, , P, T, R, rocblas_int, SY)                                                  \
  HEDDLE_ROC_NARROW(X, HEDDLE_ROC_LISTED, _batched, P, T, R, rocblas_int, SY)                                          \
  HEDDLE_ROC_NARROW(X, HEDDLE_ROC_STRIDED, _strided_batched, P, T, R, rocblas_int, SY)                                 \
  HEDDLE_ROC_WIDE(X, HEDDLE_ROC_SINGLE, _64, P, T, int64_t)                                                            \
  HEDDLE_ROC_WIDE(X, HEDDLE_ROC_LISTED, _batched_64, P, T, int64_t)                                                    \
  HEDDLE_ROC_WIDE(X, HEDDLE_ROC_STRIDED, _strided_batched_64, P, T, int64_t)
#define HEDDLE_ROC_REAL(X, P, T)                                                                                       \
  HEDDLE_ROC_PRECISION(X, P, T, T, or, sy)                                                                             \
  X(P##sterf, stedc, T, (rocblas_int, n)(T*, W)(T*, E)(rocblas_int*, info))
#define HEDDLE_ROC_COMPLEX(X, P, T, R)                                                                                 \
  HEDDLE_ROC_PRECISION(X, P, T, R, un, he)                                                                             \
  X(P##lacgv, lacgv, T, (rocblas_int, n)(T*, x)(rocblas_int, incx))                                                    \
  X(P##lacgv_64, lacgv, T, (int64_t, n)(T*, x)(int64_t, incx))

#define HEDDLE_ROCSOLVER_ROUTINES(X)                                                                                   \
  HEDDLE_ROC_REAL(X, rocsolver_s, float)                                                                               \
  HEDDLE_ROC_REAL(X, rocsolver_d, double)                                                                              \
  HEDDLE_ROC_COMPLEX(X, rocsolver_c, rocblas_float_complex, float)                                                     \
  HEDDLE_ROC_COMPLEX(X, rocsolver_z, rocblas_double_complex, double)
