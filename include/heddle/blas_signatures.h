// The parameters of the BLAS routines that hipBLAS and rocBLAS have in common. blas_routines.h gives them their names.
//
// A signature is a macro that lists the parameters after the handle. It takes:
//   M     HEDDLE_DECLARE, which makes it a list of declarations. The libraries themselves use it for arguments too.
//   L     The library, whose header defines L##_operation and the like as its own types.
//   F     The form: HEDDLE_BLAS_ONE, HEDDLE_BLAS_LISTED for arrays of pointers, or HEDDLE_BLAS_STRIDED.
//   I     The type of sizes.
//   T, R  The element type, and usually the type of its real part.
//
// For example, `axpy` in its strided form is
//   I n, const T* alpha, const T* x, I incx, int64_t x_stride, T* y, I incy, int64_t y_stride, I batch_count
#pragma once

// clang-format off

#define HEDDLE_BLAS_ONE_POINTER(T, name) T* name
#define HEDDLE_BLAS_ONE_STRIDE(name)
#define HEDDLE_BLAS_ONE_COUNT(I)
#define HEDDLE_BLAS_LISTED_POINTER(T, name) T* const name[]
#define HEDDLE_BLAS_LISTED_STRIDE(name)
#define HEDDLE_BLAS_LISTED_COUNT(I) , I batch_count
#define HEDDLE_BLAS_STRIDED_POINTER(T, name) T* name
#define HEDDLE_BLAS_STRIDED_STRIDE(name) , int64_t name##_stride
#define HEDDLE_BLAS_STRIDED_COUNT(I) , I batch_count

// The kinds of parameter. P is the form that gives the pointer's type. An _OF kind has its type in another parameter.
#define HEDDLE_DECLARE_VALUE(T, name) T name
#define HEDDLE_DECLARE_ENUM(L, kind, name) L##_##kind name
#define HEDDLE_DECLARE_SCALAR(T, name) T* name
#define HEDDLE_DECLARE_SCALAR_OF(T, name, type) T* name
#define HEDDLE_DECLARE_ARRAY(F, T, name, I, step) F##_POINTER(T, name), I step F##_STRIDE(name)
#define HEDDLE_DECLARE_ARRAY_OF(F, T, name, I, step, type) T* name, I step F##_STRIDE(name)
#define HEDDLE_DECLARE_TYPED_ARRAY(L, P, F, T, name, I, step)                                                          \
  P##_POINTER(T, name), L##_datatype name##_type, I step F##_STRIDE(name)
#define HEDDLE_DECLARE_PACKED(P, F, T, name) P##_POINTER(T, name) F##_STRIDE(name)
#define HEDDLE_DECLARE_ALSO(...) __VA_ARGS__

#define HEDDLE_BLAS_COUNT(M, F, I) M##_ALSO(F##_COUNT(I))
#define HEDDLE_BLAS_XY(M, F, I, X, Y) M##_ARRAY(F, X, x, I, incx), M##_ARRAY(F, Y, y, I, incy)
#define HEDDLE_BLAS_TRIANGLE(M, L) M##_ENUM(L, fill, uplo), M##_ENUM(L, operation, trans), M##_ENUM(L, diagonal, diag)
#define HEDDLE_BLAS_OPERATIONS(M, L) M##_ENUM(L, operation, transA), M##_ENUM(L, operation, transB)
#define HEDDLE_BLAS_MN(M, I) M##_VALUE(I, m), M##_VALUE(I, n)
#define HEDDLE_BLAS_NK(M, I) M##_VALUE(I, n), M##_VALUE(I, k)
#define HEDDLE_BLAS_AB(M, F, I, T)                                                                                     \
  M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, const T, B, I, ldb)
#define HEDDLE_BLAS_TO_C(M, F, I, T, S) M##_SCALAR(const S, beta), M##_ARRAY(F, T, C, I, ldc) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_TO_Y(M, F, I, T)                                                                                   \
  M##_ARRAY(F, const T, x, I, incx), M##_SCALAR(const T, beta), M##_ARRAY(F, T, y, I, incy) HEDDLE_BLAS_COUNT(M, F, I)

