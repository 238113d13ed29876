// hipBLAS: linear algebra on device memory, in a stream's order. Matrices are stored by columns. Link with -lhipblas.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hipblas/detail/routines.h>
#include <hipblas/detail/types.h>

#define hipblasVersionMajor 3
#define hipblasVersionMinor 0
#define hipblasVersionPatch 0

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

#define HEDDLE_BLAS_DECLARE(name, routine, precision, ...) \
  __HEDDLE_API hipblasStatus_t name(hipblasHandle_t handle, __VA_ARGS__);
#define HEDDLE_BLAS_DECLARE_64(name, ...) HEDDLE_BLAS_DECLARE(name##_64, __VA_ARGS__)
HEDDLE_BLAS_ROUTINES(HEDDLE_BLAS_DECLARE, int)
HEDDLE_BLAS_ROUTINES(HEDDLE_BLAS_DECLARE_64, int64_t)
HEDDLE_BLAS_SOLVERS(HEDDLE_BLAS_DECLARE)
#undef HEDDLE_BLAS_DECLARE_64
#undef HEDDLE_BLAS_DECLARE
