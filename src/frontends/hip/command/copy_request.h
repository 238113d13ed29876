// Every spelling of a copy becomes one CopyRequest, and that becomes the core's Copy.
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
  Offset origin;  // In bytes.
};

struct CopyRequest {
  CopyEnd to;
  CopyEnd from;
  Extent extent;  // In bytes.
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

/// A checked Copy, or a Marker if the request is empty.
Command copy_command(const CopyRequest& request);

}  // namespace heddle::hip
