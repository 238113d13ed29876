#include "frontends/ur/event.h"

namespace heddle::ur {
namespace {

ur_event_status_t status_of(const Event& event) {
  try {
    if (event.task->is_complete()) return UR_EVENT_STATUS_COMPLETE;
    return event.task->is_running() ? UR_EVENT_STATUS_RUNNING : UR_EVENT_STATUS_SUBMITTED;
  } catch (const Error&) {
    return UR_EVENT_STATUS_ERROR;
  }
}

/// The requested timestamp. Waits if the command has not reached that point yet.
uint64_t time_of(const Event& event, ur_profiling_info_t moment) {
  if (moment <= UR_PROFILING_INFO_COMMAND_SUBMIT) return event.task->submitted_ns();
  const bool is_start = moment == UR_PROFILING_INFO_COMMAND_START || event.type == UR_COMMAND_TIMESTAMP_RECORDING_EXP;
  return is_start ? event.task->started_ns() : event.task->ended_ns();
}

class Callback final : public Task {
 public:
  explicit Callback(std::function<void()> function) : Task(nullptr, std::move(function)) {}

 private:
  bool runs_after_faults() const override { return true; }
};

}  // namespace

extern "C" {

ur_result_t urEventRetain(ur_event_handle_t event) { return retain<Event>(event); }
ur_result_t urEventRelease(ur_event_handle_t event) { return release<Event>(event); }

ur_result_t urEventGetInfo(ur_event_handle_t handle, ur_event_info_t query, size_t capacity, void* value,
                           size_t* size) {
  return api([&] {
    const auto event = find<Event>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_EVENT_INFO_COMMAND_QUEUE:
        return answer.give<ur_queue_handle_t>(lend(event->queue));
      case UR_EVENT_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(event->queue->context));
      case UR_EVENT_INFO_COMMAND_TYPE:
        return answer.give<ur_command_t>(event->type);
      case UR_EVENT_INFO_COMMAND_EXECUTION_STATUS:
        return answer.give<ur_event_status_t>(status_of(*event));
      case UR_EVENT_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(event->references());
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urEventGetProfilingInfo(ur_event_handle_t handle, ur_profiling_info_t query, size_t capacity, void* value,
                                    size_t* size) {
  return api([&] {
    const auto event = find<Event>(handle);
    need_at_most(query, UR_PROFILING_INFO_COMMAND_COMPLETE);
    need(event->task->is_timed(), UR_RESULT_ERROR_PROFILING_INFO_NOT_AVAILABLE, "the event's queue does not profile");
    need(value == nullptr || capacity != 0, UR_RESULT_ERROR_INVALID_VALUE, "the query's answer does not fit");
    Answer(capacity, value, size).give<uint64_t>(value != nullptr ? time_of(*event, query) : 0);
  });
}

ur_result_t urEventWait(uint32_t count, const ur_event_handle_t* list) {
  return api([&] {
    need_pointers(list);
    need(count != 0, UR_RESULT_ERROR_INVALID_VALUE, "the list of events is empty");
    Tasks tasks;
    for (ur_event_handle_t event : std::span(list, count)) tasks.push_back(find<Event>(event)->task);
    for (const TaskPointer& task : tasks) task->wait();
  });
}

ur_result_t urEventGetNativeHandle(ur_event_handle_t event, ur_native_handle_t* native) {
  return get_native<Event>(event, native);
}

ur_result_t urEventCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context,
                                          const ur_event_native_properties_t*, ur_event_handle_t* event) {
  return create_from_native<Event, Context>(native, context, event);
}

ur_result_t urEventSetCallback(ur_event_handle_t handle, ur_execution_info_t status, ur_event_callback_t callback,
                               void* user_data) {
  return api([&] {
    const auto event = find<Event>(handle);
    need_pointers(callback);
    need_at_most(status, UR_EXECUTION_INFO_QUEUED);
    need(status != UR_EXECUTION_INFO_QUEUED, UR_RESULT_ERROR_UNSUPPORTED_ENUMERATION, "every event is queued already");
    const auto notify = [=] {
      // Hold a reference during the callback, so that the handle is valid even if the program has released it.
      callback(publish(event), status, user_data);
      event->release();
    };
    if (status == UR_EXECUTION_INFO_SUBMITTED || status_of(*event) == UR_EVENT_STATUS_COMPLETE) return notify();
    const auto later = std::make_shared<Callback>(notify);
    later->depend_on(event->task);
    later->schedule();
  });
}

}  // extern "C"
}  // namespace heddle::ur
