// How rocBLAS's entry points report failures. rocSOLVER has the same statuses.
#pragma once

#include <rocblas/rocblas.h>

#include "libraries/common/api.h"

namespace heddle::rocblas {

constexpr rocblas_status status_for(libraries::Cause cause) {
  switch (cause) {
    using enum libraries::Cause;
    case invalid_handle:
      return rocblas_status_invalid_handle;
    case invalid_pointer:
      return rocblas_status_invalid_pointer;
    case invalid_size:
      return rocblas_status_invalid_size;
    case invalid_enum:
    case invalid_value:
      return rocblas_status_invalid_value;
    case not_supported:
      return rocblas_status_not_implemented;
    case out_of_memory:
      return rocblas_status_memory_error;
    default:
      return rocblas_status_internal_error;
  }
}

inline constexpr libraries::Api<rocblas_status, status_for, rocblas_status_to_string> api;

}  // namespace heddle::rocblas
