#pragma once

#include <map>
#include <optional>
#include <sycl/context.hpp>
#include <sycl/kernel_bundle.hpp>

#include "frontends/sycl/buffer.h"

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
  std::vector<size_t> predecessors;  // Among a graph's steps, if their order is checked.
};

/// What a handler is told, until it becomes a task.
class CommandGroup {
 public:
  CommandGroup(const std::shared_ptr<Channel>& channel, const sycl::context& context)
      : channel_(channel), context_(context) {}
  /// Does again what an earlier group did.
  CommandGroup(const std::shared_ptr<Channel>& channel, const sycl::context& context, Work work);

  /// The group for which this thread is copying a kernel or a host task, or null.
  static inline thread_local const CommandGroup* capturing = nullptr;

  Device& device() const { return channel_->device(); }
  const sycl::context& context() const { return context_; }
  std::optional<ActionKind> action() const { return action_; }

  /// Throws errc::runtime if there is one already.
  void begin_action(ActionKind kind);
  void add(Command&& command);
  void set_host_function(std::function<void()> function) { work_.host_function = std::move(function); }
  /// For after the action, if that runs on the device.
  void add_epilogue(Command command) { epilogue_.push_back(std::move(command)); }
  /// Device memory for the commands that are added after this.
  std::byte* scratch(size_t bytes);
  std::byte* scratch_header() const { return scratch_.get(); }

  void require(const std::shared_ptr<AccessorState>& accessor);
  /// Where the action will find the first element. Throws errc::kernel_argument unless the accessor was required.
  std::byte* address_of(const AccessorState& accessor) const;

  size_t allocate_local(const sycl::range<3>& count, size_t element_bytes, size_t alignment);
  size_t local_bytes() const { return local_bytes_; }

  /// The task, not yet scheduled, with all dependencies but those that the queue's order adds.
  TaskPointer make_task();
  Work take_work();

  /// True if it is only commands for the device, and follows nothing but its queue's order.
  bool is_direct() const {
    return work_.host_function == nullptr && work_.requirements.empty() && epilogue_.empty() && events.empty() &&
           !is_barrier && replayed == nullptr;
  }
  TaskPointer issue_at_once() { return Task::issue_at_once(channel_, work_.commands); }

  Tasks events;
  bool is_barrier = false;
  bool waits_for_queue = false;
  std::unique_ptr<sycl::detail::ConstantTable> constants;
  std::optional<sycl::detail::Bundle> bundle;
  std::map<int, sycl::detail::KernelArgument> arguments;
  std::shared_ptr<GraphState> recorder;       // The graph that gets the work, in place of a queue.
  std::shared_ptr<ExecutableState> replayed;  // The graph that is the work.

 private:
  Device* place() const { return action_ == ActionKind::host_task ? nullptr : &device(); }

  const std::shared_ptr<Channel>& channel_;
  const sycl::context& context_;
  std::optional<ActionKind> action_;
  Work work_;
  std::vector<Command> epilogue_;
  std::shared_ptr<std::byte> scratch_;
  size_t local_bytes_ = 0;
  std::vector<std::pair<size_t, size_t>> local_parts_;  // For an observer.
};

}  // namespace heddle::sycl_runtime
