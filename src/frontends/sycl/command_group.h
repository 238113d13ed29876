#pragma once

#include <optional>
#include <sycl/context.hpp>
#include <sycl/handler.hpp>

#include "frontends/sycl/buffer.h"

namespace heddle::sycl_runtime {

using sycl::detail::AccessorState;
using sycl::detail::ActionKind;

/// What a handler is told, until it becomes a task.
class CommandGroup {
 public:
  CommandGroup(const std::shared_ptr<Channel>& channel, const sycl::context& context)
      : channel_(channel), context_(context) {}

  /// The group for which this thread is copying a kernel or a host task, or null.
  static inline thread_local const CommandGroup* capturing = nullptr;

  Device& device() const { return channel_->device(); }
  const sycl::context& context() const { return context_; }
  std::optional<ActionKind> action() const { return action_; }

  /// Throws errc::runtime if there is one already.
  void begin_action(ActionKind kind);
  void add(Command command);
  void set_host_function(std::function<void()> function) { host_function_ = std::move(function); }
  /// For after the action, if that runs on the device.
  void add_epilogue(Command command) { epilogue_.push_back(std::move(command)); }
  /// Device memory for the commands that are added after this.
  std::byte* scratch(size_t bytes);

  void require(const std::shared_ptr<AccessorState>& accessor);
  /// Where the action will find the first element. Throws errc::kernel_argument unless the accessor was required.
  std::byte* address_of(const AccessorState& accessor) const;

  size_t allocate_local(const sycl::range<3>& count, size_t element_bytes, size_t alignment);
  size_t local_bytes() const { return local_bytes_; }

  /// The task, not yet scheduled, with all dependencies but those that the queue's order adds.
  TaskPointer make_task();

  Tasks events;
  bool is_barrier = false;
  bool waits_for_queue = false;
  std::unique_ptr<sycl::detail::ConstantTable> constants;
  bool has_bundle = false;

 private:
  Device* place() const { return action_ == ActionKind::host_task ? nullptr : &device(); }

  struct Requirement {
    std::shared_ptr<AccessorState> accessor;
    std::shared_ptr<sycl::detail::BufferState> buffer;  // It must not write back before the task is known to it.
  };

  const std::shared_ptr<Channel>& channel_;
  const sycl::context& context_;
  std::optional<ActionKind> action_;
  std::vector<Command> commands_;
  std::vector<Command> epilogue_;
  std::function<void()> host_function_;
  std::vector<Requirement> requirements_;
  std::shared_ptr<std::byte> scratch_;
  size_t local_bytes_ = 0;
};

}  // namespace heddle::sycl_runtime
