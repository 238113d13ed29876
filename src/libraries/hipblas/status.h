// How hipBLAS's entry points report failures. hipBLASLt has the same statuses.
#pragma once

#include <hipblas-common/hipblas-common.h>

#include <algorithm>

#include "libraries/common/api.h"

namespace heddle::hipblas {

constexpr hipblasStatus_t status_for(libraries::Cause cause) {
  switch (cause) {
    using enum libraries::Cause;
    case invalid_handle:
    case not_initialized:
      return HIPBLAS_STATUS_NOT_INITIALIZED;
    case invalid_enum:
      return HIPBLAS_STATUS_INVALID_ENUM;
    case not_supported:
      return HIPBLAS_STATUS_NOT_SUPPORTED;
    case out_of_memory:
      return HIPBLAS_STATUS_ALLOC_FAILED;
    case execution_failed:
      return HIPBLAS_STATUS_EXECUTION_FAILED;
    case internal:
      return HIPBLAS_STATUS_INTERNAL_ERROR;
    default:
      return HIPBLAS_STATUS_INVALID_VALUE;
  }
}

inline const char* name_of(hipblasStatus_t status) {
  static constexpr const char* kNames[] = {
      "HIPBLAS_STATUS_SUCCESS",           "HIPBLAS_STATUS_NOT_INITIALIZED", "HIPBLAS_STATUS_ALLOC_FAILED",
      "HIPBLAS_STATUS_INVALID_VALUE",     "HIPBLAS_STATUS_MAPPING_ERROR",   "HIPBLAS_STATUS_EXECUTION_FAILED",
      "HIPBLAS_STATUS_INTERNAL_ERROR",    "HIPBLAS_STATUS_NOT_SUPPORTED",   "HIPBLAS_STATUS_ARCH_MISMATCH",
      "HIPBLAS_STATUS_HANDLE_IS_NULLPTR", "HIPBLAS_STATUS_INVALID_ENUM",    "HIPBLAS_STATUS_UNKNOWN"};
  return kNames[std::min<unsigned>(status, HIPBLAS_STATUS_UNKNOWN)];
}

inline constexpr libraries::Api<hipblasStatus_t, status_for, name_of> api;

}  // namespace heddle::hipblas
