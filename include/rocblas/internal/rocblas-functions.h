// rocBLAS's routines. heddle/blas_routines.h has those that hipBLAS has too, and explains the form of the tables.
#ifndef ROCBLAS_FUNCTIONS_H
#define ROCBLAS_FUNCTIONS_H

#include <heddle/blas_routines.h>
#include <rocblas/internal/rocblas-types.h>

// clang-format off

#define HEDDLE_ROCBLAS_status rocblas_status
#define HEDDLE_ROCBLAS_handle rocblas_handle
#define HEDDLE_ROCBLAS_operation rocblas_operation
#define HEDDLE_ROCBLAS_fill rocblas_fill
#define HEDDLE_ROCBLAS_diagonal rocblas_diagonal
#define HEDDLE_ROCBLAS_side rocblas_side
#define HEDDLE_ROCBLAS_datatype rocblas_datatype
#define HEDDLE_ROCBLAS_compute rocblas_datatype
#define HEDDLE_ROCBLAS_semiring rocblas_geam_ex_operation

#define HEDDLE_ROCBLAS_BATCHES(X, head, tail, wide, ...)                                                               \
  X(head##_batched##tail, wide, HEDDLE_BLAS_LISTED, __VA_ARGS__)                                                       \
  X(head##_strided_batched##tail, wide, HEDDLE_BLAS_STRIDED, __VA_ARGS__)
#define HEDDLE_ROCBLAS_FORMS(X, head, tail, wide, ...)                                                                 \
  X(head##tail, wide, HEDDLE_BLAS_ONE, __VA_ARGS__) HEDDLE_ROCBLAS_BATCHES(X, head, tail, wide, __VA_ARGS__)
#define HEDDLE_ROCBLAS_WIDTHS(FORMS, X, head, tail, ...)                                                               \
  FORMS(X, head, tail, , rocblas_int, __VA_ARGS__) FORMS(X, head, tail, _64, int64_t, __VA_ARGS__)
#define HEDDLE_ROCBLAS_ROW(X, name, ...) HEDDLE_ROCBLAS_WIDTHS(HEDDLE_ROCBLAS_FORMS, X, name, , __VA_ARGS__)
#define HEDDLE_ROCBLAS_ROW_32(X, name, ...) HEDDLE_ROCBLAS_FORMS(X, name, , , rocblas_int, __VA_ARGS__)
#define HEDDLE_ROCBLAS_EX(X, head, ...)                                                                                \
  HEDDLE_ROCBLAS_WIDTHS(HEDDLE_ROCBLAS_FORMS, X, head, _ex, __VA_ARGS__, float, float)

#define HEDDLE_BLAS_gemmt(M, L, F, I, T, R)                                                                            \
  M##_ENUM(L, fill, uplo), HEDDLE_BLAS_OPERATIONS(M, L), HEDDLE_BLAS_NK(M, I), HEDDLE_BLAS_AB(M, F, I, T),             \
  HEDDLE_BLAS_TO_C(M, F, I, T, T)
// R is the type of y.
#define HEDDLE_BLAS_mixed_gemv(M, L, F, I, T, R)                                                                       \
  M##_ENUM(L, operation, trans), HEDDLE_BLAS_MN(M, I), M##_SCALAR(const float, alpha),                                 \
  M##_ARRAY(F, const T, A, I, lda), M##_ARRAY(F, const T, x, I, incx), M##_SCALAR(const float, beta),                  \
  M##_ARRAY(F, R, y, I, incy) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_INTO_D(M, L, F, I, first, second)                                                                  \
  HEDDLE_BLAS_OPERATIONS(M, L), HEDDLE_BLAS_MN(M, I), M##_VALUE(I, k), first,                                          \
  HEDDLE_BLAS_TYPED(M, L, F, const void, A, I, lda), HEDDLE_BLAS_TYPED(M, L, F, const void, B, I, ldb), second,        \
  HEDDLE_BLAS_TYPED(M, L, F, const void, C, I, ldc), HEDDLE_BLAS_TYPED(M, L, F, void, D, I, ldd)
// The algorithm, the solution and the flags are only hints, so any value is accepted.
#define HEDDLE_BLAS_gemm_into(M, L, F, I, T, R)                                                                        \
  HEDDLE_BLAS_INTO_D(M, L, F, I, M##_VALUE(const void*, alpha), M##_VALUE(const void*, beta))                          \
  HEDDLE_BLAS_COUNT(M, F, I), M##_ENUM(L, compute, compute_type)                                                       \
  M##_ALSO(, rocblas_gemm_algo algo, int32_t solution_index, uint32_t flags)
#define HEDDLE_BLAS_geam_ex(M, L, F, I, T, R)                                                                          \
  HEDDLE_BLAS_INTO_D(M, L, F, I, M##_SCALAR_OF(const void, alpha, execution_type),                                     \
                     M##_SCALAR_OF(const void, beta, execution_type))                                                  \
  HEDDLE_BLAS_EXECUTION(M, L), M##_ENUM(L, semiring, operation)

#define HEDDLE_ROCBLAS_MIXED_GEMV(X, name, T, Result)                                                                  \
  HEDDLE_ROCBLAS_WIDTHS(HEDDLE_ROCBLAS_BATCHES, X, name, , gemv, mixed_gemv, T, Result)

#define HEDDLE_ROCBLAS_ROUTINES(X)                                                                                     \
  HEDDLE_BLAS_REAL(HEDDLE_ROCBLAS_ROW, X, rocblas_s, float, rocblas_is)                                                \
  HEDDLE_BLAS_REAL(HEDDLE_ROCBLAS_ROW, X, rocblas_d, double, rocblas_id)                                               \
  HEDDLE_BLAS_COMPLEX(HEDDLE_ROCBLAS_ROW, X, rocblas_c, rocblas_float_complex, float, rocblas_ic, rocblas_sc,          \
                      rocblas_cs)                                                                                      \
  HEDDLE_BLAS_COMPLEX(HEDDLE_ROCBLAS_ROW, X, rocblas_z, rocblas_double_complex, double, rocblas_iz, rocblas_dz,        \
                      rocblas_zd)                                                                                      \
  HEDDLE_BLAS_16_BIT(HEDDLE_ROCBLAS_ROW, X, rocblas_h, rocblas_half, rocblas_bf, rocblas_bfloat16)                     \
  HEDDLE_ROCBLAS_ROW(X, rocblas_sgemmt, gemmt, gemmt, float, float)                                                    \
  HEDDLE_ROCBLAS_ROW(X, rocblas_dgemmt, gemmt, gemmt, double, double)                                                  \
  HEDDLE_ROCBLAS_ROW(X, rocblas_cgemmt, gemmt, gemmt, rocblas_float_complex, float)                                    \
  HEDDLE_ROCBLAS_ROW(X, rocblas_zgemmt, gemmt, gemmt, rocblas_double_complex, double)                                  \
  HEDDLE_ROCBLAS_MIXED_GEMV(X, rocblas_hshgemv, rocblas_half, rocblas_half)                                            \
  HEDDLE_ROCBLAS_MIXED_GEMV(X, rocblas_hssgemv, rocblas_half, float)                                                   \
  HEDDLE_ROCBLAS_MIXED_GEMV(X, rocblas_tstgemv, rocblas_bfloat16, rocblas_bfloat16)                                    \
  HEDDLE_ROCBLAS_MIXED_GEMV(X, rocblas_tssgemv, rocblas_bfloat16, float)                                               \
  HEDDLE_ROCBLAS_EX(X, rocblas_gemm, gemm_into, gemm_into)

// The routines that take an execution type.
#define HEDDLE_ROCBLAS_EX_ROUTINES(X)                                                                                  \
  HEDDLE_ROCBLAS_EX(X, rocblas_axpy, axpy, axpy_ex)                                                                    \
  HEDDLE_ROCBLAS_EX(X, rocblas_dot, dot, dot_ex)                                                                       \
  HEDDLE_ROCBLAS_EX(X, rocblas_dotc, dotc, dot_ex)                                                                     \
  HEDDLE_ROCBLAS_EX(X, rocblas_nrm2, nrm2, nrm2_ex)                                                                    \
  HEDDLE_ROCBLAS_EX(X, rocblas_rot, rot, rot_ex)                                                                       \
  HEDDLE_ROCBLAS_EX(X, rocblas_scal, scal, scal_ex)                                                                    \
  HEDDLE_ROCBLAS_FORMS(X, rocblas_trsm, _ex, , rocblas_int, trsm, trsm_ex, void, void)                                 \
  X(rocblas_geam_ex, , HEDDLE_BLAS_ONE, rocblas_int, semiring_product, geam_ex, void, void)

// clang-format on

#define HEDDLE_ROCBLAS_DECLARE(...) HEDDLE_BLAS_DECLARE(HEDDLE_ROCBLAS, __VA_ARGS__)
HEDDLE_ROCBLAS_ROUTINES(HEDDLE_ROCBLAS_DECLARE)
HEDDLE_ROCBLAS_EX_ROUTINES(HEDDLE_ROCBLAS_DECLARE)
#undef HEDDLE_ROCBLAS_DECLARE

#endif
