#include "libraries/hipsolver/objects.h"

using namespace heddle::hipsolver;
using namespace heddle::libraries;

hipsolverStatus_t heddle::hipsolver::status_for(Cause cause) {
  switch (cause) {
    case Cause::invalid_handle:
    case Cause::not_initialized:
      return HIPSOLVER_STATUS_NOT_INITIALIZED;
    case Cause::invalid_pointer:
    case Cause::invalid_size:
    case Cause::invalid_value:
      return HIPSOLVER_STATUS_INVALID_VALUE;
    case Cause::invalid_enum:
      return HIPSOLVER_STATUS_INVALID_ENUM;
    case Cause::not_supported:
      return HIPSOLVER_STATUS_NOT_SUPPORTED;
    case Cause::out_of_memory:
      return HIPSOLVER_STATUS_ALLOC_FAILED;
    case Cause::execution_failed:
      return HIPSOLVER_STATUS_EXECUTION_FAILED;
    default:
      return HIPSOLVER_STATUS_INTERNAL_ERROR;
  }
}

const char* heddle::hipsolver::name_of(hipsolverStatus_t status) {
  static constexpr const char* kNames[] = {
      "HIPSOLVER_STATUS_SUCCESS",           "HIPSOLVER_STATUS_NOT_INITIALIZED", "HIPSOLVER_STATUS_ALLOC_FAILED",
      "HIPSOLVER_STATUS_INVALID_VALUE",     "HIPSOLVER_STATUS_MAPPING_ERROR",   "HIPSOLVER_STATUS_EXECUTION_FAILED",
      "HIPSOLVER_STATUS_INTERNAL_ERROR",    "HIPSOLVER_STATUS_NOT_SUPPORTED",   "HIPSOLVER_STATUS_ARCH_MISMATCH",
      "HIPSOLVER_STATUS_HANDLE_IS_NULLPTR", "HIPSOLVER_STATUS_INVALID_ENUM"};
  return kNames[status];  // No call returns a later one.
}

namespace {

void create_handle(hipsolverHandle_t* handle) {
  if (handle == nullptr) refuse_with(HIPSOLVER_STATUS_HANDLE_IS_NULLPTR);
  const auto context = std::make_shared<Handle>();
  context->device();  // Fails if there is none.
  publish(handle, context);
}

void set_mode(hipsolverHandle_t handle, hipsolverDeterministicMode_t mode) {
  const auto context = look_up<Handle>(handle);
  index_in(mode, HIPSOLVER_DETERMINISTIC_RESULTS, HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
  context->mode = mode;
}

/// Reports the sweeps or the residual of the last call. Both are 0, since the engine does not count sweeps and leaves
/// nothing off the diagonal.
template <class T>
void report(hipsolverHandle_t handle, const JacobiInfo& info, T* result) {
  look_up<Handle>(handle);
  need(info.last_use != JacobiInfo::Use::batched, Cause::not_supported);
  need(info.last_use != JacobiInfo::Use::none, Cause::internal);  // That is ROCm's status.
  deref(result) = 0;
}

}  // namespace

#define HEDDLE_SOLVER_FUNCTION(name, body, ...) \
  hipsolverStatus_t name(__VA_ARGS__) {         \
    return api([&] { body; });                  \
  }

// NOLINTBEGIN(bugprone-macro-parentheses): Info is a type.
#define HEDDLE_SOLVER_JACOBI(P, Info, name)                                                                         \
  HEDDLE_SOLVER_FUNCTION(P##Create##Info, publish(info, std::make_shared<Info>()), void** info)                     \
  HEDDLE_SOLVER_FUNCTION(P##Destroy##Info, destroy<Info>(info, Cause::invalid_value), void* info)                   \
  HEDDLE_SOLVER_FUNCTION(P##X##name##SetMaxSweeps, need(look_up<Info>(info, Cause::invalid_value) && sweeps > 0),   \
                         void* info, int sweeps)                                                                    \
  HEDDLE_SOLVER_FUNCTION(P##X##name##SetSortEig, look_up<Info>(info, Cause::invalid_value), void* info, int)        \
  HEDDLE_SOLVER_FUNCTION(P##X##name##SetTolerance, look_up<Info>(info, Cause::invalid_value), void* info, double)   \
  HEDDLE_SOLVER_FUNCTION(P##X##name##GetResidual,                                                                   \
                         report(handle, *look_up<Info>(info, Cause::invalid_value), residual), void* handle,        \
                         void* info, double* residual)                                                              \
  HEDDLE_SOLVER_FUNCTION(P##X##name##GetSweeps, report(handle, *look_up<Info>(info, Cause::invalid_value), sweeps), \
                         void* handle, void* info, int* sweeps)
// NOLINTEND(bugprone-macro-parentheses)

#define HEDDLE_SOLVER_INTERFACE(P)                                                                                    \
  HEDDLE_SOLVER_FUNCTION(P##Create, create_handle(handle), void** handle)                                             \
  HEDDLE_SOLVER_FUNCTION(P##Destroy, destroy<Handle>(handle), void* handle)                                           \
  HEDDLE_SOLVER_FUNCTION(P##SetStream, look_up<Handle>(handle)->set_stream(stream), void* handle, hipStream_t stream) \
  HEDDLE_SOLVER_FUNCTION(P##GetStream, deref(stream) = look_up<Handle>(handle)->stream(), void* handle,               \
                         hipStream_t* stream)                                                                         \
  HEDDLE_SOLVER_FUNCTION(P##SetDeterministicMode, set_mode(handle, mode), void* handle,                               \
                         hipsolverDeterministicMode_t mode)                                                           \
  HEDDLE_SOLVER_FUNCTION(P##GetDeterministicMode, deref(mode) = look_up<Handle>(handle)->mode, void* handle,          \
                         hipsolverDeterministicMode_t* mode)                                                          \
  HEDDLE_SOLVER_JACOBI(P, GesvdjInfo, gesvdj)                                                                         \
  HEDDLE_SOLVER_JACOBI(P, SyevjInfo, syevj)

HEDDLE_SOLVER_INTERFACE(hipsolver)
HEDDLE_SOLVER_INTERFACE(hipsolverDn)

hipsolverStatus_t hipsolverDnCreateParams(hipsolverDnParams_t* params) {
  return api([&] { publish(params, std::make_shared<Params>()); });
}

hipsolverStatus_t hipsolverDnDestroyParams(hipsolverDnParams_t params) {
  return api([&] { destroy<Params>(params, Cause::invalid_value); });
}

// ROCm has no choice of algorithms either.
hipsolverStatus_t hipsolverDnSetAdvOptions(hipsolverDnParams_t, hipsolverDnFunction_t, hipsolverAlgMode_t) {
  return api([] { refuse(Cause::not_supported); });
}
