#include "frontends/sycl/queue.h"

#include <algorithm>

#include "core/observer.h"
#include "core/queue/exit_wait.h"
#include "frontends/sycl/context.h"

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

/// Polls the tasks of a destroyed queue for the exit handler. Work that a host task still blocks does not count as
/// busy, because that task may never end.
ExitWork look_at(TaskQueue& tasks) {
  try {
    if (has_deferred_tasks(tasks) || !tasks.streams_are_idle()) return ExitWork::busy;
    tasks.synchronize_streams();
  } catch (const Error&) {
    print_error("a SYCL queue's device has failed", std::current_exception());
  }
  return ExitWork::gone;
}

ExitList& abandoned_queues() {
  static ExitList& list = *new ExitList("the program ends while a SYCL queue still has work");
  return list;
}

}  // namespace

detail::QueueState::QueueState(context scope, const device& where, const async_handler& on_error,
                               const property_list& given)
    : owner(std::move(scope)),
      properties(given),
      is_timed(given.has_property<property::queue::enable_profiling>()),
      errors(std::make_shared<AsyncErrors>(on_error != nullptr ? on_error : Access::state(owner)->handler)),
      tasks(guarded([&] {
        const TaskQueueOptions options{.priority = priority_in(given),
                                       .is_out_of_order = !given.has_property<property::queue::in_order>(),
                                       .kernels_use_pageable = where.has(aspect::usm_system_allocations)};
        return std::make_shared<TaskQueue>(core(where), options);
      })) {}

detail::QueueState::~QueueState() {
  // If the program ends without waiting, its kernels' output must still be printed and their faults reported.
  if (!was_forked_during_a_call() && look_at(*tasks) == ExitWork::busy)
    abandoned_queues().add([left = tasks] { return look_at(*left); });
  errors->close();
}

EventPointer detail::QueueState::submit(CommandGroup& group) {
  std::unique_lock lock(mutex, std::defer_lock);
  if (group.recorder != nullptr || group.replayed != nullptr || group.uses_buffers()) lock.lock();
  if (group.recorder != nullptr) return record(group);
  return group.replayed != nullptr ? replay(group) : run(group);
}

void detail::QueueState::enqueue(const EventPointer& event, const Events& awaited, std::span<const StorageUse> uses,
                                 Barrier barrier) {
  event->wait_list.assign(awaited.begin(), awaited.end());
  for (const EventPointer& earlier : awaited) event->depend_on(earlier);
  declare_uses(uses, event);
  tasks->submit(event, barrier);
}

EventPointer detail::QueueState::run(CommandGroup& group) {
  Work work = group.take_work();
  const EventPointer event = work.host_function != nullptr ? make_event(std::move(work.host_function))
                                                           : make_event(DeviceWork{std::move(work.commands)});
  Scratch used = group.take_scratch();
  event->depend_on(used.last_user);
  enqueue(event, group.events, uses_of(work.requirements, group.place()), group.barrier);
  if (used.memory != nullptr) scratch.give_back(std::move(used), event);
  return event;
}

void detail::QueueState::begin_recording(const std::shared_ptr<GraphState>& graph) {
  need(recording.expired(), errc::invalid, "the queue is already recording");
  need(owner == graph->owner && &tasks->device() == &graph->device, errc::invalid,
       "the queue and the graph have different contexts or devices");
  recording = graph->recordings[this] = std::make_shared<Recording>(graph);
  has_ever_recorded = true;
}

void detail::QueueState::check_not_recording() {
  if (!has_ever_recorded) return;
  const std::lock_guard lock(mutex);
  need(recording.expired(), errc::invalid, "the queue is recording a graph, so its commands do not run");
}

EventPointer detail::QueueState::record(CommandGroup& group) {
  GraphState& graph = *group.recorder;
  const std::lock_guard lock(graph.mutex);
  if (recording.expired()) {
    // A queue starts to record when one of its commands depends on an event that was recorded in the graph.
    need(!graph.recordings.empty(), errc::invalid, "the command depends on a node of a graph that is not recording");
    begin_recording(group.recorder);
  }
  const std::shared_ptr<Recording> own = recording.lock();
  need(own != nullptr && own->graph.lock() == group.recorder, errc::invalid, "the queue is recording to another graph");
  std::set<Handle> predecessors = group.barrier.follows_earlier ? graph.leaves() : std::set<Handle>();
  if (own->gate != 0) predecessors.insert(own->gate);

  const auto event = std::make_shared<EventState>();
  event->node = graph.add(group, std::move(predecessors));
  event->graph = group.recorder;
  event->release();
  if (!tasks->is_out_of_order() || group.barrier.precedes_later) own->gate = event->node;
  return event;
}

EventPointer detail::QueueState::replay(CommandGroup& group) {
  GraphState& graph = *group.replayed->source;
  need(&graph.device == &tasks->device(), errc::invalid, "the graph is of another device");
  const std::lock_guard lock(graph.mutex);
  const std::shared_ptr<const GraphPlan> plan = group.replayed->plan;
  const bool is_one_launch = plan->queue == nullptr && !plan->steps.empty();
  EventPointer first = make_event(is_one_launch ? plan->steps.front().launch() : DeviceWork{});
  first->depend_on(graph.last_run);
  enqueue(first, group.events, is_one_launch ? plan->steps.front().uses : std::span<const StorageUse>());
  graph.last_run = first;
  if (plan->queue == nullptr) return first;

  // The steps run on the plan's own queue, between two empty commands of this queue. All the steps are created before
  // any is scheduled, because creating one may throw.
  Events steps;
  for (const GraphPlan::Step& step : plan->steps) {
    const auto make = [&](auto work) {
      return std::make_shared<EventState>(plan->queue, std::move(work), errors, false);
    };
    steps.push_back(step.graph != nullptr ? make(step.launch()) : make(step.host_function));
    steps.back()->depend_on(first);
    for (const uint32_t earlier : step.dependencies) steps.back()->depend_on(steps[earlier]);
  }
  const EventPointer last = make_event(DeviceWork{});
  for (size_t index = 0; index < steps.size(); ++index) {
    declare_uses(plan->steps[index].uses, steps[index]);
    steps[index]->schedule();
    last->depend_on(steps[index]);
  }
  enqueue(last, {});
  return graph.last_run = last;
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
  // If the selector accepts no device of the context, choose one outside it, so the constructor throws errc::invalid.
  return select_among(accepts_one ? scope.get_devices() : device::get_devices(), selector);
}

context queue::get_context() const { return state_->owner; }
device queue::get_device() const { return Access::make<device>(state_->tasks->device()); }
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
  CommandGroup group(self.tasks->device(), self.owner, &self.scratch);
  if (self.has_ever_recorded) {
    const std::lock_guard lock(self.mutex);
    if (const auto recording = self.recording.lock()) group.recorder = recording->graph.lock();
  }
  auto front = Access::make<handler>(group);
  invoke(function, front);
  return Access::make<event>(guarded([&] { return self.submit(group); }));
}

void queue::wait() {
  const ObservedCall call("sycl::queue::wait");
  state_->check_not_recording();
  guarded([&] { state_->tasks->synchronize(); });
}

void queue::wait_and_throw() {
  state_->errors->deliver_after([&] { wait(); });
}

void queue::throw_asynchronous() { state_->errors->deliver(); }

bool queue::ext_oneapi_empty() const {
  state_->check_not_recording();
  return guarded([&] { return state_->tasks->is_idle(); });
}

}  // namespace sycl
