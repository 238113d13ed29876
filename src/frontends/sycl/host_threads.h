#pragma once

#include <functional>

namespace heddle::sycl_runtime {

/// Runs `job` on a thread that may block and may call the runtime. Jobs run side by side, up to a limit.
void run_on_host_thread(std::function<void()> job);

}  // namespace heddle::sycl_runtime
