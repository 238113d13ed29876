#pragma once

#include <cstdint>

#include "backends/cpu/job.h"
#include "core/backend/queue.h"

namespace heddle::cpu {

class Device;

/// Who runs a queue's commands: a worker, or a thread of the program's that waits for them.
enum class Role : uint8_t { worker, waiter };

/// Whether it runs code of the program's or a library's, which a waiter's thread must not.
bool needs_worker(const Command& command);

/// Runs one queue's commands on the calling thread, which shares large ones with the workers.
struct CommandRunner {
  /// False, with nothing done, for a command that only a worker may run.
  bool run(const Command& command, Role role) const noexcept;

  Device& device;
  Level level;
  backend::RunListener* listener;
};

/// For a thread that is about to wait. If it is in a signal handler that interrupted its own run of a command, that
/// command can never end, so this fails the device and returns true. See handlers.h for how that is avoided.
bool fail_interrupted_command();

}  // namespace heddle::cpu
