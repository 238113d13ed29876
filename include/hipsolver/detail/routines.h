// The tables of hipSOLVER's routines. heddle/parameter_list.h explains the pairs.
//
// X(name, routine, T, parameters after the handle) is a routine, and Q(...) asks for the size of its workspace.
// P is a prefix such as hipsolverZ or hipsolverDnZ, and L is its last letter. T is the type of the elements, and R that
// of their real parts. OR is `or` or `un`, and SY is `sy` or `he`, for real or complex elements.
//
// W holds eigenvalues, singular values or a diagonal. C is the matrix that Q multiplies, or a system's solution.
#pragma once

// clang-format off

#define HEDDLE_SOLVER_MN (int, m)(int, n)
#define HEDDLE_SOLVER_UPLO_N (hipsolverFillMode_t, uplo)(int, n)
#define HEDDLE_SOLVER_JOBZ (hipsolverEigMode_t, jobz)
#define HEDDLE_SOLVER_SIDE (hipsolverSideMode_t, side)
#define HEDDLE_SOLVER_TRANS (hipsolverOperation_t, trans)
#define HEDDLE_SOLVER_A(T) (T*, A)(int, lda)
#define HEDDLE_SOLVER_B(T) (T*, B)(int, ldb)
#define HEDDLE_SOLVER_C(T) (T*, C)(int, ldc)
#define HEDDLE_SOLVER_WORK(T) (T*, work)(int, lwork)(int*, info)
#define HEDDLE_SOLVER_SIZE (int*, workSize)
#define HEDDLE_SOLVER_BATCH (int, batch_count)
#define HEDDLE_SOLVER_SYEVJ (hipsolverSyevjInfo_t, syevjParams)
#define HEDDLE_SOLVER_GESVDJ (hipsolverGesvdjInfo_t, gesvdjParams)

// The parameters that a routine shares with its query. K is `const` in the query, and empty in the routine.
#define HEDDLE_SOLVER_ORGQR(K, T, R) HEDDLE_SOLVER_MN (int, k) HEDDLE_SOLVER_A(K T) (const T*, tau)
#define HEDDLE_SOLVER_ORGBR(K, T, R) HEDDLE_SOLVER_SIDE HEDDLE_SOLVER_ORGQR(K, T, R)
#define HEDDLE_SOLVER_POTRF(K, T, R) HEDDLE_SOLVER_UPLO_N HEDDLE_SOLVER_A(K T)
#define HEDDLE_SOLVER_ORGTR(K, T, R) HEDDLE_SOLVER_POTRF(K, T, R) (const T*, tau)
#define HEDDLE_SOLVER_SYTRD(K, T, R) HEDDLE_SOLVER_POTRF(K, T, R) (K R*, W)(K R*, E)(K T*, tau)
#define HEDDLE_SOLVER_APPLY(K, T) HEDDLE_SOLVER_A(const T) (const T*, tau) HEDDLE_SOLVER_C(K T)
#define HEDDLE_SOLVER_ORMQR(K, T, R)                                                                                   \
  HEDDLE_SOLVER_SIDE HEDDLE_SOLVER_TRANS HEDDLE_SOLVER_MN (int, k) HEDDLE_SOLVER_APPLY(K, T)
#define HEDDLE_SOLVER_ORMTR(K, T, R)                                                                                   \
  HEDDLE_SOLVER_SIDE (hipsolverFillMode_t, uplo) HEDDLE_SOLVER_TRANS HEDDLE_SOLVER_MN HEDDLE_SOLVER_APPLY(K, T)
#define HEDDLE_SOLVER_GETRS(K, T, R)                                                                                   \
  HEDDLE_SOLVER_TRANS (int, n)(int, nrhs) HEDDLE_SOLVER_A(const T) (const int*, ipiv) HEDDLE_SOLVER_B(K T)