// Level 1. In scal and rot, R is the type of the factor and of the sine.
#define HEDDLE_BLAS_amax(M, L, F, I, T, R) HEDDLE_BLAS_asum(M, L, F, I, T, I)
#define HEDDLE_BLAS_asum(M, L, F, I, T, R)                                                                             \
  M##_VALUE(I, n), M##_ARRAY(F, const T, x, I, incx) HEDDLE_BLAS_COUNT(M, F, I), M##_SCALAR(R, result)
#define HEDDLE_BLAS_dot(M, L, F, I, T, R)                                                                              \
  M##_VALUE(I, n), HEDDLE_BLAS_XY(M, F, I, const T, const T) HEDDLE_BLAS_COUNT(M, F, I), M##_SCALAR(T, result)
#define HEDDLE_BLAS_axpy(M, L, F, I, T, R)                                                                             \
  M##_VALUE(I, n), M##_SCALAR(const T, alpha), HEDDLE_BLAS_XY(M, F, I, const T, T) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_copy(M, L, F, I, T, R)                                                                             \
  M##_VALUE(I, n), HEDDLE_BLAS_XY(M, F, I, const T, T) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_swap(M, L, F, I, T, R) M##_VALUE(I, n), HEDDLE_BLAS_XY(M, F, I, T, T) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_scal(M, L, F, I, T, R)                                                                             \
  M##_VALUE(I, n), M##_SCALAR(const R, alpha), M##_ARRAY(F, T, x, I, incx) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_ROTATION(M, F, I, T, C, S)                                                                         \
  M##_VALUE(I, n), HEDDLE_BLAS_XY(M, F, I, T, T), M##_SCALAR(const C, c), M##_SCALAR(const S, s)                       \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_rot(M, L, F, I, T, R) HEDDLE_BLAS_ROTATION(M, F, I, T, R, T)
#define HEDDLE_BLAS_real_rot(M, L, F, I, T, R) HEDDLE_BLAS_ROTATION(M, F, I, T, R, R)
#define HEDDLE_BLAS_rotg(M, L, F, I, T, R)                                                                             \
  M##_PACKED(F, F, T, a), M##_PACKED(F, F, T, b), M##_PACKED(F, F, R, c), M##_PACKED(F, F, T, s)                       \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_rotm(M, L, F, I, T, R)                                                                             \
  M##_VALUE(I, n), HEDDLE_BLAS_XY(M, F, I, T, T), M##_PACKED(F, F, const T, param) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_rotmg(M, L, F, I, T, R)                                                                            \
  M##_PACKED(F, F, T, d1), M##_PACKED(F, F, T, d2), M##_PACKED(F, F, T, x1), M##_PACKED(F, F, const T, y1),            \
  M##_PACKED(F, F, T, param) HEDDLE_BLAS_COUNT(M, F, I)

// Level 2. In syr and spr, R is the type of alpha.
#define HEDDLE_BLAS_gemv(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, operation, trans), HEDDLE_BLAS_MN(M, I), M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda),   \
  HEDDLE_BLAS_TO_Y(M, F, I, T)
#define HEDDLE_BLAS_gbmv(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, operation, trans), HEDDLE_BLAS_MN(M, I), M##_VALUE(I, kl), M##_VALUE(I, ku),                             \
  M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda), HEDDLE_BLAS_TO_Y(M, F, I, T)
#define HEDDLE_BLAS_symv(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda),              \
  HEDDLE_BLAS_TO_Y(M, F, I, T)
#define HEDDLE_BLAS_sbmv(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), HEDDLE_BLAS_NK(M, I), M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda),         \
  HEDDLE_BLAS_TO_Y(M, F, I, T)
#define HEDDLE_BLAS_spmv(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const T, alpha), M##_PACKED(F, F, const T, AP),                 \
  HEDDLE_BLAS_TO_Y(M, F, I, T)
