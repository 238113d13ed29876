// hipBLAS: linear algebra on device memory, in a stream's order. Matrices are stored by columns. Link with -lhipblas.
#ifndef HIPBLAS_H
#define HIPBLAS_H

#include <hip/hip_runtime_api.h>
#include <hipblas/detail/routines.h>
#include <hipblas/detail/types.h>
#include <hipblas/hipblas-version.h>

__HEDDLE_API hipblasStatus_t hipblasCreate(hipblasHandle_t* handle);
__HEDDLE_API hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
__HEDDLE_API const char* hipblasStatusToString(hipblasStatus_t status);

__HEDDLE_API hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
__HEDDLE_API hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t* stream);
__HEDDLE_API hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
__HEDDLE_API hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t* mode);
__HEDDLE_API hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
__HEDDLE_API hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t* mode);
__HEDDLE_API hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
__HEDDLE_API hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t* mode);

/// Heddle's routines find their own workspace, so this only checks its arguments.
__HEDDLE_API hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void* address, size_t size);

// The Set functions copy to the device, and the Get functions copy from it.
#define HEDDLE_BLAS_COPIES(direction)                                                                              \
  __HEDDLE_API hipblasStatus_t hipblas##direction##Vector(int n, int size, const void* x, int incx, void* y,       \
                                                          int incy);                                               \
  __HEDDLE_API hipblasStatus_t hipblas##direction##VectorAsync(int n, int size, const void* x, int incx, void* y,  \
                                                               int incy, hipStream_t stream);                      \
  __HEDDLE_API hipblasStatus_t hipblas##direction##Matrix(int rows, int columns, int size, const void* A, int lda, \
                                                          void* B, int ldb);                                       \
  __HEDDLE_API hipblasStatus_t hipblas##direction##MatrixAsync(int rows, int columns, int size, const void* A,     \
                                                               int lda, void* B, int ldb, hipStream_t stream);
HEDDLE_BLAS_COPIES(Set)
HEDDLE_BLAS_COPIES(Get)
#undef HEDDLE_BLAS_COPIES

#define HEDDLE_HIPBLAS_DECLARE(...) HEDDLE_BLAS_DECLARE(HEDDLE_HIPBLAS, __VA_ARGS__)
// hipBLAS 2 gave the routines that take HIP's own types a second name, with _v2.
#define HEDDLE_HIPBLAS_DECLARE_TWICE(name, wide, ...) \
  HEDDLE_HIPBLAS_DECLARE(name, wide, __VA_ARGS__)     \
  __HEDDLE_API __typeof__(name##wide) name##_v2##wide __asm__(#name #wide);
HEDDLE_HIPBLAS_REAL_ROUTINES(HEDDLE_HIPBLAS_DECLARE)
HEDDLE_HIPBLAS_COMPLEX_ROUTINES(HEDDLE_HIPBLAS_DECLARE_TWICE)
HEDDLE_HIPBLAS_EX_ROUTINES(HEDDLE_HIPBLAS_DECLARE_TWICE)
HEDDLE_HIPBLAS_MIXED_PRODUCTS(HEDDLE_HIPBLAS_DECLARE_TWICE)
#undef HEDDLE_HIPBLAS_DECLARE_TWICE
#undef HEDDLE_HIPBLAS_DECLARE

#endif
