// A thread pool for callbacks, host tasks and waits. It grows whenever a job would otherwise wait, so any number of
// jobs can block on each other, and idle threads end after a while.
#pragma once

#include <functional>
#include <memory>

namespace heddle {

/// While the result is kept, at least one thread exists, so that a job which was accepted can run later even if the
/// system then has no more threads to give. Throws Status::system if there is none and none can be started.
std::shared_ptr<const void> reserve_host_thread();

/// The job may block and may call the runtime, but must not throw. Throws as reserve_host_thread does, and so never
/// while a reservation is held.
void run_on_host_thread(std::function<void()> job);

}  // namespace heddle
