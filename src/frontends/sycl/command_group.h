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
  std::shared_ptr<sycl::detail::BufferState> buffer;  // It must not write back before the task is known to it.
};

/// What a command group does: commands on its device, or else a function on the host.
struct Work {
  std::vector<Command> commands;
  std::function<void()> host_function;
  std::vector<Requirement> requirements;
};

/// By a device, or with null by the host.
std::vector<StorageUse> uses_of(std::span<const Requirement> requirements, Device* place);

/// What a handler is told, until it becomes a task.
class CommandGroup {
 public:
  /// With no pool, its scratch memory is its own.
  CommandGroup(Device& device, const sycl::context& context, ScratchPool* scratch_pool)
      : device_(device), context_(context), scratch_pool_(scratch_pool) {}

  /// The group for which this thread is copying a kernel or a host task, or null.
  static inline thread_local const CommandGroup* capturing = nullptr;

  Device& device() const { return device_; }
  const sycl::context& context() const { return context_; }
  std::optional<ActionKind> action() const { return action_; }
  /// Where it uses buffers: on its device, or for null on the host.
  Device* place() const { return action_ == ActionKind::host_task ? nullptr : &device(); }

  /// Throws errc::runtime if there is one already.
  void begin_action(ActionKind kind);
  void add(Command&& command);
  void set_host_function(std::function<void()> function) { work_.host_function = std::move(function); }
  /// For after the action, if that runs on the device.
  void add_epilogue(Command command) { epilogue_.push_back(std::move(command)); }
  /// Device memory for the commands that are added after this.
  std::byte* scratch(size_t bytes);
  std::byte* scratch_header() const { return scratch_.memory.get(); }

  void require(const std::shared_ptr<AccessorState>& accessor);
  /// Where the action will find the first element. Throws errc::kernel_argument unless the accessor was required.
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
  std::shared_ptr<GraphState> recorder;       // The graph that gets the work, in place of a queue.
  std::shared_ptr<ExecutableState> replayed;  // The graph that is the work.

 private:
  Device& device_;
  const sycl::context& context_;
  ScratchPool* const scratch_pool_;
  std::optional<ActionKind> action_;
  Work work_;
  std::vector<Command> epilogue_;
  Scratch scratch_;
  size_t local_bytes_ = 0;
  std::vector<std::pair<size_t, size_t>> local_parts_;  // For an observer.
};

}  // namespace heddle::sycl_runtime
