// Events.
#include <bit>

#include "frontends/hip/device.h"
#include "frontends/hip/node_parameters.h"
#include "frontends/hip/stream.h"

namespace heddle::hip {
namespace {

HandleTable<Event>& events() { return immortal<HandleTable<Event>>(); }

/// `work` is a Signal or a Wait.
void submit(Queue& queue, hipEvent_t event, auto work, bool is_external) {
  Command command = for_queue(queue, {std::move(work)}, event);
  if (is_external) {
    queue.submit_external(std::move(command));
  } else {
    queue.submit(std::move(command));
  }
}

}  // namespace

std::shared_ptr<Event> find_event(hipEvent_t handle, hipError_t code) { return look_up(events(), handle, code); }

void forget_events(const Device& device) {
  events().erase_if([&](const Event& event) { return &event.device() == &device; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned int flags) {
  return api([&] {
    constexpr unsigned kReleases = hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    const bool is_timed = (flags & hipEventDisableTiming) == 0;
    need(event != nullptr);
    need(has_only(flags, hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess | kReleases));
    need(std::popcount(flags & kReleases) <= 1);
    need(!is_timed || (flags & hipEventInterprocess) == 0);
    *event = to_opaque<hipEvent_t>(events().insert(std::make_shared<Event>(current_device(), is_timed)));
  });
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
  return api([&] {
    need(event != nullptr, hipErrorInvalidHandle);
    need(events().erase(to_handle(event)) != nullptr, hipErrorContextIsDestroyed);
  });
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned int flags) {
  return api([&] {
    Signal signal{find_event(event)};
    need(has_only(flags, hipEventRecordExternal));
    submit(*find_queue(stream), event, std::move(signal), flags == hipEventRecordExternal);
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags) {
  return api([&] {
    Wait wait{find_event(event)};
    need(has_only(flags, hipEventWaitExternal));
    submit(*find_queue(stream, hipErrorInvalidHandle), event, std::move(wait), flags == hipEventWaitExternal);
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return api([&] {
    const bool is_done = find_event(event)->is_done();
    refuse_unsafe_during_capture();
    return is_done ? hipSuccess : hipErrorNotReady;
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return api([&] { find_event(event)->synchronize(); });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return api([&] {
    float& result = deref(milliseconds);
    const auto first = find_event(start);
    const auto last = find_event(stop);
    need(first->is_timed() && last->is_timed() && &first->device() == &last->device(), hipErrorInvalidHandle);
    const auto earlier = first->fence();
    const auto later = last->fence();
    need(earlier != nullptr && later != nullptr, hipErrorInvalidHandle);
    if (!earlier->is_done() || !later->is_done()) return hipErrorNotReady;
    result = static_cast<float>(later->seconds_since(*earlier) * 1e3);
    return hipSuccess;
  });
}
