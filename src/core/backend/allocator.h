#pragma once

#include <cstddef>

#include "core/device_info.h"

namespace heddle::backend {

/// Every allocation is aligned to this at least. The core provides larger alignments by asking for more.
inline constexpr size_t kAllocationAlignment = 256;

/// All devices share one address space with the host.
class Allocator {
 public:
  virtual ~Allocator() = default;

  /// `kind` is device, pinned or managed, and `size` is not 0. Pinned memory serves every device of the back end.
  /// Throws out_of_memory, which leaves the device usable.
  virtual void* allocate(MemoryKind kind, size_t size) = 0;

  /// Takes what allocate took and gave. It is called by whichever thread drops the last reference.
  virtual void free(MemoryKind kind, void* address, size_t size) noexcept = 0;

  /// Lets kernels and asynchronous copies use the program's own memory, at the same address.
  virtual void register_host(void* address, size_t size) = 0;
  virtual void unregister_host(void* address) noexcept = 0;

  virtual size_t available_bytes() = 0;
};

}  // namespace heddle::backend