#define HEDDLE_SOLVER_POTRS(K, T, R) HEDDLE_SOLVER_UPLO_N (int, nrhs) HEDDLE_SOLVER_A(const T) HEDDLE_SOLVER_B(K T)
#define HEDDLE_SOLVER_POTRF_BATCHED(K, T, R) HEDDLE_SOLVER_UPLO_N HEDDLE_SOLVER_A(T*)
#define HEDDLE_SOLVER_POTRS_BATCHED(K, T, R) HEDDLE_SOLVER_UPLO_N (int, nrhs) HEDDLE_SOLVER_A(T*) HEDDLE_SOLVER_B(T*)
#define HEDDLE_SOLVER_SVD(K, T, R)                                                                                     \
  HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(K T) (K R*, W)(K T*, U)(int, ldu)(K T*, V)(int, ldv)
#define HEDDLE_SOLVER_SVDJ(K, T, R) HEDDLE_SOLVER_JOBZ (int, econ) HEDDLE_SOLVER_SVD(K, T, R)
#define HEDDLE_SOLVER_SVDJ_BATCHED(K, T, R) HEDDLE_SOLVER_JOBZ HEDDLE_SOLVER_SVD(K, T, R)
#define HEDDLE_SOLVER_SVDA(K, T, R)                                                                                    \
  HEDDLE_SOLVER_JOBZ (int, iu) HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(const T) (long long, strideA)                          \
  (K R*, W)(long long, strideW)(K T*, U)(int, ldu)(long long, strideU)(K T*, V)(int, ldv)(long long, strideV)
#define HEDDLE_SOLVER_SYEV(K, T, R) HEDDLE_SOLVER_JOBZ HEDDLE_SOLVER_POTRF(K, T, R) (K R*, W)
#define HEDDLE_SOLVER_SYGV(K, T, R)                                                                                    \
  (hipsolverEigType_t, itype) HEDDLE_SOLVER_JOBZ HEDDLE_SOLVER_POTRF(K, T, R) HEDDLE_SOLVER_B(K T) (K R*, W)
#define HEDDLE_SOLVER_BOUNDS(K, R) (R, vl)(R, vu)(int, il)(int, iu)(int*, nev)(K R*, W)
#define HEDDLE_SOLVER_SYEVX(K, T, R)                                                                                   \
  HEDDLE_SOLVER_JOBZ (hipsolverEigRange_t, range) HEDDLE_SOLVER_POTRF(K, T, R) HEDDLE_SOLVER_BOUNDS(K, R)
#define HEDDLE_SOLVER_SYGVX(K, T, R)                                                                                   \
  (hipsolverEigType_t, itype) HEDDLE_SOLVER_JOBZ (hipsolverEigRange_t, range) HEDDLE_SOLVER_POTRF(K, T, R)             \
  HEDDLE_SOLVER_B(K T) HEDDLE_SOLVER_BOUNDS(K, R)
#define HEDDLE_SOLVER_GELS(T) HEDDLE_SOLVER_MN (int, nrhs) HEDDLE_SOLVER_A(T) HEDDLE_SOLVER_B(T) HEDDLE_SOLVER_C(T)
#define HEDDLE_SOLVER_GESV(T) (int, n)(int, nrhs) HEDDLE_SOLVER_A(T) (int*, ipiv) HEDDLE_SOLVER_B(T) HEDDLE_SOLVER_C(T)

