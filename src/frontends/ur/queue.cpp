#include "frontends/ur/queue.h"

#include <algorithm>

namespace heddle::ur {
namespace {

std::shared_ptr<TaskQueue> make_tasks(const Site& site, ur_queue_flags_t flags) {
  const auto has = [&](ur_queue_flags_t flag) { return (flags & flag) != 0; };
  const auto uses_host_memory = [](const heddle::Device* each) { return each->info().reaches_pageable_memory(); };
  heddle::Device& device = site.device->core;
  TaskQueueOptions options{.is_out_of_order = has(UR_QUEUE_FLAG_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                           .kernels_use_pageable = std::ranges::any_of(site.context->cores, uses_host_memory)};
  if (has(UR_QUEUE_FLAG_SYNC_WITH_DEFAULT_STREAM)) options.kind = QueueKind::blocking;
  if (has(UR_QUEUE_FLAG_USE_DEFAULT_STREAM)) options.kind = QueueKind::device_default;
  if (has(UR_QUEUE_FLAG_PRIORITY_HIGH)) options.priority = device.priority_range().greatest;
  if (has(UR_QUEUE_FLAG_PRIORITY_LOW)) options.priority = device.priority_range().least;
  return std::make_shared<TaskQueue>(device, options);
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

}  // namespace

Queue::Queue(Site site, ur_queue_flags_t queue_flags)
    : Site(std::move(site)), flags(queue_flags), tasks(make_tasks(*this, flags)) {}

// Wait again, because a query may have lent the handle out after its last release, and more work may have been enqueued
// through it. The context may free its memory next.
Queue::~Queue() {
  ignoring_faults([&] { tasks->synchronize(); });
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
        return answer.give<ur_bool_t>(queue->tasks->is_idle());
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
  return api([&] { find<Queue>(queue)->tasks->synchronize(); });
}

// There is nothing to flush, because each command starts as soon as it can.
ur_result_t urQueueFlush(ur_queue_handle_t queue) {
  return api([&] { find<Queue>(queue)->device->core.fault().check(); });
}

}  // extern "C"
}  // namespace heddle::ur
