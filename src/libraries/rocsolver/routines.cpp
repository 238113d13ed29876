// rocSOLVER's routines, which are made from the table in its header.
#include "libraries/rocsolver/call.h"

namespace {

constexpr hipDataType kPrecision_float = HIP_R_32F, kPrecision_rocblas_float_complex = HIP_C_32F;
constexpr hipDataType kPrecision_double = HIP_R_64F, kPrecision_rocblas_double_complex = HIP_C_64F;

}  // namespace

#define HEDDLE_ROC_DEFINE(name, routine, T, pairs)                                 \
  rocblas_status name(rocblas_handle handle __HEDDLE_PARAMETERS(pairs)) {          \
    heddle::rocsolver::Call call(heddle::solver::Method::routine, kPrecision_##T); \
    HEDDLE_STORE_ARGUMENTS(pairs);                                                 \
    return call.run(handle, #name);                                                \
  }
HEDDLE_ROCSOLVER_ROUTINES(HEDDLE_ROC_DEFINE)
