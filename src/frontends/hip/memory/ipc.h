// Memory shared between processes (hipIpc*MemHandle). Shared events are in stream/event.cpp.
#pragma once

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

// The bodies of hipIpcGetMemHandle and hipIpcOpenMemHandle. Memory pools use them to export and import pointers.
hipIpcMemHandle_t share_memory(const void* address);
void* open_memory(Device& device, const hipIpcMemHandle_t& handle);
/// Undoes one open_memory. Returns false if `address` is not in imported memory.
bool close_memory(const void* address);

/// Forgets the memory that was imported to the device, for hipDeviceReset.
void forget_imports(const Device& device);

}  // namespace heddle::hip
