// Threads for the host's share of the work: callbacks, host tasks and waits. They start as jobs need them, and end
// after a while with none. So any number of jobs can block, and wait for each other.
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