// A query and its routine. Both have `first` before the workspace and `last` after it.
#define HEDDLE_SOLVER_PAIR(X, Q, name, routine, T, R, first, last)                                                     \
  Q(name##_bufferSize, routine, T, first(const, T, R) HEDDLE_SOLVER_SIZE last)                                         \
  X(name, routine, T, first(, T, R) HEDDLE_SOLVER_WORK(T) last)

// What the regular interface and the Dn one have in common.
#define HEDDLE_SOLVER_COMMON(X, Q, P, L, T, R, OR, SY)                                                                 \
  HEDDLE_SOLVER_PAIR(X, Q, P##OR##gbr, orgbr, T, R, HEDDLE_SOLVER_ORGBR, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##OR##gqr, orgqr, T, R, HEDDLE_SOLVER_ORGQR, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##OR##gtr, orgtr, T, R, HEDDLE_SOLVER_ORGTR, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##OR##mqr, ormqr, T, R, HEDDLE_SOLVER_ORMQR, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##OR##mtr, ormtr, T, R, HEDDLE_SOLVER_ORMTR, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##potrf, potrf, T, R, HEDDLE_SOLVER_POTRF, )                                               \
  HEDDLE_SOLVER_PAIR(X, Q, P##potri, potri, T, R, HEDDLE_SOLVER_POTRF, )                                               \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##trd, sytrd, T, R, HEDDLE_SOLVER_SYTRD, )                                             \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##evd, syevd, T, R, HEDDLE_SOLVER_SYEV, )                                              \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##evdx, syevd, T, R, HEDDLE_SOLVER_SYEVX, )                                            \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##evj, syevd, T, R, HEDDLE_SOLVER_SYEV, HEDDLE_SOLVER_SYEVJ)                           \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##evjBatched, syevd, T, R, HEDDLE_SOLVER_SYEV,                                         \
                     HEDDLE_SOLVER_SYEVJ HEDDLE_SOLVER_BATCH)                                                          \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##gvd, sygvd, T, R, HEDDLE_SOLVER_SYGV, )                                              \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##gvdx, sygvd, T, R, HEDDLE_SOLVER_SYGVX, )                                            \
  HEDDLE_SOLVER_PAIR(X, Q, P##SY##gvj, sygvd, T, R, HEDDLE_SOLVER_SYGV, HEDDLE_SOLVER_SYEVJ)                           \
  HEDDLE_SOLVER_PAIR(X, Q, P##gesvdj, gesvdj, T, R, HEDDLE_SOLVER_SVDJ, HEDDLE_SOLVER_GESVDJ)                          \
  HEDDLE_SOLVER_PAIR(X, Q, P##gesvdjBatched, gesvdj, T, R, HEDDLE_SOLVER_SVDJ_BATCHED,                                 \
                     HEDDLE_SOLVER_GESVDJ HEDDLE_SOLVER_BATCH)                                                         \
  Q(P##gebrd_bufferSize, gebrd, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_SIZE)                                                \
  X(P##gebrd, gebrd, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(T) (R*, W)(R*, E)(T*, tau)(T*, taup) HEDDLE_SOLVER_WORK(T))   \
  Q(P##geqrf_bufferSize, geqrf, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(const T) HEDDLE_SOLVER_SIZE)                       \
  X(P##geqrf, geqrf, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(T) (T*, tau) HEDDLE_SOLVER_WORK(T))                           \
  Q(P##getrf_bufferSize, getrf, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(const T) HEDDLE_SOLVER_SIZE)                       \
  Q(P##sytrf_bufferSize, sytrf, T, (int, n) HEDDLE_SOLVER_A(const T) HEDDLE_SOLVER_SIZE)                               \
  X(P##sytrf, sytrf, T, HEDDLE_SOLVER_POTRF(, T, R) (int*, ipiv) HEDDLE_SOLVER_WORK(T))                                \
  X(P##gesvd, gesvd, T, (signed char, jobu)(signed char, jobv) HEDDLE_SOLVER_SVD(, T, R)                               \
    (T*, work)(int, lwork)(R*, rwork)(int*, info))                                                                     \
  X(P##L##gels, gels, T, HEDDLE_SOLVER_GELS(T) (void*, work)(size_t, lwork)(int*, niters)(int*, info))                 \
  X(P##L##gesv, gesv, T, HEDDLE_SOLVER_GESV(T) (void*, work)(size_t, lwork)(int*, niters)(int*, info))

#define HEDDLE_SOLVER_REGULAR(X, Q, P, L, T, R)                                                                        \
  HEDDLE_SOLVER_PAIR(X, Q, P##getrs, getrs, T, R, HEDDLE_SOLVER_GETRS, )                                               \
  HEDDLE_SOLVER_PAIR(X, Q, P##potrs, potrs, T, R, HEDDLE_SOLVER_POTRS, )                                               \
  HEDDLE_SOLVER_PAIR(X, Q, P##potrfBatched, potrf, T, R, HEDDLE_SOLVER_POTRF_BATCHED, HEDDLE_SOLVER_BATCH)             \
  HEDDLE_SOLVER_PAIR(X, Q, P##potrsBatched, potrs, T, R, HEDDLE_SOLVER_POTRS_BATCHED, HEDDLE_SOLVER_BATCH)             \
  X(P##getrf, getrf, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(T) (T*, work)(int, lwork)(int*, ipiv)(int*, info))            \
  Q(P##gesvd_bufferSize, gesvd, T, (signed char, jobu)(signed char, jobv) HEDDLE_SOLVER_MN HEDDLE_SOLVER_SIZE)         \
  Q(P##L##gels_bufferSize, gels, T, HEDDLE_SOLVER_GELS(T) (size_t*, workBytes))                                        \
  Q(P##L##gesv_bufferSize, gesv, T, HEDDLE_SOLVER_GESV(T) (size_t*, workBytes))

// gesvdaStridedBatched's `iu` is the number of singular values wanted.
#define HEDDLE_SOLVER_DN(X, Q, P, L, T, R)                                                                             \
  X(P##getrs, getrs, T, HEDDLE_SOLVER_GETRS(, T, R) (int*, info))                                                      \
  X(P##potrs, potrs, T, HEDDLE_SOLVER_POTRS(, T, R) (int*, info))                                                      \
  X(P##potrfBatched, potrf, T, HEDDLE_SOLVER_POTRF_BATCHED(, T, R) (int*, info) HEDDLE_SOLVER_BATCH)                   \
  X(P##potrsBatched, potrs, T, HEDDLE_SOLVER_POTRS_BATCHED(, T, R) (int*, info) HEDDLE_SOLVER_BATCH)                   \
  X(P##getrf, getrf, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_A(T) (T*, work)(int*, ipiv)(int*, info))                        \
  Q(P##gesvd_bufferSize, gesvd, T, HEDDLE_SOLVER_MN HEDDLE_SOLVER_SIZE)                                                \
  Q(P##L##gels_bufferSize, gels, T, HEDDLE_SOLVER_GELS(T) (void*, work)(size_t*, workBytes))                           \
  Q(P##L##gesv_bufferSize, gesv, T, HEDDLE_SOLVER_GESV(T) (void*, work)(size_t*, workBytes))                           \
  Q(P##gesvdaStridedBatched_bufferSize, gesvda, T,                                                                     \
    HEDDLE_SOLVER_SVDA(const, T, R) HEDDLE_SOLVER_SIZE HEDDLE_SOLVER_BATCH)                                            \
  X(P##gesvdaStridedBatched, gesvda, T,                                                                                \
    HEDDLE_SOLVER_SVDA(, T, R) HEDDLE_SOLVER_WORK(T) (double*, hRnrmF) HEDDLE_SOLVER_BATCH)

// The 64-bit interface, whose types are arguments.
#define HEDDLE_SOLVER_X (hipsolverDnParams_t, params)
#define HEDDLE_SOLVER_X_MN HEDDLE_SOLVER_X (int64_t, m)(int64_t, n)
#define HEDDLE_SOLVER_X_UPLO_N HEDDLE_SOLVER_X (hipsolverFillMode_t, uplo)(int64_t, n)
#define HEDDLE_SOLVER_X_A(K) (hipDataType, dataTypeA)(K void*, A)(int64_t, lda)
#define HEDDLE_SOLVER_X_B (hipDataType, dataTypeB)(void*, B)(int64_t, ldb)(int*, info)
#define HEDDLE_SOLVER_X_SIZE (hipDataType, computeType)(size_t*, workBytes)(size_t*, hostWorkBytes)
#define HEDDLE_SOLVER_X_WORK                                                                                           \
  (hipDataType, computeType)(void*, work)(size_t, lwork)(void*, hostWork)(size_t, hostLwork)(int*, info)
#define HEDDLE_SOLVER_GENERIC(X, Q)                                                                                    \
  Q(hipsolverDnXgeqrf_bufferSize, geqrf, void,                                                                         \
    HEDDLE_SOLVER_X_MN HEDDLE_SOLVER_X_A(const) (hipDataType, dataTypeTau)(const void*, tau) HEDDLE_SOLVER_X_SIZE)     \
  X(hipsolverDnXgeqrf, geqrf, void,                                                                                    \
    HEDDLE_SOLVER_X_MN HEDDLE_SOLVER_X_A() (hipDataType, dataTypeTau)(void*, tau) HEDDLE_SOLVER_X_WORK)                \
  Q(hipsolverDnXgetrf_bufferSize, getrf, void, HEDDLE_SOLVER_X_MN HEDDLE_SOLVER_X_A(const) HEDDLE_SOLVER_X_SIZE)       \
  X(hipsolverDnXgetrf, getrf, void, HEDDLE_SOLVER_X_MN HEDDLE_SOLVER_X_A() (int64_t*, ipiv) HEDDLE_SOLVER_X_WORK)      \
  X(hipsolverDnXgetrs, getrs, void, HEDDLE_SOLVER_X HEDDLE_SOLVER_TRANS (int64_t, n)(int64_t, nrhs)                    \
    HEDDLE_SOLVER_X_A(const) (const int64_t*, ipiv) HEDDLE_SOLVER_X_B)                                                 \
  Q(hipsolverDnXpotrf_bufferSize, potrf, void, HEDDLE_SOLVER_X_UPLO_N HEDDLE_SOLVER_X_A(const) HEDDLE_SOLVER_X_SIZE)   \
  X(hipsolverDnXpotrf, potrf, void, HEDDLE_SOLVER_X_UPLO_N HEDDLE_SOLVER_X_A() HEDDLE_SOLVER_X_WORK)                   \
  X(hipsolverDnXpotrs, potrs, void, HEDDLE_SOLVER_X_UPLO_N (int64_t, nrhs) HEDDLE_SOLVER_X_A(const) HEDDLE_SOLVER_X_B)

#define HEDDLE_SOLVER_PRECISION(X, Q, P, DnP, L, T, R, OR, SY)                                                         \
  HEDDLE_SOLVER_COMMON(X, Q, P, L, T, R, OR, SY) HEDDLE_SOLVER_REGULAR(X, Q, P, L, T, R)                               \
  HEDDLE_SOLVER_COMMON(X, Q, DnP, L, T, R, OR, SY) HEDDLE_SOLVER_DN(X, Q, DnP, L, T, R)

#define HEDDLE_SOLVER_ROUTINES(X, Q)                                                                                   \
  HEDDLE_SOLVER_PRECISION(X, Q, hipsolverS, hipsolverDnS, S, float, float, or, sy)                                     \
  HEDDLE_SOLVER_PRECISION(X, Q, hipsolverD, hipsolverDnD, D, double, double, or, sy)                                   \
  HEDDLE_SOLVER_PRECISION(X, Q, hipsolverC, hipsolverDnC, C, hipFloatComplex, float, un, he)                           \
  HEDDLE_SOLVER_PRECISION(X, Q, hipsolverZ, hipsolverDnZ, Z, hipDoubleComplex, double, un, he)                         \
  HEDDLE_SOLVER_GENERIC(X, Q)
