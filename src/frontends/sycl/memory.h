#pragma once

#include <cstddef>
#include <memory>

#include "core/device/device_info.h"

namespace heddle {
class Device;
}

namespace heddle::sycl_runtime {

/// The runtime's own memory, which is freed with its last reference. Throws errc::memory_allocation.
std::shared_ptr<std::byte> allocate_owned(Device& device, MemoryKind kind, size_t bytes);

}  // namespace heddle::sycl_runtime
