// Every routine, as X(name, routine, precision, parameters after the handle).
// P is a precision's prefix, such as hipblasS. T is its type, R the type of its real part, and I the type of sizes.
#pragma once

// clang-format off

#define HEDDLE_BLAS_GEMM(X, I, P, T)                                                                                   \
  X(P##gemm, gemm, P, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k, const T* alpha, const T* A, \
    I lda, const T* B, I ldb, const T* beta, T* C, I ldc)                                                              \
  X(P##gemmBatched, gemm, P, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k, const T* alpha,      \
    const T* const A[], I lda, const T* const B[], I ldb, const T* beta, T* const C[], I ldc, I batchCount)            \
  X(P##gemmStridedBatched, gemm, P, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k,               \
    const T* alpha, const T* A, I lda, hipblasStride strideA, const T* B, I ldb, hipblasStride strideB, const T* beta, \
    T* C, I ldc, hipblasStride strideC, I batchCount)

#define HEDDLE_BLAS_EVERY_PRECISION(X, I, P, T, R)                                                                     \
  X(P##axpy, axpy, P, I n, const T* alpha, const T* x, I incx, T* y, I incy)                                           \
  X(P##copy, copy, P, I n, const T* x, I incx, T* y, I incy)                                                           \
  X(P##rot, rot, P, I n, T* x, I incx, T* y, I incy, const R* c, const T* s)                                           \
  X(P##rotg, rotg, P, T* a, T* b, R* c, T* s)                                                                          \
  X(P##scal, scal, P, I n, const T* alpha, T* x, I incx)                                                               \
  X(P##swap, swap, P, I n, T* x, I incx, T* y, I incy)                                                                 \
  X(P##gbmv, gbmv, P, hipblasOperation_t trans, I m, I n, I kl, I ku, const T* alpha, const T* A, I lda, const T* x,   \
    I incx, const T* beta, T* y, I incy)                                                                               \
  X(P##gemv, gemv, P, hipblasOperation_t trans, I m, I n, const T* alpha, const T* A, I lda, const T* x, I incx,       \
    const T* beta, T* y, I incy)                                                                                       \
  X(P##gemvBatched, gemv, P, hipblasOperation_t trans, I m, I n, const T* alpha, const T* const A[], I lda,            \
    const T* const x[], I incx, const T* beta, T* const y[], I incy, I batchCount)                                     \
  X(P##gemvStridedBatched, gemv, P, hipblasOperation_t trans, I m, I n, const T* alpha, const T* A, I lda,             \
    hipblasStride strideA, const T* x, I incx, hipblasStride stridex, const T* beta, T* y, I incy,                     \
    hipblasStride stridey, I batchCount)                                                                               \
  X(P##symv, symv, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* A, I lda, const T* x, I incx,              \
    const T* beta, T* y, I incy)                                                                                       \
  X(P##syr, syr, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, T* A, I lda)                      \
  X(P##tbmv, tbmv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, I k, const T* A,  \
    I lda, T* x, I incx)                                                                                               \
  X(P##tbsv, tbsv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, I k, const T* A,  \
    I lda, T* x, I incx)                                                                                               \
  X(P##tpmv, tpmv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, const T* AP,      \
    T* x, I incx)                                                                                                      \
  X(P##tpsv, tpsv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, const T* AP,      \
    T* x, I incx)                                                                                                      \
  X(P##trmv, trmv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, const T* A,       \
    I lda, T* x, I incx)                                                                                               \
  X(P##trsv, trsv, P, hipblasFillMode_t uplo, hipblasOperation_t trans, hipblasDiagType_t diag, I n, const T* A,       \
    I lda, T* x, I incx)                                                                                               \
  X(P##dgmm, dgmm, P, hipblasSideMode_t side, I m, I n, const T* A, I lda, const T* x, I incx, T* C, I ldc)            \
  X(P##geam, geam, P, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, const T* alpha, const T* A,      \
    I lda, const T* beta, const T* B, I ldb, T* C, I ldc)                                                              \
  X(P##symm, symm, P, hipblasSideMode_t side, hipblasFillMode_t uplo, I m, I n, const T* alpha, const T* A, I lda,     \
    const T* B, I ldb, const T* beta, T* C, I ldc)                                                                     \
  X(P##syrk, syrk, P, hipblasFillMode_t uplo, hipblasOperation_t trans, I n, I k, const T* alpha, const T* A, I lda,   \
    const T* beta, T* C, I ldc)                                                                                        \
  X(P##syr2k, syr2k, P, hipblasFillMode_t uplo, hipblasOperation_t trans, I n, I k, const T* alpha, const T* A, I lda, \
    const T* B, I ldb, const T* beta, T* C, I ldc)                                                                     \
  X(P##trmm, trmm, P, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t trans,                        \
    hipblasDiagType_t diag, I m, I n, const T* alpha, const T* A, I lda, const T* B, I ldb, T* C, I ldc)               \
  X(P##trsm, trsm, P, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t trans,                        \
    hipblasDiagType_t diag, I m, I n, const T* alpha, const T* A, I lda, T* B, I ldb)                                  \
  X(P##trsmBatched, trsm, P, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t trans,                 \
    hipblasDiagType_t diag, I m, I n, const T* alpha, const T* const A[], I lda, T* const B[], I ldb, I batchCount)    \
  HEDDLE_BLAS_GEMM(X, I, P, T)

#define HEDDLE_BLAS_REDUCTIONS(X, I, P, T, R, finder, measure)                                                         \
  X(finder##amax, amax, P, I n, const T* x, I incx, I* result)                                                         \
  X(finder##amin, amin, P, I n, const T* x, I incx, I* result)                                                         \
  X(measure##asum, asum, P, I n, const T* x, I incx, R* result)                                                        \
  X(measure##nrm2, nrm2, P, I n, const T* x, I incx, R* result)

#define HEDDLE_BLAS_REAL(X, I, P, T)                                                                                   \
  X(P##dot, dot, P, I n, const T* x, I incx, const T* y, I incy, T* result)                                            \
  X(P##rotm, rotm, P, I n, T* x, I incx, T* y, I incy, const T* param)                                                 \
  X(P##rotmg, rotmg, P, T* d1, T* d2, T* x1, const T* y1, T* param)                                                    \
  X(P##ger, ger, P, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* A, I lda)                     \
  X(P##sbmv, sbmv, P, hipblasFillMode_t uplo, I n, I k, const T* alpha, const T* A, I lda, const T* x, I incx,         \
    const T* beta, T* y, I incy)                                                                                       \
  X(P##spmv, spmv, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* AP, const T* x, I incx, const T* beta,     \
    T* y, I incy)                                                                                                      \
  X(P##spr, spr, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, T* AP)                            \
  X(P##spr2, spr2, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* AP)      \
  X(P##syr2, syr2, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* A,       \
    I lda)                                                                                                             \
  HEDDLE_BLAS_EVERY_PRECISION(X, I, P, T, T)

#define HEDDLE_BLAS_COMPLEX(X, I, P, T, R, mixed)                                                                      \
  X(P##dotc, dotc, P, I n, const T* x, I incx, const T* y, I incy, T* result)                                          \
  X(P##dotu, dot, P, I n, const T* x, I incx, const T* y, I incy, T* result)                                           \
  X(mixed##rot, real_rot, P, I n, T* x, I incx, T* y, I incy, const R* c, const R* s)                                  \
  X(mixed##scal, real_scal, P, I n, const R* alpha, T* x, I incx)                                                      \
  X(P##gerc, gerc, P, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* A, I lda)                   \
  X(P##geru, geru, P, I m, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* A, I lda)                   \
  X(P##hbmv, hbmv, P, hipblasFillMode_t uplo, I n, I k, const T* alpha, const T* A, I lda, const T* x, I incx,         \
    const T* beta, T* y, I incy)                                                                                       \
  X(P##hemv, hemv, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* A, I lda, const T* x, I incx,              \
    const T* beta, T* y, I incy)                                                                                       \
  X(P##her, her, P, hipblasFillMode_t uplo, I n, const R* alpha, const T* x, I incx, T* A, I lda)                      \
  X(P##her2, her2, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* A,       \
    I lda)                                                                                                             \
  X(P##hpmv, hpmv, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* AP, const T* x, I incx, const T* beta,     \
    T* y, I incy)                                                                                                      \
  X(P##hpr, hpr, P, hipblasFillMode_t uplo, I n, const R* alpha, const T* x, I incx, T* AP)                            \
  X(P##hpr2, hpr2, P, hipblasFillMode_t uplo, I n, const T* alpha, const T* x, I incx, const T* y, I incy, T* AP)      \
  X(P##hemm, hemm, P, hipblasSideMode_t side, hipblasFillMode_t uplo, I m, I n, const T* alpha, const T* A, I lda,     \
    const T* B, I ldb, const T* beta, T* C, I ldc)                                                                     \
  X(P##herk, herk, P, hipblasFillMode_t uplo, hipblasOperation_t trans, I n, I k, const R* alpha, const T* A, I lda,   \
    const R* beta, T* C, I ldc)                                                                                        \
  X(P##her2k, her2k, P, hipblasFillMode_t uplo, hipblasOperation_t trans, I n, I k, const T* alpha, const T* A, I lda, \
    const T* B, I ldb, const R* beta, T* C, I ldc)                                                                     \
  HEDDLE_BLAS_EVERY_PRECISION(X, I, P, T, R)

// The Ex routines, which take their data types as arguments.
#define HEDDLE_BLAS_EX(X, I)                                                                                           \
  X(hipblasAxpyEx, axpy, hipblasEx, I n, const void* alpha, hipDataType alphaType, const void* x, hipDataType xType,   \
    I incx, void* y, hipDataType yType, I incy, hipDataType executionType)                                             \
  X(hipblasDotEx, dot, hipblasEx, I n, const void* x, hipDataType xType, I incx, const void* y, hipDataType yType,     \
    I incy, void* result, hipDataType resultType, hipDataType executionType)                                           \
  X(hipblasDotcEx, dotc, hipblasEx, I n, const void* x, hipDataType xType, I incx, const void* y, hipDataType yType,   \
    I incy, void* result, hipDataType resultType, hipDataType executionType)                                           \
  X(hipblasNrm2Ex, nrm2, hipblasEx, I n, const void* x, hipDataType xType, I incx, void* result,                       \
    hipDataType resultType, hipDataType executionType)                                                                 \
  X(hipblasScalEx, scal, hipblasEx, I n, const void* alpha, hipDataType alphaType, void* x, hipDataType xType, I incx, \
    hipDataType executionType)                                                                                         \
  X(hipblasGemmEx, gemm, hipblasEx, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k,               \
    const void* alpha, const void* A, hipDataType aType, I lda, const void* B, hipDataType bType, I ldb,               \
    const void* beta, void* C, hipDataType cType, I ldc, hipblasComputeType_t computeType, hipblasGemmAlgo_t algo)     \
  X(hipblasGemmBatchedEx, gemm, hipblasEx, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k,        \
    const void* alpha, const void* const A[], hipDataType aType, I lda, const void* const B[], hipDataType bType,      \
    I ldb, const void* beta, void* const C[], hipDataType cType, I ldc, I batchCount,                                  \
    hipblasComputeType_t computeType, hipblasGemmAlgo_t algo)                                                          \
  X(hipblasGemmStridedBatchedEx, gemm, hipblasEx, hipblasOperation_t transA, hipblasOperation_t transB, I m, I n, I k, \
    const void* alpha, const void* A, hipDataType aType, I lda, hipblasStride strideA, const void* B,                  \
    hipDataType bType, I ldb, hipblasStride strideB, const void* beta, void* C, hipDataType cType, I ldc,              \
    hipblasStride strideC, I batchCount, hipblasComputeType_t computeType, hipblasGemmAlgo_t algo)

#define HEDDLE_BLAS_ROUTINES(X, I)                                                                                     \
  HEDDLE_BLAS_REAL(X, I, hipblasS, float)                                                                              \
  HEDDLE_BLAS_REAL(X, I, hipblasD, double)                                                                             \
  HEDDLE_BLAS_COMPLEX(X, I, hipblasC, hipComplex, float, hipblasCs)                                                    \
  HEDDLE_BLAS_COMPLEX(X, I, hipblasZ, hipDoubleComplex, double, hipblasZd)                                             \
  HEDDLE_BLAS_REDUCTIONS(X, I, hipblasS, float, float, hipblasIs, hipblasS)                                            \
  HEDDLE_BLAS_REDUCTIONS(X, I, hipblasD, double, double, hipblasId, hipblasD)                                          \
  HEDDLE_BLAS_REDUCTIONS(X, I, hipblasC, hipComplex, float, hipblasIc, hipblasSc)                                      \
  HEDDLE_BLAS_REDUCTIONS(X, I, hipblasZ, hipDoubleComplex, double, hipblasIz, hipblasDz)                               \
  HEDDLE_BLAS_GEMM(X, I, hipblasH, hipblasHalf)                                                                        \
  HEDDLE_BLAS_EX(X, I)

#define HEDDLE_BLAS_SOLVERS_OF(X, I, P, T)                                                                             \
  X(P##gelsBatched, gels, P, hipblasOperation_t trans, I m, I n, I nrhs, T* const A[], I lda, T* const B[], I ldb,     \
    int* info, int* deviceInfo, I batchCount)                                                                          \
  X(P##geqrfBatched, geqrf, P, I m, I n, T* const A[], I lda, T* const tau[], int* info, I batchCount)                 \
  X(P##getrfBatched, getrf, P, I n, T* const A[], I lda, int* ipiv, int* info, I batchCount)                           \
  X(P##getriBatched, getri, P, I n, T* const A[], I lda, int* ipiv, T* const C[], I ldc, int* info, I batchCount)      \
  X(P##getrsBatched, getrs, P, hipblasOperation_t trans, I n, I nrhs, T* const A[], I lda, const int* ipiv,            \
    T* const B[], I ldb, int* info, I batchCount)

// The solvers have no _64 variants.
#define HEDDLE_BLAS_SOLVERS(X)                                                                                         \
  HEDDLE_BLAS_SOLVERS_OF(X, int, hipblasS, float)                                                                      \
  HEDDLE_BLAS_SOLVERS_OF(X, int, hipblasD, double)                                                                     \
  HEDDLE_BLAS_SOLVERS_OF(X, int, hipblasC, hipComplex)                                                                 \
  HEDDLE_BLAS_SOLVERS_OF(X, int, hipblasZ, hipDoubleComplex)

// clang-format on
