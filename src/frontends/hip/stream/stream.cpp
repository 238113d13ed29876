// Streams, and the host functions that run in them.
#include "frontends/hip/stream/stream.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "frontends/hip/command/node_parameters.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/recode.h"
#include "support/once.h"

namespace heddle::hip {
namespace {

struct Stream {
  std::shared_ptr<Queue> queue;
  std::mutex mutex;
  LaunchHints hints;
  std::vector<hipGraphNode_t> lent_nodes;
  std::vector<uint32_t> unit_mask;  // From hipExtStreamCreateWithCUMask. Empty means all compute units.
};

struct LegacyStream : Stream {
  Once opened;
};

using ThreadStreams = std::map<const Device*, Stream>;

HandleTable<Stream>& streams() { return immortal<HandleTable<Stream>>(); }

Stream& legacy_stream(Device& device) {
  LegacyStream& stream = per_device<LegacyStream>(device);
  stream.opened.run([&] {
    note_use(device);
    stream.queue = device.default_queue();
  });
  return stream;
}

Stream& thread_stream(Device& device) {
  Stream& stream = per_thread<ThreadStreams>()[&device];
  if (stream.queue == nullptr) {
    note_use(device);
    stream.queue = std::make_shared<Queue>(device, QueueKind::blocking);
  }
  return stream;
}

std::shared_ptr<Stream> find_stream(hipStream_t handle, hipError_t code = hipErrorContextIsDestroyed) {
  handle = explicit_stream(handle);
  if (to_handle(handle) > to_handle(hipStreamPerThread)) return look_up(streams(), handle, code);
  // A default stream outlives the call, so return a shared_ptr that does not own it.
  Device& device = current_device();
  return {std::shared_ptr<void>(), handle == hipStreamPerThread ? &thread_stream(device) : &legacy_stream(device)};
}

LaunchHints hints_of(Stream& stream) {
  const std::lock_guard lock(stream.mutex);
  LaunchHints hints = stream.hints;
  hints.priority = stream.queue->priority();
  return hints;
}

}  // namespace

hipStream_t explicit_stream(hipStream_t handle) {
  return handle == nullptr && this_thread().null_stream_is_per_thread ? hipStreamPerThread : handle;
}

std::shared_ptr<Queue> find_queue(hipStream_t handle, hipError_t code) {
  std::shared_ptr<Stream> stream = find_stream(handle, code);
  Queue* queue = stream->queue.get();
  return {std::move(stream), queue};
}

std::shared_ptr<Queue> implicit_queue() {
  refuse_unsafe_during_capture(Status::capture_implicit);
  std::shared_ptr<Queue> queue = find_queue(nullptr);
  queue->refuse_capture();
  return queue;
}

const hipGraphNode_t* lend_node_list(hipStream_t handle, std::span<const Handle> nodes) {
  const auto stream = find_stream(handle);
  const std::lock_guard lock(stream->mutex);
  stream->lent_nodes.resize(nodes.size());
  std::ranges::transform(nodes, stream->lent_nodes.begin(), to_opaque<hipGraphNode_t>);
  return stream->lent_nodes.data();
}

Command host_command(const hipHostNodeParams& call) {
  need(call.fn != nullptr);
  return {HostCall{[call] { call.fn(call.userData); }}};
}

void forget_streams(const Device& device) {
  streams().erase_if([&](const Stream& stream) { return &stream.queue->device() == &device; });
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned int flags, int priority) {
  return api([&] {
    need(stream != nullptr && has_only(flags, hipStreamNonBlocking));
    const QueueKind kind = flags == hipStreamNonBlocking ? QueueKind::non_blocking : QueueKind::blocking;
    note_use(current_device());
    auto created = std::make_shared<Stream>();
    created->queue = std::make_shared<Queue>(current_device(), kind, priority);
    *stream = to_opaque<hipStream_t>(streams().insert(std::move(created)));
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned int flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

hipError_t hipExtStreamCreateWithCUMask(hipStream_t* stream, uint32_t words, const uint32_t* mask) {
  return api([&] {
    need(words != 0 && mask != nullptr);
    pass_on(hipStreamCreate(stream));
    find_stream(*stream)->unit_mask.assign(mask, mask + words);
  });
}

hipError_t hipExtStreamGetCUMask(hipStream_t stream, uint32_t words, uint32_t* mask) {
  return api([&] {
    const auto found = find_stream(stream);
    const uint32_t units = found->queue->device().info().compute_units;
    need(mask != nullptr && words >= (units + 31) / 32);
    const auto is_chosen = [&](uint32_t unit) {
      return unit / 32 < found->unit_mask.size() && (found->unit_mask[unit / 32] >> unit % 32 & 1) != 0;
    };
    const bool names_none = std::ranges::none_of(std::views::iota(0U, units), is_chosen);
    std::fill_n(mask, words, 0);
    for (uint32_t unit = 0; unit < units; ++unit)
      if (names_none || is_chosen(unit)) mask[unit / 32] |= 1U << unit % 32;
  });
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  return progress_api([&] {
    need(to_handle(stream) > to_handle(hipStreamPerThread), hipErrorInvalidHandle);
    need(streams().erase(to_handle(stream)) != nullptr, hipErrorContextIsDestroyed);
  });
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return api([&] {
    const PriorityRange range = current_device().priority_range();
    offer(least, range.least);
    offer(greatest, range.greatest);
  });
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned int* flags) {
  return api([&] {
    deref(flags) = find_queue(stream)->kind() == QueueKind::non_blocking ? hipStreamNonBlocking : hipStreamDefault;
  });
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return api([&] { deref(priority) = find_queue(stream)->priority(); });
}

hipError_t hipStreamGetId(hipStream_t stream, unsigned long long* id) {
  return api([&] { deref(id) = find_queue(stream, hipErrorInvalidHandle)->id(); });
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device) {
  return api([&] { deref(device) = find_queue(stream)->device().index(); });
}

int hipGetStreamDeviceId(hipStream_t stream) {
  int device = 0;
  return hipStreamGetDevice(stream, &device) == hipSuccess ? device : -1;
}

hipError_t hipStreamGetAttribute(hipStream_t stream, hipStreamAttrID attribute, hipStreamAttrValue* value) {
  return api([&] {
    need(attribute != hipLaunchAttributeCooperative);
    deref(value) = hints_of(*find_stream(stream, hipErrorInvalidHandle)).get(attribute);
  });
}

hipError_t hipStreamSetAttribute(hipStream_t stream, hipStreamAttrID attribute, const hipStreamAttrValue* value) {
  return api([&] {
    // A stream's priority is fixed when it is made.
    need(attribute != hipLaunchAttributeCooperative && attribute != hipLaunchAttributePriority);
    const auto found = find_stream(stream, hipErrorInvalidHandle);
    const std::lock_guard lock(found->mutex);
    found->hints.set(attribute, deref(value));
  });
}

hipError_t hipStreamCopyAttributes(hipStream_t to, hipStream_t from) {
  return api([&] {
    const LaunchHints hints = hints_of(*find_stream(from, hipErrorInvalidHandle));
    const auto found = find_stream(to, hipErrorInvalidHandle);
    const std::lock_guard lock(found->mutex);
    found->hints = hints;
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return progress_api([&] { return find_queue(stream)->is_idle() ? hipSuccess : hipErrorNotReady; });
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return api([&] {
    find_queue(stream)->synchronize();
    // This comes second, because synchronising a stream that is itself capturing must give a different error code.
    refuse_unsafe_during_capture();
  });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  return api([&] {
    const auto queue = find_queue(stream);
    const hipHostNodeParams call{function, data};
    queue->submit(for_queue(*queue, host_command(call), call));
  });
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned int flags) {
  return api([&] {
    need(callback != nullptr && flags == 0);
    const auto queue = find_queue(stream);
    queue->refuse_capture();  // A graph could not pass the callback its stream argument.
    queue->submit({HostCall{[=] { callback(stream, lasting_error(), data); }}});
  });
}
