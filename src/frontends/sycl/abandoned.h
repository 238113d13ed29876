#pragma once

#include "core/queue/task_queue.h"

namespace heddle::sycl_runtime {

/// Takes the tasks of a queue that is gone, and does not wait. A program that ends without a wait must still print
/// what its kernels do, and hear of their faults, so its exit waits a while for what the device already has.
void finish_by_exit(std::shared_ptr<TaskQueue> queue) noexcept;

}  // namespace heddle::sycl_runtime
