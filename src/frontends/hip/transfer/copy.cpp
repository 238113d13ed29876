// The hipMemcpy* calls, and the rules for which of them wait for the copy to finish.
#include <algorithm>

#include "core/memory/memory.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/command/node_parameters.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

/// The device that owns the memory, or null if the host can access the memory too.
Device* owner_of(const Place& place) {
  if (place.kind != MemoryKind::device) return nullptr;
  return place.image != nullptr ? &place.image->device() : place.allocation->device;
}

/// Runs a copy that has no stream argument. It is ordered with the null stream of every device whose memory it touches.
/// The call waits for it, unless it is between device memory and either stays on the current device or came from a
/// hipMemcpy*Peer call.
void copy_implicitly(const CopyRequest& request, bool is_between_peers = false) {
  Command command = copy_command(request);
  const auto queue = implicit_queue();
  const Copy* copy = std::get_if<Copy>(&command.work);
  if (copy == nullptr) return;

  bool must_wait = false;
  std::vector<Queue*> foreign_queues;
  for (const Place* place : {&copy->to, &copy->from}) {
    Device* owner = owner_of(*place);
    must_wait = must_wait || owner == nullptr || has_synchronous_transfers(place->allocation.get());
    if (owner != nullptr && owner != &queue->device()) foreign_queues.push_back(owner->default_queue().get());
  }
  for (Queue* foreign : foreign_queues) queue->wait(foreign->record());
  queue->submit(std::move(command));
  if (must_wait || (!foreign_queues.empty() && !is_between_peers)) return queue->synchronize();
  for (Queue* foreign : foreign_queues) foreign->wait(queue->record());
}

// These take a function that builds the request, because building it can throw and so must happen inside api().

hipError_t copy_now(const auto& describe) {
  return api([&] { copy_implicitly(describe()); });
}

hipError_t copy_in(hipStream_t stream, const auto& describe) {
  return api([&] {
    const CopyRequest request = describe();
    Command command = copy_command(request);
    const auto queue = find_queue(stream);
    if (!request.extent.empty()) queue->submit_copy(for_queue(*queue, std::move(command), request));
  });
}

CopyRequest rectangle(void* to, size_t to_pitch, const void* from, size_t from_pitch, Extent extent,
                      hipMemcpyKind kind) {
  if (extent.empty()) return {};
  return {CopyEnd::pitched(to, to_pitch, extent.width), CopyEnd::pitched(from, from_pitch, extent.width), extent, kind};
}

CopyRequest rectangle_to_array(hipArray_t to, Offset at, const void* from, size_t pitch, Extent extent,
                               hipMemcpyKind kind) {
  if (extent.empty()) return {};
  return {CopyEnd::in_array(to, at.x, at.y), CopyEnd::pitched(from, pitch, extent.width), extent, kind};
}

CopyRequest rectangle_from_array(void* to, size_t pitch, hipArray_const_t from, Offset at, Extent extent,
                                 hipMemcpyKind kind) {
  if (extent.empty()) return {};
  return {CopyEnd::pitched(to, pitch, extent.width), CopyEnd::in_array(from, at.x, at.y), extent, kind};
}

/// For the driver-style calls, which reach only an array's first row.
CopyEnd in_first_row(hipArray_t array, size_t offset) {
  need(is_array(array));
  return CopyEnd::in_array(array, offset);
}

CopyRequest between_peers(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  device_at(to_device);
  device_at(from_device);
  return linear_copy(to, from, bytes, hipMemcpyDeviceToDevice);
}

CopyRequest between_peers(const hipMemcpy3DPeerParms& copy) {
  device_at(copy.dstDevice);
  device_at(copy.srcDevice);
  return to_request(hipMemcpy3DParms{copy.srcArray, copy.srcPos, copy.srcPtr, copy.dstArray, copy.dstPos, copy.dstPtr,
                                     copy.extent, hipMemcpyDeviceToDevice});
}

/// Copies `bytes` that wrap from one row of an array into the next, in up to three pieces: the rest of the first row,
/// whole rows, and the start of the last row. `describe(at, done, extent)` returns the request for the piece at `at` in
/// the array and at byte offset `done` in the linear memory.
void copy_wrapping(hipArray_const_t array, Offset at, size_t bytes, const auto& describe) {
  const Extent whole = find_image(array, hipErrorInvalidValue)->shape().extent();
  need(at.x < whole.width && at.y < whole.height);
  std::vector<CopyRequest> pieces;
  for (size_t done = 0; done < bytes;) {
    const size_t rest = bytes - done;
    const bool is_whole_rows = at.x == 0 && rest >= whole.width;
    const Extent extent =
        is_whole_rows ? Extent{whole.width, rest / whole.width} : Extent{std::min(rest, whole.width - at.x)};
    pieces.push_back(describe(at, done, extent));
    copy_command(pieces.back());  // Validate every piece before copying any.
    done += extent.width * extent.height;
    at = {0, at.y + extent.height};
  }
  for (const CopyRequest& piece : pieces) copy_implicitly(piece);
}

}  // namespace

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return copy_now([&] { return linear_copy(to, from, bytes, kind); });
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return copy_in(stream, [&] { return linear_copy(to, from, bytes, kind); });
}

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return api([&] {
    Command command = copy_command(linear_copy(to, from, bytes, kind));
    const auto queue = find_queue(stream);
    queue->refuse_capture();
    queue->submit(std::move(command));
    queue->synchronize();
  });
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream);
}

hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}

hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream);
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes, hipStream_t stream) {
  return hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream);
}

hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  return api([&] { copy_implicitly(between_peers(to, to_device, from, from_device, bytes), true); });
}

hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                              hipStream_t stream) {
  return copy_in(stream, [&] { return between_peers(to, to_device, from, from_device, bytes); });
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return copy_now([&] { return copy_to_symbol(symbol, from, bytes, offset, kind); });
}

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind,
                                  hipStream_t stream) {
  return copy_in(stream, [&] { return copy_to_symbol(symbol, from, bytes, offset, kind); });
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return copy_now([&] { return copy_from_symbol(to, symbol, bytes, offset, kind); });
}

hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind,
                                    hipStream_t stream) {
  return copy_in(stream, [&] { return copy_from_symbol(to, symbol, bytes, offset, kind); });
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                       hipMemcpyKind kind) {
  return copy_now([&] { return rectangle(to, to_pitch, from, from_pitch, {width, height}, kind); });
}

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                            hipMemcpyKind kind, hipStream_t stream) {
  return copy_in(stream, [&] { return rectangle(to, to_pitch, from, from_pitch, {width, height}, kind); });
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D* copy) {
  return copy_now([&] { return to_request(deref(copy)); });
}

hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream) {
  return copy_in(stream, [&] { return to_request(deref(copy)); });
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* copy) { return hipMemcpyParam2D(copy); }

hipError_t hipMemcpy3D(const hipMemcpy3DParms* copy) {
  return copy_now([&] { return to_request(deref(copy)); });
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream) {
  return copy_in(stream, [&] { return to_request(deref(copy)); });
}

hipError_t hipMemcpy3DPeer(const hipMemcpy3DPeerParms* copy) {
  return api([&] { copy_implicitly(between_peers(deref(copy)), true); });
}

hipError_t hipMemcpy3DPeerAsync(const hipMemcpy3DPeerParms* copy, hipStream_t stream) {
  return copy_in(stream, [&] { return between_peers(deref(copy)); });
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D* copy) {
  return copy_now([&] { return to_request(deref(copy)); });
}

hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream) {
  return copy_in(stream, [&] { return to_request(deref(copy)); });
}

hipError_t hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes, hipMemcpyKind kind) {
  return api([&] {
    copy_wrapping(to, {x, y}, bytes, [&](Offset at, size_t done, Extent extent) {
      return rectangle_to_array(to, at, static_cast<const std::byte*>(from) + done, extent.width, extent, kind);
    });
  });
}

hipError_t hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes, hipMemcpyKind kind) {
  return api([&] {
    copy_wrapping(from, {x, y}, bytes, [&](Offset at, size_t done, Extent extent) {
      return rectangle_from_array(static_cast<std::byte*>(to) + done, extent.width, from, at, extent, kind);
    });
  });
}

hipError_t hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                              size_t height, hipMemcpyKind kind) {
  return copy_now([&] { return rectangle_to_array(to, {x, y}, from, pitch, {width, height}, kind); });
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch, size_t width,
                                   size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return copy_in(stream, [&] { return rectangle_to_array(to, {x, y}, from, pitch, {width, height}, kind); });
}

hipError_t hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width,
                                size_t height, hipMemcpyKind kind) {
  return copy_now([&] { return rectangle_from_array(to, pitch, from, {x, y}, {width, height}, kind); });
}

hipError_t hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y, size_t width,
                                     size_t height, hipMemcpyKind kind, hipStream_t stream) {
  return copy_in(stream, [&] { return rectangle_from_array(to, pitch, from, {x, y}, {width, height}, kind); });
}

hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from, size_t from_x,
                                   size_t from_y, size_t width, size_t height, hipMemcpyKind kind) {
  return copy_now([&] {
    return CopyRequest{
        CopyEnd::in_array(to, to_x, to_y), CopyEnd::in_array(from, from_x, from_y), {width, height}, kind};
  });
}

hipError_t hipMemcpyHtoA(hipArray_t to, size_t offset, const void* from, size_t bytes) {
  return copy_now(
      [&] { return CopyRequest{in_first_row(to, offset), CopyEnd::linear(from), {bytes}, hipMemcpyHostToDevice}; });
}

hipError_t hipMemcpyHtoAAsync(hipArray_t to, size_t offset, const void* from, size_t bytes, hipStream_t stream) {
  return copy_in(stream, [&] {
    return CopyRequest{in_first_row(to, offset), CopyEnd::linear(from), {bytes}, hipMemcpyHostToDevice};
  });
}

hipError_t hipMemcpyAtoH(void* to, hipArray_t from, size_t offset, size_t bytes) {
  return copy_now(
      [&] { return CopyRequest{CopyEnd::linear(to), in_first_row(from, offset), {bytes}, hipMemcpyDeviceToHost}; });
}

hipError_t hipMemcpyAtoHAsync(void* to, hipArray_t from, size_t offset, size_t bytes, hipStream_t stream) {
  return copy_in(stream, [&] {
    return CopyRequest{CopyEnd::linear(to), in_first_row(from, offset), {bytes}, hipMemcpyDeviceToHost};
  });
}

hipError_t hipMemcpyDtoA(hipArray_t to, size_t offset, hipDeviceptr_t from, size_t bytes) {
  return hipMemcpyHtoA(to, offset, from, bytes);
}

hipError_t hipMemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t offset, size_t bytes) {
  return hipMemcpyAtoH(to, from, offset, bytes);
}

hipError_t hipMemcpyAtoA(hipArray_t to, size_t to_offset, hipArray_t from, size_t from_offset, size_t bytes) {
  return copy_now([&] {
    return CopyRequest{in_first_row(to, to_offset), in_first_row(from, from_offset), {bytes}, hipMemcpyDeviceToDevice};
  });
}
