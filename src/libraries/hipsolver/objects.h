// hipSOLVER's handle, its objects of parameters, and its statuses.
#pragma once

#include <hipsolver/hipsolver.h>

#include <atomic>

#include "libraries/common/context.h"

namespace heddle::hipsolver {

hipsolverStatus_t status_for(libraries::Cause cause);
const char* name_of(hipsolverStatus_t status);
inline constexpr libraries::Api<hipsolverStatus_t, status_for, name_of> api;

struct Handle : libraries::Context {
  /// It is only reported back, since results are reproducible in either mode.
  hipsolverDeterministicMode_t mode = HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS;
};

/// A Jacobi routine's tolerance and limit on sweeps only permit a less accurate result, and its values may always be
/// sorted. So none of those needs to be kept.
struct JacobiInfo : libraries::Object {
  enum class Use : uint8_t { none, single, batched };
  std::atomic<Use> last_use = Use::none;
};
struct SyevjInfo : JacobiInfo {};
struct GesvdjInfo : JacobiInfo {};

struct Params : libraries::Object {};

}  // namespace heddle::hipsolver
