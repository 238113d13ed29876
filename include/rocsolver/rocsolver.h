// rocSOLVER: LAPACK's factorisations and eigensolvers on device memory, in the order of a rocBLAS handle's stream.
// Matrices are stored by columns. Link with -lrocsolver -lrocblas.
#ifndef ROCSOLVER_H
#define ROCSOLVER_H

#include <heddle/parameter_list.h>
#include <hip/hip_runtime_api.h>
#include <rocblas/rocblas.h>
#include <rocsolver/detail/routines.h>
#include <rocsolver/detail/types.h>
#include <rocsolver/rocsolver-version.h>

__HEDDLE_API rocblas_status rocsolver_get_version_string(char* buf, size_t len);
__HEDDLE_API rocblas_status rocsolver_get_version_string_size(size_t* len);

#define HEDDLE_ROC_DECLARE(name, routine, T, pairs) \
  __HEDDLE_API rocblas_status name(rocblas_handle handle __HEDDLE_PARAMETERS(pairs));
HEDDLE_ROCSOLVER_ROUTINES(HEDDLE_ROC_DECLARE)
#undef HEDDLE_ROC_DECLARE

#endif
