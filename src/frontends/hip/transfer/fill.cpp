#include "frontends/hip/transfer/fill.h"

#include "core/device/device.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/virtual_memory.h"
#include "frontends/hip/command/node_parameters.h"
#include "frontends/hip/stream/stream.h"

namespace heddle::hip {
namespace {

/// A 3D fill: `depth` slices, each as hipMemsetParams describes it.
struct FillRequest {
  hipMemsetParams slice;
  size_t depth = 1;
  size_t slice_rows = 0;  // 0 means tightly packed.

  bool empty() const { return slice.width == 0 || slice.height == 0 || depth == 0; }
};

Fill make_checked_fill(const FillRequest& request) {
  const auto& [address, element_bytes, height, pitch, value, width] = request.slice;
  need(element_bytes == 1 || element_bytes == 2 || element_bytes == 4);
  const Extent extent{checked_multiply(width, element_bytes), height, request.depth};
  const bool is_one_row = height == 1 && request.depth == 1;
  need(is_one_row || pitch >= extent.width);
  known_memory(address);
  const size_t slice_pitch = request.depth == 1 ? 0 : checked_multiply(pitch, request.slice_rows);
  const Location to = is_one_row ? Location::linear(address) : Location::pitched(address, pitch, slice_pitch);
  Fill fill = make_fill(to, extent, {reinterpret_cast<const char*>(&value), element_bytes});
  resolve_mapped(fill.to, extent, true);
  return fill;
}

FillRequest rectangle(void* to, size_t pitch, unsigned value, unsigned element_bytes, size_t width, size_t height) {
  return {{.dst = to, .elementSize = element_bytes, .height = height, .pitch = pitch, .value = value, .width = width}};
}

FillRequest row(void* to, unsigned value, unsigned element_bytes, size_t count) {
  return rectangle(to, 0, value, element_bytes, count, 1);
}

FillRequest box(const hipPitchedPtr& to, int value, const hipExtent& extent) {
  return {rectangle(to.ptr, to.pitch, value, 1, extent.width, extent.height).slice, extent.depth, to.ysize};
}

/// Runs a fill that has no stream argument. As on AMD's platform, the call waits for it, unless it starts at the
/// beginning of an allocation of the current device's own memory.
hipError_t fill_now(const FillRequest& request) {
  return api([&] {
    if (request.empty()) return;
    Fill fill = make_checked_fill(request);
    const auto queue = implicit_queue();
    const Allocation& memory = *fill.to.allocation;
    const bool returns_early = memory.kind == MemoryKind::device && memory.device == &queue->device() &&
                               memory.address == fill.to.address && !has_synchronous_transfers(&memory);
    queue->submit({std::move(fill)});
    if (!returns_early) queue->synchronize();
  });
}

hipError_t fill_in(hipStream_t stream, const FillRequest& request) {
  return api([&] {
    const auto queue = find_queue(stream);
    if (!request.empty()) queue->submit(for_queue(*queue, {make_checked_fill(request)}, request.slice));
  });
}

}  // namespace

Command fill_command(const hipMemsetParams& fill) { return {make_checked_fill({fill})}; }

}  // namespace heddle::hip

using namespace heddle::hip;

hipError_t hipMemset(void* to, int value, size_t bytes) { return fill_now(row(to, value, 1, bytes)); }

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream) {
  return fill_in(stream, row(to, value, 1, bytes));
}

hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count) {
  return fill_now(row(to, value, 1, count));
}

hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream) {
  return fill_in(stream, row(to, value, 1, count));
}

hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count) {
  return fill_now(row(to, value, 2, count));
}

hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream) {
  return fill_in(stream, row(to, value, 2, count));
}

hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) { return fill_now(row(to, value, 4, count)); }

hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream) {
  return fill_in(stream, row(to, value, 4, count));
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fill_now(rectangle(to, pitch, value, 1, width, height));
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, hipStream_t stream) {
  return fill_in(stream, rectangle(to, pitch, value, 1, width, height));
}

hipError_t hipMemsetD2D8(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height) {
  return fill_now(rectangle(to, pitch, value, 1, width, height));
}

hipError_t hipMemsetD2D8Async(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height,
                              hipStream_t stream) {
  return fill_in(stream, rectangle(to, pitch, value, 1, width, height));
}

hipError_t hipMemsetD2D16(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width, size_t height) {
  return fill_now(rectangle(to, pitch, value, 2, width, height));
}

hipError_t hipMemsetD2D16Async(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width, size_t height,
                               hipStream_t stream) {
  return fill_in(stream, rectangle(to, pitch, value, 2, width, height));
}

hipError_t hipMemsetD2D32(hipDeviceptr_t to, size_t pitch, unsigned int value, size_t width, size_t height) {
  return fill_now(rectangle(to, pitch, value, 4, width, height));
}

hipError_t hipMemsetD2D32Async(hipDeviceptr_t to, size_t pitch, unsigned int value, size_t width, size_t height,
                               hipStream_t stream) {
  return fill_in(stream, rectangle(to, pitch, value, 4, width, height));
}

hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) { return fill_now(box(to, value, extent)); }

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, hipStream_t stream) {
  return fill_in(stream, box(to, value, extent));
}
