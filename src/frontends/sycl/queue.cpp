#include <algorithm>
#include <sycl/queue.hpp>

#include "frontends/sycl/command_group.h"
#include "frontends/sycl/context.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;

/// Whatever is ready runs in the order of one core queue, which suits an out-of-order queue too.
struct detail::QueueState {
  QueueState(context scope, const device& where, const async_handler& on_error, const property_list& given)
      : owner(std::move(scope)),
        properties(given),
        is_in_order(given.has_property<property::queue::in_order>()),
        channel(std::make_shared<Channel>(
            core(where), std::make_shared<AsyncErrors>(on_error != nullptr ? on_error : Access::state(owner)->handler),
            given.has_property<property::queue::enable_profiling>())) {}

  /// A program that ends without a wait must still print what its kernels do, and hear of their faults.
  ~QueueState() {
    try {
      channel->queue().synchronize();
    } catch (const Error&) {
      print_error("a SYCL queue's device has failed", std::current_exception());
    }
    channel->errors()->close();
  }

  Tasks held_back_tasks() {
    const std::lock_guard lock(mutex);
    Tasks tasks = held_back.tasks();
    std::erase_if(tasks, std::mem_fn(&Task::is_released));
    if (tasks.empty()) held_back = {};
    return tasks;
  }

  const context owner;
  const property_list properties;
  const bool is_in_order;
  const std::shared_ptr<Channel> channel;

  std::mutex mutex;
  TaskPointer gate;  // The task that all later ones must follow, unless the core queue sees to that.
  bool has_had_barrier = false;
  TaskList held_back;  // Those that were not in the core queue when their submission returned.
};

queue::queue(const device& syclDevice, const async_handler& asyncHandler, const property_list& propList)
    : queue(syclDevice.get_platform().khr_get_default_context(), syclDevice, asyncHandler, propList) {}

queue::queue(const context& syclContext, const device& syclDevice, const async_handler& asyncHandler,
             const property_list& propList)
    : SharedObject(nullptr) {
  need(contains(syclContext, syclDevice), errc::invalid, "the device is not in the context");
  state_ = std::make_shared<detail::QueueState>(syclContext, syclDevice, asyncHandler, propList);
}

device queue::select_within(const context& scope, const detail::Selector& selector) {
  const bool accepts_one =
      std::ranges::any_of(scope.get_devices(), [&](const device& each) { return selector(each) >= 0; });
  // A device from outside the context makes the constructor throw errc::invalid.
  return select_among(accepts_one ? scope.get_devices() : device::get_devices(), selector);
}

context queue::get_context() const { return state_->owner; }
device queue::get_device() const { return Access::make<device>(state_->channel->device()); }
const property_list& queue::__properties() const { return state_->properties; }

template <>
context queue::get_info<info::queue::context>() const {
  return get_context();
}

template <>
device queue::get_info<info::queue::device>() const {
  return get_device();
}

event queue::run_group(void* function, void (*invoke)(void*, handler&)) {
  detail::QueueState& self = *state_;
  CommandGroup group(self.channel, self.owner);
  auto front = Access::make<handler>(group);
  invoke(function, front);

  const std::lock_guard lock(self.mutex);
  TaskPointer task = group.make_task();
  task->depend_on(self.gate);
  // A host task is not in the core queue, so an empty command stands there for all that came before.
  if (group.action() == ActionKind::host_task && (self.is_in_order || self.has_had_barrier)) {
    const auto marker = std::make_shared<Task>(self.channel, std::vector<Command>());
    marker->depend_on(self.gate);
    marker->schedule(false);
    task->depend_on(marker);
  }
  if (group.waits_for_queue) {
    for (const TaskPointer& earlier : self.held_back.tasks()) task->depend_on(earlier);
  }
  self.has_had_barrier |= group.is_barrier;
  task->schedule(true);

  const bool is_released = task->is_released();
  if (!is_released) self.held_back.add(task, [](const TaskPointer& each) { return each->is_released(); });
  if (self.is_in_order || group.is_barrier) self.gate = is_released ? nullptr : task;
  return Access::make<event>(std::move(task));
}

void queue::wait() {
  for (const TaskPointer& task : state_->held_back_tasks()) task->wait_until_released();
  guarded([&] { state_->channel->queue().synchronize(); });
}

void queue::wait_and_throw() {
  state_->channel->errors()->deliver_after([&] { wait(); });
}

void queue::throw_asynchronous() { state_->channel->errors()->deliver(); }

bool queue::ext_oneapi_empty() const {
  return state_->held_back_tasks().empty() && guarded([&] { return state_->channel->queue().is_idle(); });
}

}  // namespace sycl
