// The library's side of sycl::handler, which collects a command group's action, accessors and dependencies.
#pragma once

#include <map>
#include <optional>
#include <sycl/context.hpp>
#include <sycl/kernel_bundle.hpp>

#include "frontends/sycl/accessor_state.h"
#include "frontends/sycl/scratch.h"

namespace heddle::sycl_runtime {

using sycl::detail::AccessorState;
using sycl::detail::ActionKind;

struct ExecutableState;

struct Requirement {
  std::shared_ptr<AccessorState> accessor;
  /// Keeps the buffer from being destroyed, and so written back, before the task has declared its use.
  std::shared_ptr<sycl::detail::BufferState> buffer;
};

/// What a command group does: either commands on its device, or a function on the host.
struct Work {
  std::vector<Command> commands;
  std::function<void()> host_function;
  std::vector<Requirement> requirements;
};

/// The requirements' uses of their buffers, on the device `place`, or on the host if `place` is null.
std::vector<StorageUse> uses_of(std::span<const Requirement> requirements, Device* place);

/// Everything that a command group function tells its handler. The queue then turns it into a task.
class CommandGroup {
 public:
  /// If `scratch_pool` is null, the group allocates its own scratch memory.
  CommandGroup(Device& device, const sycl::context& context, ScratchPool* scratch_pool)
      : device_(device), context_(context), scratch_pool_(scratch_pool) {}

  /// While this thread copies a kernel or a host task into a group, that group; otherwise null. An accessor's copy
  /// constructor uses it to find the address that the copy must hold.
  static inline thread_local const CommandGroup* capturing = nullptr;

  Device& device() const { return device_; }
  const sycl::context& context() const { return context_; }
  std::optional<ActionKind> action() const { return action_; }
  /// Where the action uses its buffers: the device, or null for a host task.
  Device* place() const { return action_ == ActionKind::host_task ? nullptr : &device(); }

  /// Throws errc::runtime if the group already has an action.
  void begin_action(ActionKind kind);
  void add(Command&& command);
  void set_host_function(std::function<void()> function) { work_.host_function = std::move(function); }
  /// Adds a command that runs after the action. It is ignored if the action is a host task.
  void add_epilogue(Command command) { epilogue_.push_back(std::move(command)); }
  /// Temporary device memory, which stays alive for the commands that are added after this call.
  std::byte* scratch(size_t bytes);
  std::byte* scratch_header() const { return scratch_.memory.get(); }

  void require(const std::shared_ptr<AccessorState>& accessor);
  /// The address of the accessor's first element where the action runs. Throws errc::kernel_argument unless the
  /// accessor was passed to require().
  std::byte* address_of(const AccessorState& accessor) const;

  size_t allocate_local(const sycl::range<3>& count, size_t element_bytes, size_t alignment);
  size_t local_bytes() const { return local_bytes_; }

  Work take_work();
  Scratch take_scratch() { return std::move(scratch_); }

  bool uses_buffers() const { return !work_.requirements.empty(); }

  Events events;
  Barrier barrier;
  std::unique_ptr<sycl::detail::ConstantTable> constants;
  std::optional<sycl::detail::Bundle> bundle;
  std::map<int, sycl::detail::KernelArgument> arguments;
  std::shared_ptr<GraphState> recorder;       // If set, the work is recorded in this graph instead of running.
  std::shared_ptr<ExecutableState> replayed;  // If set, the group's action is to run this graph.

 private:
  Device& device_;
  const sycl::context& context_;
  ScratchPool* const scratch_pool_;
  std::optional<ActionKind> action_;
  Work work_;
  std::vector<Command> epilogue_;
  Scratch scratch_;
  size_t local_bytes_ = 0;
  std::vector<std::pair<size_t, size_t>> local_parts_;  // The offset and size of each local accessor, for the checker.
};

}  // namespace heddle::sycl_runtime
