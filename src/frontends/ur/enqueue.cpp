#include "frontends/ur/enqueue.h"

#include "frontends/ur/event.h"

namespace heddle::ur {
namespace {

Tasks awaited_by(const Ordering& ordering) {
  constexpr ur_result_t kBad = UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST;
  need((ordering.wait_count == 0) == (ordering.wait_list == nullptr), kBad, "the wait list and its length disagree");
  Tasks tasks;
  for (ur_event_handle_t event : std::span(ordering.wait_list, ordering.wait_count)) {
    need(event != nullptr, kBad, "the wait list has a null entry");
    tasks.push_back(find<Event>(event)->task);
  }
  return tasks;
}

Barrier barrier_of(ur_command_t type, const Ordering& ordering) {
  const bool is_barrier = type == UR_COMMAND_EVENTS_WAIT_WITH_BARRIER;
  const bool marks_a_point = is_barrier || type == UR_COMMAND_EVENTS_WAIT || type == UR_COMMAND_TIMESTAMP_RECORDING_EXP;
  return {.follows_earlier = marks_a_point && ordering.wait_count == 0, .precedes_later = is_barrier};
}

DeviceWork for_device(Work& work) {
  DeviceWork made{std::move(work.commands), std::move(work.finish), work.writes_pageable};
  if (work.kept.empty()) return made;
  made.finish = [first = std::move(made.finish), kept = std::move(work.kept)](heddle::Queue& stream) {
    if (first) first(stream);
    for (const auto& object : kept) stream.keep_alive(object);
  };
  return made;
}

}  // namespace

ur_result_t enqueue(ur_queue_handle_t handle, ur_command_t type, const Ordering& ordering,
                    const std::function<Work(const Queue&)>& describe) {
  return api([&] {
    const auto queue = find<Queue>(handle);
    const Tasks awaited = awaited_by(ordering);
    queue->device->core.fault().check();
    Work work = describe(*queue);
    const bool has_event = ordering.event != nullptr;
    const bool is_timed = has_event && ((queue->flags & UR_QUEUE_FLAG_PROFILING_ENABLE) != 0 ||
                                        type == UR_COMMAND_TIMESTAMP_RECORDING_EXP);
    const auto task = std::make_shared<Task>(queue->tasks, for_device(work), TaskOptions{is_timed, has_event});
    for (const TaskPointer& earlier : awaited) task->depend_on(earlier);

    std::unique_lock lock(queue->uses_mutex, std::defer_lock);
    if (!work.uses.empty()) lock.lock();
    declare_uses(work.uses, task);
    queue->tasks->submit(task, barrier_of(type, ordering));
    if (lock) lock.unlock();
    if (ordering.is_blocking) task->wait();
    if (has_event) *ordering.event = publish(std::make_shared<Event>(queue, type, task));
  });
}

extern "C" {

ur_result_t urEnqueueEventsWait(ur_queue_handle_t queue, uint32_t count, const ur_event_handle_t* list,
                                ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_EVENTS_WAIT, {count, list, event}, [](const Site&) { return Work{}; });
}

ur_result_t urEnqueueEventsWaitWithBarrier(ur_queue_handle_t queue, uint32_t count, const ur_event_handle_t* list,
                                           ur_event_handle_t* event) {
  return urEnqueueEventsWaitWithBarrierExt(queue, nullptr, count, list, event);
}

ur_result_t urEnqueueEventsWaitWithBarrierExt(ur_queue_handle_t queue,
                                              const ur_exp_enqueue_ext_properties_t* properties, uint32_t count,
                                              const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_EVENTS_WAIT_WITH_BARRIER, {count, list, event}, [&](const Site&) {
    if (properties != nullptr) need_flags(properties->flags, UR_EXP_ENQUEUE_EXT_FLAGS_MASK);
    return Work{};
  });
}

ur_result_t urEnqueueTimestampRecordingExp(ur_queue_handle_t queue, bool blocking, uint32_t count,
                                           const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_TIMESTAMP_RECORDING_EXP, {count, list, event, blocking}, [&](const Site&) {
    need_pointers(event);
    return Work{};
  });
}

}  // extern "C"
}  // namespace heddle::ur