#define HEDDLE_BLAS_trmv(M, L, F, I, T, R)                                                                             \
  HEDDLE_BLAS_TRIANGLE(M, L), M##_VALUE(I, n), M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, T, x, I, incx)           \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_tbmv(M, L, F, I, T, R)                                                                             \
  HEDDLE_BLAS_TRIANGLE(M, L), HEDDLE_BLAS_NK(M, I), M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, T, x, I, incx)      \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_tpmv(M, L, F, I, T, R)                                                                             \
  HEDDLE_BLAS_TRIANGLE(M, L), M##_VALUE(I, n), M##_PACKED(F, F, const T, AP), M##_ARRAY(F, T, x, I, incx)              \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_ger(M, L, F, I, T, R)                                                                              \
  HEDDLE_BLAS_MN(M, I), M##_SCALAR(const T, alpha), HEDDLE_BLAS_XY(M, F, I, const T, const T),                         \
  M##_ARRAY(F, T, A, I, lda) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_syr(M, L, F, I, T, R)                                                                              \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const R, alpha), M##_ARRAY(F, const T, x, I, incx),             \
  M##_ARRAY(F, T, A, I, lda) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_spr(M, L, F, I, T, R)                                                                              \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const R, alpha), M##_ARRAY(F, const T, x, I, incx),             \
  M##_PACKED(F, F, T, AP) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_syr2(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const T, alpha), HEDDLE_BLAS_XY(M, F, I, const T, const T),     \
  M##_ARRAY(F, T, A, I, lda) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_spr2(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), M##_VALUE(I, n), M##_SCALAR(const T, alpha), HEDDLE_BLAS_XY(M, F, I, const T, const T),     \
  M##_PACKED(F, F, T, AP) HEDDLE_BLAS_COUNT(M, F, I)

// Level 3. In syrk, R is the type of both scalars, and in syr2k that of beta.
#define HEDDLE_BLAS_gemm(M, L, F, I, T, R)                                                                             \
  HEDDLE_BLAS_OPERATIONS(M, L), HEDDLE_BLAS_MN(M, I), M##_VALUE(I, k), HEDDLE_BLAS_AB(M, F, I, T),                     \
  HEDDLE_BLAS_TO_C(M, F, I, T, T)
#define HEDDLE_BLAS_symm(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, side, side), M##_ENUM(L, fill, uplo), HEDDLE_BLAS_MN(M, I), HEDDLE_BLAS_AB(M, F, I, T),                  \
  HEDDLE_BLAS_TO_C(M, F, I, T, T)
#define HEDDLE_BLAS_syrk(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, fill, uplo), M##_ENUM(L, operation, trans), HEDDLE_BLAS_NK(M, I), M##_SCALAR(const R, alpha),            \
  M##_ARRAY(F, const T, A, I, lda), HEDDLE_BLAS_TO_C(M, F, I, T, R)
#define HEDDLE_BLAS_syr2k(M, L, F, I, T, R)                                                                            \
  M##_ENUM(L, fill, uplo), M##_ENUM(L, operation, trans), HEDDLE_BLAS_NK(M, I), HEDDLE_BLAS_AB(M, F, I, T),            \
  HEDDLE_BLAS_TO_C(M, F, I, T, R)
#define HEDDLE_BLAS_trmm(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, side, side), HEDDLE_BLAS_TRIANGLE(M, L), HEDDLE_BLAS_MN(M, I), HEDDLE_BLAS_AB(M, F, I, T),               \
  M##_ARRAY(F, T, C, I, ldc) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_trsm(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, side, side), HEDDLE_BLAS_TRIANGLE(M, L), HEDDLE_BLAS_MN(M, I), M##_SCALAR(const T, alpha),               \
  M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, T, B, I, ldb) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_trtri(M, L, F, I, T, R)                                                                            \
  M##_ENUM(L, fill, uplo), M##_ENUM(L, diagonal, diag), M##_VALUE(I, n), M##_ARRAY(F, const T, A, I, lda),             \
  M##_ARRAY(F, T, invA, I, ldinvA) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_dgmm(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, side, side), HEDDLE_BLAS_MN(M, I), M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, const T, x, I, incx),  \
  M##_ARRAY(F, T, C, I, ldc) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_geam(M, L, F, I, T, R)                                                                             \
  HEDDLE_BLAS_OPERATIONS(M, L), HEDDLE_BLAS_MN(M, I), M##_SCALAR(const T, alpha), M##_ARRAY(F, const T, A, I, lda),    \
  M##_SCALAR(const T, beta), M##_ARRAY(F, const T, B, I, ldb), M##_ARRAY(F, T, C, I, ldc) HEDDLE_BLAS_COUNT(M, F, I)

