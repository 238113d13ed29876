#include "backends/cpu/command_runner.h"

#include "backends/cpu/device.h"
#include "backends/cpu/launch.h"
#include "backends/cpu/signals.h"
#include "backends/cpu/transfer.h"
#include "backends/cpu/workers.h"
#include "support/floating_point.h"

namespace heddle::cpu {
namespace {

[[gnu::tls_model("initial-exec")]] thread_local Device* at_work_for = nullptr;

void run_on_device(const Command& command, Device& device) {
  at_work_for = &device;
  if (const auto* launch = std::get_if<Launch>(&command.work)) {
    run_launch(*launch, device);
  } else if (const auto* copy = std::get_if<Copy>(&command.work)) {
    run_copy(*copy, device.workers());
  } else {
    run_fill(std::get<Fill>(command.work), device.workers());
  }
  at_work_for = nullptr;
}

}  // namespace

bool needs_worker(const Command& command) {
  return std::holds_alternative<HostCall>(command.work) || std::holds_alternative<LibraryCall>(command.work);
}

bool CommandRunner::run(const Command& command, Role role) const noexcept {
  if (role != Role::worker && needs_worker(command)) return false;
  const auto* call = std::get_if<HostCall>(&command.work);
  if (!call && device.fault().is_raised()) return true;
  Workers::current_level = level;
  void* const note = listener ? listener->starting(command) : nullptr;
  if (call) {
    const DefaultFloatingPoint mode;  // Undoes any change of mode by the function, since this thread runs kernels next.
    device.workers().call_out(call->function);
    recheck_signal_handlers();
  } else if (const auto* routine = std::get_if<LibraryCall>(&command.work)) {
    routine->function();
  } else {
    run_on_device(command, device);
  }
  if (listener) listener->finished(note);
  return true;
}

bool fail_interrupted_command() {
  if (at_work_for == nullptr) return false;
  at_work_for->fault().raise(Status::out_of_resources, "a signal handler waits for the command that it interrupted");
  return true;
}

}  // namespace heddle::cpu
