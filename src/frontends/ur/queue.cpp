#include "frontends/ur/queue.h"

#include "core/queue/unordered.h"
#include "frontends/ur/event.h"
#include "frontends/ur/storage.h"

namespace heddle::ur {
namespace {

std::shared_ptr<heddle::Queue> core_queue(heddle::Device& device, ur_queue_flags_t flags) {
  if ((flags & UR_QUEUE_FLAG_USE_DEFAULT_STREAM) != 0) return device.default_queue();
  int32_t priority = 0;
  if ((flags & UR_QUEUE_FLAG_PRIORITY_HIGH) != 0) priority = device.priority_range().greatest;
  if ((flags & UR_QUEUE_FLAG_PRIORITY_LOW) != 0) priority = device.priority_range().least;
  const bool is_blocking = (flags & UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM) != 0;
  return std::make_shared<heddle::Queue>(device, is_blocking ? QueueKind::blocking : QueueKind::non_blocking, priority);
}

void check_flags(ur_queue_flags_t flags) {
  constexpr ur_result_t kBad = UR_RESULT_ERROR_INVALID_QUEUE_PROPERTIES;
  need_flags(flags, UR_QUEUE_FLAGS_MASK);
  for (const uint32_t pair : {UR_QUEUE_FLAG_PRIORITY_HIGH | UR_QUEUE_FLAG_PRIORITY_LOW,
                              UR_QUEUE_FLAG_SUBMISSION_BATCHED | UR_QUEUE_FLAG_SUBMISSION_IMMEDIATE}) {
    need((flags & pair) != pair, kBad, "the flags contradict each other");
  }
  need((flags & (UR_QUEUE_FLAG_ON_DEVICE | UR_QUEUE_FLAG_ON_DEVICE_DEFAULT)) == 0, kBad, "kernels cannot have queues");
}

std::vector<std::shared_ptr<Fence>> fences_of(const Ordering& ordering) {
  constexpr ur_result_t kBad = UR_RESULT_ERROR_INVALID_EVENT_WAIT_LIST;
  need((ordering.wait_count == 0) == (ordering.wait_list == nullptr), kBad, "the wait list and its length disagree");
  std::vector<std::shared_ptr<Fence>> fences;
  for (ur_event_handle_t event : std::span(ordering.wait_list, ordering.wait_count)) {
    need(event != nullptr, kBad, "the wait list has a null entry");
    fences.push_back(find<Event>(event)->end);
  }
  return fences;
}

bool is_checked_as_unordered(const Queue& queue) {
  return order_is_checked() && (queue.flags & UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0 &&
         queue.core->kind() == QueueKind::non_blocking;
}

bool follows_all(ur_command_t type, const Ordering& ordering) {
  return type == UR_COMMAND_EVENTS_WAIT_WITH_BARRIER || (type == UR_COMMAND_EVENTS_WAIT && ordering.wait_count == 0);
}

void submit(const Queue& queue, Work& work, Event* event, bool is_timed) {
  heddle::Queue& core = *queue.core;
  std::unique_lock lock(queue.context->migration_mutex, std::defer_lock);
  for (const Use& use : work.uses) {
    if (!use.storage->can_move()) continue;
    if (!lock) lock.lock();
    use.storage->bring(queue.core, use.device, use.writes);
  }
  if (is_timed) event->start = core.record(true);
  for (Command& command : work.commands) core.submit(std::move(command));
  if (work.finish) work.finish(core);
  for (auto& object : work.kept) core.keep_alive(std::move(object));
  if (event != nullptr) event->end = core.record(is_timed);
}

}  // namespace

Queue::Queue(Site site, ur_queue_flags_t queue_flags)
    : Site(std::move(site)), flags(queue_flags), core(core_queue(device->core, flags)) {}

// A query may have lent the handle out again, and the context frees its memory next.
Queue::~Queue() {
  ignoring_faults([&] { core->synchronize(); });
}

std::shared_ptr<heddle::Queue> private_queue(heddle::Device& device) { return core_queue(device, 0); }

ur_result_t enqueue(ur_queue_handle_t handle, ur_command_t type, const Ordering& ordering,
                    const std::function<Work(const Queue&)>& describe) {
  return api([&] {
    const auto queue = find<Queue>(handle);
    const std::vector<std::shared_ptr<Fence>> awaited = fences_of(ordering);
    queue->device->core.fault().check();
    Work work = describe(*queue);
    const auto event = ordering.event != nullptr ? std::make_shared<Event>(queue, type) : nullptr;
    const bool is_timed =
        event && ((queue->flags & UR_QUEUE_FLAG_PROFILING_ENABLE) != 0 || type == UR_COMMAND_TIMESTAMP_RECORDING_EXP);
    if (is_timed) event->queued_ns = queue->device->core.now_ns();
    const bool is_unordered = is_checked_as_unordered(*queue);
    std::optional<UnorderedWork> piece;
    if (is_unordered && !follows_all(type, ordering)) piece.emplace(*queue->core);
    for (const auto& fence : awaited) queue->core->wait(fence);
    submit(*queue, work, event.get(), is_timed);
    if (is_unordered && !piece) queue->core->record();
    piece.reset();
    if (ordering.is_blocking) queue->core->synchronize();
    if (event) *ordering.event = publish(event);
  });
}

extern "C" {

ur_result_t urQueueCreate(ur_context_handle_t context, ur_device_handle_t device,
                          const ur_queue_properties_t* properties, ur_queue_handle_t* queue) {
  return api([&] {
    Site site{find<Context>(context)};
    site.device = site.context->member(device);
    need_pointers(queue);
    const ur_queue_flags_t flags = properties != nullptr ? properties->flags : 0;
    check_flags(flags);
    *queue = publish(std::make_shared<Queue>(std::move(site), flags));
  });
}

ur_result_t urQueueRetain(ur_queue_handle_t queue) { return retain<Queue>(queue); }
ur_result_t urQueueRelease(ur_queue_handle_t queue) { return release<Queue>(queue); }

ur_result_t urQueueGetInfo(ur_queue_handle_t handle, ur_queue_info_t query, size_t capacity, void* value,
                           size_t* size) {
  return api([&] {
    const auto queue = find<Queue>(handle);
    const Answer answer(capacity, value, size);
    switch (query) {
      case UR_QUEUE_INFO_CONTEXT:
        return answer.give<ur_context_handle_t>(lend(queue->context));
      case UR_QUEUE_INFO_DEVICE:
        return answer.give<ur_device_handle_t>(lend(queue->device));
      case UR_QUEUE_INFO_FLAGS:
        return answer.give<ur_queue_flags_t>(queue->flags);
      case UR_QUEUE_INFO_REFERENCE_COUNT:
        return answer.give<uint32_t>(queue->references());
      case UR_QUEUE_INFO_EMPTY:
        return answer.give<ur_bool_t>(queue->core->is_idle());
      case UR_QUEUE_INFO_DEVICE_DEFAULT:
      case UR_QUEUE_INFO_SIZE:
        refuse(Queue::kInvalid, "the query is for queues that kernels use");
      default:
        refuse_enumerator();
    }
  });
}

ur_result_t urQueueGetNativeHandle(ur_queue_handle_t queue, ur_queue_native_desc_t*, ur_native_handle_t* native) {
  return get_native<Queue>(queue, native);
}

ur_result_t urQueueCreateWithNativeHandle(ur_native_handle_t native, ur_context_handle_t context, ur_device_handle_t,
                                          const ur_queue_native_properties_t*, ur_queue_handle_t* queue) {
  return create_from_native<Queue, Context>(native, context, queue);
}

ur_result_t urQueueFinish(ur_queue_handle_t queue) {
  return api([&] { find<Queue>(queue)->core->synchronize(); });
}

// Commands are never held back.
ur_result_t urQueueFlush(ur_queue_handle_t queue) {
  return api([&] { find<Queue>(queue)->device->core.fault().check(); });
}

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
