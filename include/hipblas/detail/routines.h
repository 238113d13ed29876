// hipBLAS's routines, as tables. heddle/blas_routines.h has those that rocBLAS has too, and explains the form.
#pragma once

#include <heddle/blas_routines.h>

// clang-format off

#define HEDDLE_HIPBLAS_status hipblasStatus_t
#define HEDDLE_HIPBLAS_handle hipblasHandle_t
#define HEDDLE_HIPBLAS_operation hipblasOperation_t
#define HEDDLE_HIPBLAS_fill hipblasFillMode_t
#define HEDDLE_HIPBLAS_diagonal hipblasDiagType_t
#define HEDDLE_HIPBLAS_side hipblasSideMode_t
#define HEDDLE_HIPBLAS_datatype hipDataType
#define HEDDLE_HIPBLAS_compute hipblasComputeType_t

#define HEDDLE_HIPBLAS_FORMS(X, head, tail, wide, ...)                                                                 \
  X(head##tail, wide, HEDDLE_BLAS_ONE, __VA_ARGS__)                                                                    \
  X(head##Batched##tail, wide, HEDDLE_BLAS_LISTED, __VA_ARGS__)                                                        \
  X(head##StridedBatched##tail, wide, HEDDLE_BLAS_STRIDED, __VA_ARGS__)
#define HEDDLE_HIPBLAS_WIDTHS(X, head, tail, ...)                                                                      \
  HEDDLE_HIPBLAS_FORMS(X, head, tail, , int, __VA_ARGS__) HEDDLE_HIPBLAS_FORMS(X, head, tail, _64, int64_t, __VA_ARGS__)
#define HEDDLE_HIPBLAS_ROW(X, name, ...) HEDDLE_HIPBLAS_WIDTHS(X, name, , __VA_ARGS__)
#define HEDDLE_HIPBLAS_ROW_32(X, name, ...) HEDDLE_HIPBLAS_FORMS(X, name, , , int, __VA_ARGS__)

#define HEDDLE_BLAS_gemm_ex(M, L, F, I, T, R)                                                                          \
  HEDDLE_BLAS_OPERATIONS(M, L), HEDDLE_BLAS_MN(M, I), M##_VALUE(I, k), M##_VALUE(const void*, alpha),                  \
  M##_TYPED_ARRAY(L, F, F, const void, A, I, lda), M##_TYPED_ARRAY(L, F, F, const void, B, I, ldb),                    \
  M##_VALUE(const void*, beta), M##_TYPED_ARRAY(L, F, F, void, C, I, ldc) HEDDLE_BLAS_COUNT(M, F, I),                  \
  M##_ENUM(L, compute, compute_type) M##_ALSO(, hipblasGemmAlgo_t algo)
#define HEDDLE_BLAS_gemm_with_flags(M, L, F, I, T, R)                                                                  \
  HEDDLE_BLAS_gemm_ex(M, L, F, I, T, R) M##_ALSO(, hipblasGemmFlags_t flags)

#define HEDDLE_BLAS_gels(M, L, F, I, T, R)                                                                             \
  M##_ENUM(L, operation, trans), HEDDLE_BLAS_MN(M, I), M##_VALUE(I, nrhs), M##_ARRAY(F, T, A, I, lda),                 \
  M##_ARRAY(F, T, B, I, ldb), M##_VALUE(int*, info), M##_VALUE(int*, deviceInfo) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_geqrf(M, L, F, I, T, R)                                                                            \
  HEDDLE_BLAS_MN(M, I), M##_ARRAY(F, T, A, I, lda), M##_PACKED(F, F, T, tau), M##_VALUE(int*, info)                    \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_getrf(M, L, F, I, T, R)                                                                            \
  M##_VALUE(I, n), M##_ARRAY(F, T, A, I, lda), M##_PACKED(HEDDLE_BLAS_ONE, F, int, ipiv), M##_VALUE(int*, info)        \
  HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_getri(M, L, F, I, T, R)                                                                            \
  M##_VALUE(I, n), M##_ARRAY(F, T, A, I, lda), M##_PACKED(HEDDLE_BLAS_ONE, F, int, ipiv), M##_ARRAY(F, T, C, I, ldc),  \
  M##_VALUE(int*, info) HEDDLE_BLAS_COUNT(M, F, I)
#define HEDDLE_BLAS_getrs(M, L, F, I, T, R)                                                                            \
  M##_ENUM(L, operation, trans), M##_VALUE(I, n), M##_VALUE(I, nrhs), M##_ARRAY(F, T, A, I, lda),                      \
  M##_PACKED(HEDDLE_BLAS_ONE, F, const int, ipiv), M##_ARRAY(F, T, B, I, ldb), M##_VALUE(int*, info)                   \
  HEDDLE_BLAS_COUNT(M, F, I)

#define HEDDLE_HIPBLAS_SOLVERS(X, P, T)                                                                                \
  HEDDLE_HIPBLAS_ROW_32(X, P##gels, gels, gels, T, T)                                                                  \
  HEDDLE_HIPBLAS_ROW_32(X, P##geqrf, geqrf, geqrf, T, T)                                                               \
  HEDDLE_HIPBLAS_ROW_32(X, P##getrf, getrf, getrf, T, T)                                                               \
  HEDDLE_HIPBLAS_ROW_32(X, P##getrs, getrs, getrs, T, T)                                                               \
  X(P##getriBatched, , HEDDLE_BLAS_LISTED, int, getri, getri, T, T)

#define HEDDLE_HIPBLAS_REAL_ROUTINES(X)                                                                                \
  HEDDLE_BLAS_REAL(HEDDLE_HIPBLAS_ROW, X, hipblasS, float, hipblasIs)                                                  \
  HEDDLE_BLAS_REAL(HEDDLE_HIPBLAS_ROW, X, hipblasD, double, hipblasId)                                                 \
  HEDDLE_BLAS_16_BIT(HEDDLE_HIPBLAS_ROW, X, hipblasH, hipblasHalf, hipblasBf, hipblasBfloat16)                         \
  HEDDLE_HIPBLAS_SOLVERS(X, hipblasS, float)                                                                           \
  HEDDLE_HIPBLAS_SOLVERS(X, hipblasD, double)

#define HEDDLE_HIPBLAS_COMPLEX_ROUTINES(X)                                                                             \
  HEDDLE_BLAS_COMPLEX(HEDDLE_HIPBLAS_ROW, X, hipblasC, hipComplex, float, hipblasIc, hipblasSc, hipblasCs)             \
  HEDDLE_BLAS_COMPLEX(HEDDLE_HIPBLAS_ROW, X, hipblasZ, hipDoubleComplex, double, hipblasIz, hipblasDz, hipblasZd)      \
  HEDDLE_HIPBLAS_SOLVERS(X, hipblasC, hipComplex)                                                                      \
  HEDDLE_HIPBLAS_SOLVERS(X, hipblasZ, hipDoubleComplex)

// The Ex routines that take an execution type.
#define HEDDLE_HIPBLAS_EX_ROUTINES(X)                                                                                  \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasAxpy, Ex, axpy, axpy_ex, void, void)                                                 \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasDot, Ex, dot, dot_ex, void, void)                                                    \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasDotc, Ex, dotc, dot_ex, void, void)                                                  \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasNrm2, Ex, nrm2, nrm2_ex, void, void)                                                 \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasRot, Ex, rot, rot_ex, void, void)                                                    \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasScal, Ex, scal, scal_ex, void, void)                                                 \
  HEDDLE_HIPBLAS_FORMS(X, hipblasTrsm, Ex, , int, trsm, trsm_ex, void, void)

// The algorithm and the flags are only hints, so any value is accepted.
#define HEDDLE_HIPBLAS_MIXED_PRODUCTS(X)                                                                               \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasGemm, Ex, gemm_ex, gemm_ex, float, float)                                            \
  HEDDLE_HIPBLAS_WIDTHS(X, hipblasGemm, ExWithFlags, gemm_ex, gemm_with_flags, float, float)

// clang-format on
