#pragma once

#include <cstdint>

#include "backends/cpu/job.h"
#include "core/backend/queue.h"

namespace heddle::cpu {

class Device;

/// The kind of thread that is running a queue's commands: a pool worker, or a program's thread that waits for the
/// queue.
enum class Role : uint8_t { worker, waiter };

/// Whether the command calls the program's or a library's host code, which only a worker may run.
bool needs_worker(const Command& command);

/// Runs one queue's commands on the calling thread, with help from the workers for large ones.
struct CommandRunner {
  /// Returns false, having done nothing, if only a worker may run the command and `role` is not one.
  bool run(const Command& command, Role role) const noexcept;

  Device& device;
  Level level;
  backend::RunListener* listener;
};

/// Call this before waiting. If the thread is in a signal handler that interrupted it while it ran a command, that
/// command can never end, so this raises the device's fault and returns true. handlers.h explains how that is usually
/// avoided.
bool fail_interrupted_command();

}  // namespace heddle::cpu