// The Ex routines, which take their data types as arguments.
#define HEDDLE_BLAS_TYPED(M, L, F, T, name, I, step) M##_TYPED_ARRAY(L, HEDDLE_BLAS_ONE, F, T, name, I, step)
#define HEDDLE_BLAS_TYPED_SCALAR(M, L, T, name) M##_SCALAR_OF(T, name, name##_type) M##_ALSO(, L##_datatype name##_type)
#define HEDDLE_BLAS_EXECUTION(M, L) M##_ALSO(, L##_datatype execution_type)
#define HEDDLE_BLAS_axpy_ex(M, L, F, I, T, R)                                                                          \
  M##_VALUE(I, n), HEDDLE_BLAS_TYPED_SCALAR(M, L, const void, alpha),                                                  \
  HEDDLE_BLAS_TYPED(M, L, F, const void, x, I, incx), HEDDLE_BLAS_TYPED(M, L, F, void, y, I, incy)                     \
  HEDDLE_BLAS_COUNT(M, F, I) HEDDLE_BLAS_EXECUTION(M, L)
#define HEDDLE_BLAS_dot_ex(M, L, F, I, T, R)                                                                           \
  M##_VALUE(I, n), HEDDLE_BLAS_TYPED(M, L, F, const void, x, I, incx),                                                 \
  HEDDLE_BLAS_TYPED(M, L, F, const void, y, I, incy) HEDDLE_BLAS_COUNT(M, F, I),                                       \
  HEDDLE_BLAS_TYPED_SCALAR(M, L, void, result) HEDDLE_BLAS_EXECUTION(M, L)
#define HEDDLE_BLAS_nrm2_ex(M, L, F, I, T, R)                                                                          \
  M##_VALUE(I, n), HEDDLE_BLAS_TYPED(M, L, F, const void, x, I, incx) HEDDLE_BLAS_COUNT(M, F, I),                      \
  HEDDLE_BLAS_TYPED_SCALAR(M, L, void, result) HEDDLE_BLAS_EXECUTION(M, L)
#define HEDDLE_BLAS_rot_ex(M, L, F, I, T, R)                                                                           \
  M##_VALUE(I, n), HEDDLE_BLAS_TYPED(M, L, F, void, x, I, incx), HEDDLE_BLAS_TYPED(M, L, F, void, y, I, incy),         \
  M##_SCALAR_OF(const void, c, s_type), HEDDLE_BLAS_TYPED_SCALAR(M, L, const void, s) HEDDLE_BLAS_COUNT(M, F, I)       \
  HEDDLE_BLAS_EXECUTION(M, L)
#define HEDDLE_BLAS_scal_ex(M, L, F, I, T, R)                                                                          \
  M##_VALUE(I, n), HEDDLE_BLAS_TYPED_SCALAR(M, L, const void, alpha), HEDDLE_BLAS_TYPED(M, L, F, void, x, I, incx)     \
  HEDDLE_BLAS_COUNT(M, F, I) HEDDLE_BLAS_EXECUTION(M, L)
// invA may hold the inverses of A's diagonal blocks, which only save time. They are not read.
#define HEDDLE_BLAS_trsm_ex(M, L, F, I, T, R)                                                                          \
  M##_ENUM(L, side, side), HEDDLE_BLAS_TRIANGLE(M, L), HEDDLE_BLAS_MN(M, I),                                           \
  M##_SCALAR_OF(const void, alpha, execution_type), M##_ARRAY_OF(F, const void, A, I, lda, execution_type),            \
  M##_ARRAY_OF(F, void, B, I, ldb, execution_type) HEDDLE_BLAS_COUNT(M, F, I)                                          \
  M##_ALSO(, const void* invA, I invA_size F##_STRIDE(invA)) HEDDLE_BLAS_EXECUTION(M, L)

// clang-format on
