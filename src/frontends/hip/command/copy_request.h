// Each of HIP's many ways to describe a copy is converted to a CopyRequest, and from there to the core's Copy.
#pragma once

#include "core/queue/command.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

struct CopyEnd {
  static CopyEnd linear(const void* address) { return {{const_cast<void*>(address)}}; }

  /// Refuses a pitch that is narrower than `width`.
  static CopyEnd pitched(const void* address, size_t pitch, size_t width);

  /// Refuses a null array.
  static CopyEnd in_array(hipArray_const_t array, size_t x, size_t y = 0);

  hipPitchedPtr memory{};  // A pitch or `ysize` of 0 means tightly packed.
  hipArray_t array = nullptr;
  Offset origin;  // `x` is in bytes, for arrays too.
};

struct CopyRequest {
  CopyEnd to;
  CopyEnd from;
  Extent extent;  // The width is in bytes, for arrays too.
  hipMemcpyKind kind = hipMemcpyDefault;
};

CopyRequest linear_copy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
CopyRequest copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind);
CopyRequest copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind);
CopyRequest to_request(const hipMemcpy3DParms& copy);
CopyRequest to_request(const HIP_MEMCPY3D& copy);
CopyRequest to_request(const hip_Memcpy2D& copy);

hipMemcpy3DParms to_runtime_copy(const CopyRequest& request);
HIP_MEMCPY3D to_driver_copy(const CopyRequest& request);

/// Validates the request and returns a Copy command, or a Marker if there is nothing to copy.
Command copy_command(const CopyRequest& request);

}  // namespace heddle::hip
