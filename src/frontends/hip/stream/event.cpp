#include "frontends/hip/stream/event.h"

#include <bit>
#include <cstring>

#include "core/memory/sharing.h"
#include "frontends/hip/command/node_parameters.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/stream/stream.h"

namespace heddle::hip {
namespace {

HandleTable<Event>& events() { return immortal<HandleTable<Event>>(); }

/// The interprocess part of an event. Such an event also has an ordinary Event under the same handle, for this
/// process's captures and queries.
struct Shared {
  const Device& device;
  SharedEvent event;
};

HandleTable<Shared>& shared_events() { return immortal<HandleTable<Shared>>(); }

/// The event's interprocess part, or null for an ordinary event.
std::shared_ptr<Shared> shared_side(hipEvent_t handle) { return shared_events().find(to_handle(handle)); }

hipEvent_t add_event(bool is_timed, const SharedEvent* shared) {
  Device& device = current_device();
  const Handle handle = events().insert(std::make_shared<Event>(device, is_timed));
  if (shared != nullptr) shared_events().insert_at(handle, std::make_shared<Shared>(Shared{device, *shared}));
  return to_opaque<hipEvent_t>(handle);
}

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

void record_event(Queue& queue, hipEvent_t handle, bool is_external) {
  Signal signal{find_event(handle)};
  need(&signal.event->device() == &queue.device(), hipErrorInvalidHandle);
  if (const auto shared = shared_side(handle); shared != nullptr && !queue.is_capturing()) {
    // Submit a marker first. If the queue refuses work, this throws before other processes start to wait for a signal
    // that would never come.
    queue.submit({Marker{}});
    queue.submit({shared->event.signal()});
  }
  submit(queue, handle, std::move(signal), is_external);
}

void forget_events(const Device& device) {
  shared_events().erase_if([&](const Shared& shared) { return &shared.device == &device; });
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
    const auto shared = (flags & hipEventInterprocess) != 0 ? std::make_unique<SharedEvent>() : nullptr;
    *event = add_event(is_timed, shared.get());
  });
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
  return api([&] {
    need(event != nullptr, hipErrorInvalidHandle);
    need(events().erase(to_handle(event)) != nullptr, hipErrorContextIsDestroyed);
    shared_events().erase(to_handle(event));
  });
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream, unsigned int flags) {
  return api([&] {
    find_event(event);
    need(has_only(flags, hipEventRecordExternal));
    record_event(*find_queue(stream), event, flags == hipEventRecordExternal);
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned int flags) {
  return api([&] {
    Wait wait{find_event(event)};
    need(has_only(flags, hipEventWaitExternal));
    const auto queue = find_queue(stream, hipErrorInvalidHandle);
    submit(*queue, event, std::move(wait), flags == hipEventWaitExternal);
    const auto shared = shared_side(event);
    if (shared != nullptr && !queue->is_capturing() && !shared->event.is_done()) queue->submit({shared->event.wait()});
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return progress_api([&] {
    const auto shared = shared_side(event);
    const bool is_done = find_event(event)->is_done() && (shared == nullptr || shared->event.is_done());
    refuse_unsafe_during_capture();
    return is_done ? hipSuccess : hipErrorNotReady;
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return api([&] {
    find_event(event)->synchronize();
    if (const auto shared = shared_side(event)) shared->event.wait().function();
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return progress_api([&] {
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

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* handle, hipEvent_t event) {
  return api([&] {
    deref(handle) = {};
    find_event(event, hipErrorInvalidValue);
    const SharedName name = look_up(shared_events(), event, hipErrorInvalidConfiguration)->event.name();
    std::memcpy(handle, &name, sizeof name);
  });
}

hipError_t hipIpcOpenEventHandle(hipEvent_t* event, hipIpcEventHandle_t handle) {
  return api([&] {
    need(event != nullptr);
    SharedName name;
    std::memcpy(static_cast<void*>(&name), &handle, sizeof name);
    need(!name.is_own(), hipErrorInvalidContext);
    const SharedEvent shared(name);
    *event = add_event(false, &shared);
  });
}
