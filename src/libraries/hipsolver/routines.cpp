// hipSOLVER's routines, which are made from the table in its header.
#include "libraries/hipsolver/call.h"

namespace {

constexpr hipDataType kPrecision_float = HIP_R_32F, kPrecision_hipFloatComplex = HIP_C_32F;
constexpr hipDataType kPrecision_double = HIP_R_64F, kPrecision_hipDoubleComplex = HIP_C_64F;
constexpr hipDataType kPrecision_void{};  // An argument gives it.

}  // namespace

#define HEDDLE_SOLVER_DEFINE(action, name, routine, T, pairs)                      \
  hipsolverStatus_t name(hipsolverHandle_t handle __HEDDLE_PARAMETERS(pairs)) {    \
    heddle::hipsolver::Call call(heddle::solver::Method::routine, kPrecision_##T); \
    HEDDLE_STORE_ARGUMENTS(pairs);                                                 \
    return call.action(handle, #name);                                             \
  }
#define HEDDLE_SOLVER_ROUTINE(...) HEDDLE_SOLVER_DEFINE(run, __VA_ARGS__)
#define HEDDLE_SOLVER_QUERY(...) HEDDLE_SOLVER_DEFINE(query, __VA_ARGS__)
HEDDLE_SOLVER_ROUTINES(HEDDLE_SOLVER_ROUTINE, HEDDLE_SOLVER_QUERY)
