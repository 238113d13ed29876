#include "frontends/sycl/queue.h"

#include <algorithm>

#include "core/observer.h"
#include "frontends/sycl/abandoned.h"
#include "frontends/sycl/context.h"
#include "frontends/sycl/graph.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;

namespace {

int32_t priority_in(const property_list& properties) {
  namespace names = ext::oneapi::property::queue;
  const bool is_low = properties.has_property<names::priority_low>();
  const bool is_high = properties.has_property<names::priority_high>();
  need(is_low + is_high + properties.has_property<names::priority_normal>() <= 1, errc::invalid,
       "a queue can have only one priority");
  return is_low ? INT32_MAX : is_high ? INT32_MIN : 0;
}

}  // namespace

detail::QueueState::QueueState(context scope, const device& where, const async_handler& on_error,
                               const property_list& given)
    : owner(std::move(scope)),
      properties(given),
      is_in_order(given.has_property<property::queue::in_order>()),
      channel(std::make_shared<Channel>(
          core(where), std::make_shared<AsyncErrors>(on_error != nullptr ? on_error : Access::state(owner)->handler),
          given.has_property<property::queue::enable_profiling>(), priority_in(given), !is_in_order)) {}

detail::QueueState::~QueueState() {
  finish_by_exit(channel);
  channel->errors()->close();
}

Tasks detail::QueueState::held_back_tasks() {
  const std::lock_guard lock(mutex);
  need(recording.expired(), errc::invalid, "the queue is recording a graph, so its commands do not run");
  Tasks tasks = held_back.tasks();
  std::erase_if(tasks, std::mem_fn(&Task::is_released));
  if (tasks.empty()) held_back = {};
  return tasks;
}

TaskPointer detail::QueueState::submit(CommandGroup& group) {
  TaskPointer task = group.make_task();
  task->depend_on(gate);
  // A host task is not in the core queue, so an empty command stands there for all that came before.
  if (group.action() == ActionKind::host_task && (is_in_order || has_had_barrier)) {
    const auto marker = std::make_shared<Task>(channel, std::vector<Command>());
    marker->depend_on(gate);
    marker->schedule(false);
    task->depend_on(marker);
  }
  if (group.waits_for_queue) {
    for (const TaskPointer& earlier : held_back.tasks()) task->depend_on(earlier);
  }
  has_had_barrier |= group.is_barrier;
  task->schedule(true);

  if (!task->is_released()) held_back.add(task, [](const TaskPointer& each) { return each->is_released(); });
  if (is_in_order || group.is_barrier) gate = task;
  if (gate != nullptr && gate->is_released()) gate = nullptr;
  is_direct = gate == nullptr && recording.expired();
  return task;
}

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
  const ObservedCall call("sycl::queue::submit");
  detail::QueueState& self = *state_;
  CommandGroup group(self.channel, self.owner);
  if (!self.is_direct) {
    const std::lock_guard lock(self.mutex);
    if (const auto recording = self.recording.lock()) group.recorder = recording->graph.lock();
  }
  auto front = Access::make<handler>(group);
  invoke(function, front);
  if (self.is_direct && group.is_direct()) return Access::make<event>(group.issue_at_once());

  const std::lock_guard lock(self.mutex);
  if (group.recorder != nullptr) return Access::make<event>(record(self, group));
  return Access::make<event>(group.replayed != nullptr ? replay(self, group) : self.submit(group));
}

void queue::wait() {
  const ObservedCall call("sycl::queue::wait");
  for (const TaskPointer& task : state_->held_back_tasks()) task->wait_until_released();
  state_->channel->synchronize();
}

void queue::wait_and_throw() {
  state_->channel->errors()->deliver_after([&] { wait(); });
}

void queue::throw_asynchronous() { state_->channel->errors()->deliver(); }

bool queue::ext_oneapi_empty() const {
  return state_->held_back_tasks().empty() && guarded([&] { return state_->channel->queue().is_idle(); });
}

}  // namespace sycl
