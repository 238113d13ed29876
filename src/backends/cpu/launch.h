#pragma once

#include "core/module/launch.h"

namespace heddle::cpu {

class BlockWatcher;
class Device;

/// Runs every block, on this thread and the workers. A failure raises the device's fault.
void run_launch(const Launch& launch, Device& device, BlockWatcher* watcher = nullptr);

}  // namespace heddle::cpu
