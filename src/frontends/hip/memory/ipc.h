// Memory that processes share. event.cpp has the events.
#pragma once

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

// What hipIpcGetMemHandle and hipIpcOpenMemHandle do, for pools too.
hipIpcMemHandle_t share_memory(const void* address);
void* open_memory(Device& device, const hipIpcMemHandle_t& handle);
/// False if it is not another process's memory.
bool close_memory(const void* address);

/// For hipDeviceReset.
void forget_imports(const Device& device);

}  // namespace heddle::hip
