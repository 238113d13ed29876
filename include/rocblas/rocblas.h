// rocBLAS: linear algebra on device memory, in a stream's order. Matrices are stored by columns. Link with -lrocblas.
#ifndef ROCBLAS_H
#define ROCBLAS_H

#include <rocblas/internal/rocblas-auxiliary.h>
#include <rocblas/internal/rocblas-functions.h>
#include <rocblas/internal/rocblas-types.h>
#include <rocblas/internal/rocblas-version.h>

#endif
