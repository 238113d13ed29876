#pragma once

#include "core/launch.h"

namespace heddle::cpu {

class Device;

/// Runs every block, on this thread and the workers. A failure raises the device's fault.
void run_launch(const Launch& launch, Device& device);

}  // namespace heddle::cpu
