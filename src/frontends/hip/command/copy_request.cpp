#include "frontends/hip/command/copy_request.h"

#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/address/virtual_memory.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"

namespace heddle::hip {
namespace {

bool is_device_to_device(hipMemcpyKind kind) {
  return kind == hipMemcpyDeviceToDevice || kind == hipMemcpyDeviceToDeviceNoCU;
}

/// Validates a copy to or from a symbol, and returns the address at `offset`. `across` is the host-device direction
/// that the call allows: host to device for a copy to the symbol, and the reverse for a copy from it.
std::byte* symbol_bytes(const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind, hipMemcpyKind across) {
  const auto variable = find_variable(symbol, current_device());
  need(kind == across || kind == hipMemcpyDefault || is_device_to_device(kind), hipErrorInvalidMemcpyDirection);
  need(checked_add(offset, bytes) <= variable->size);
  return variable->address + offset;
}

size_t unit_bytes(hipArray_t array) {
  return array == nullptr ? 1 : find_image(array, hipErrorInvalidValue)->shape().format.bytes();
}

/// The size of the unit of a hipExtent's width: a texel if either end is an array, and otherwise a byte.
size_t extent_unit_bytes(hipArray_t to, hipArray_t from) {
  need(to == nullptr || from == nullptr || unit_bytes(to) == unit_bytes(from));
  return unit_bytes(to == nullptr ? from : to);
}

CopyEnd runtime_end(const hipPitchedPtr& memory, hipArray_t array, const hipPos& position, const Extent& extent) {
  need((memory.ptr == nullptr) != (array == nullptr));
  // A single row needs no pitch.
  const bool is_one_row = extent.height <= 1 && extent.depth <= 1 && position.y == 0 && position.z == 0;
  need(array != nullptr || is_one_row || extent.empty() || memory.pitch >= extent.width, hipErrorInvalidPitchValue);
  return {memory, array, {checked_multiply(position.x, unit_bytes(array)), position.y, position.z}};
}

CopyEnd driver_end(hipMemoryType type, const void* host, hipDeviceptr_t device, hipArray_t array, size_t pitch,
                   size_t rows, Offset origin, size_t width) {
  if (type == hipMemoryTypeArray) {
    need(is_array(array));
    return {{}, array, origin};
  }
  need(type == hipMemoryTypeHost || type == hipMemoryTypeDevice || type == hipMemoryTypeManaged ||
       type == hipMemoryTypeUnified);
  need(pitch == 0 || pitch >= width);
  // With hipMemoryTypeUnified, programs fill in either the host address or the device address.
  const bool is_host = type == hipMemoryTypeHost || (type == hipMemoryTypeUnified && device == nullptr);
  return {{is_host ? const_cast<void*>(host) : device, pitch, width, rows}, nullptr, origin};
}

hipMemcpyKind kind_between(hipMemoryType to, hipMemoryType from) {
  if (to == hipMemoryTypeUnified || from == hipMemoryTypeUnified) return hipMemcpyDefault;
  if (from == hipMemoryTypeHost) return to == hipMemoryTypeHost ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  return to == hipMemoryTypeHost ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

/// `across` is the copy direction that would make this end host memory.
hipMemoryType memory_type(const CopyEnd& end, hipMemcpyKind kind, hipMemcpyKind across) {
  if (end.array != nullptr) return hipMemoryTypeArray;
  if (kind == hipMemcpyDefault) return hipMemoryTypeUnified;
  return kind == across || kind == hipMemcpyHostToHost ? hipMemoryTypeHost : hipMemoryTypeDevice;
}

Location to_location(const CopyEnd& end, const Extent& extent) {
  if (end.array != nullptr) return Location::in_image(find_image(end.array), end.origin);
  const auto& [address, given_pitch, width, given_rows] = end.memory;
  const size_t row_end = checked_add(end.origin.x, extent.width);
  need(given_pitch == 0 || (row_end <= given_pitch && given_pitch < pitch_limit(current_device())));
  const size_t pitch = given_pitch == 0 ? row_end : given_pitch;
  // The height of a slice matters only if the copy reaches beyond the first slice.
  const size_t rows_end = checked_add(end.origin.y, extent.height);
  const size_t rows = given_rows == 0 || (extent.depth == 1 && end.origin.z == 0) ? rows_end : given_rows;
  need(rows_end <= rows);
  return Location::pitched(address, pitch, checked_multiply(pitch, rows), end.origin);
}

}  // namespace

CopyEnd CopyEnd::pitched(const void* address, size_t pitch, size_t width) {
  need(pitch >= width, hipErrorInvalidPitchValue);
  return {{const_cast<void*>(address), pitch, width}};
}

CopyEnd CopyEnd::in_array(hipArray_const_t array, size_t x, size_t y) {
  need(array != nullptr, hipErrorInvalidHandle);
  return {{}, const_cast<hipArray_t>(array), {x, y}};
}

CopyRequest linear_copy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return {CopyEnd::linear(to), CopyEnd::linear(from), {bytes}, kind};
}

CopyRequest copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return linear_copy(symbol_bytes(symbol, bytes, offset, kind, hipMemcpyHostToDevice), from, bytes, kind);
}

CopyRequest copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return linear_copy(to, symbol_bytes(symbol, bytes, offset, kind, hipMemcpyDeviceToHost), bytes, kind);
}

CopyRequest to_request(const hipMemcpy3DParms& copy) {
  const size_t unit = extent_unit_bytes(copy.dstArray, copy.srcArray);
  const Extent extent{checked_multiply(copy.extent.width, unit), copy.extent.height, copy.extent.depth};
  return {runtime_end(copy.dstPtr, copy.dstArray, copy.dstPos, extent),
          runtime_end(copy.srcPtr, copy.srcArray, copy.srcPos, extent), extent, copy.kind};
}

CopyRequest to_request(const HIP_MEMCPY3D& copy) {
  const Extent extent{copy.WidthInBytes, copy.Height, copy.Depth};
  if (extent.empty()) return {.extent = extent};
  need(copy.srcLOD == 0 && copy.dstLOD == 0);
  return {
      driver_end(copy.dstMemoryType, copy.dstHost, copy.dstDevice, copy.dstArray, copy.dstPitch, copy.dstHeight,
                 {copy.dstXInBytes, copy.dstY, copy.dstZ}, extent.width),
      driver_end(copy.srcMemoryType, copy.srcHost, copy.srcDevice, copy.srcArray, copy.srcPitch, copy.srcHeight,
                 {copy.srcXInBytes, copy.srcY, copy.srcZ}, extent.width),
      extent,
      kind_between(copy.dstMemoryType, copy.srcMemoryType),
  };
}

CopyRequest to_request(const hip_Memcpy2D& copy) {
  return to_request(HIP_MEMCPY3D{
      .srcXInBytes = copy.srcXInBytes,
      .srcY = copy.srcY,
      .srcMemoryType = copy.srcMemoryType,
      .srcHost = copy.srcHost,
      .srcDevice = copy.srcDevice,
      .srcArray = copy.srcArray,
      .srcPitch = copy.srcPitch,
      .dstXInBytes = copy.dstXInBytes,
      .dstY = copy.dstY,
      .dstMemoryType = copy.dstMemoryType,
      .dstHost = copy.dstHost,
      .dstDevice = copy.dstDevice,
      .dstArray = copy.dstArray,
      .dstPitch = copy.dstPitch,
      .WidthInBytes = copy.WidthInBytes,
      .Height = copy.Height,
      .Depth = 1,
  });
}

hipMemcpy3DParms to_runtime_copy(const CopyRequest& request) {
  const auto& [to, from, extent, kind] = request;
  const auto position = [](const CopyEnd& end) {
    return hipPos{end.origin.x / unit_bytes(end.array), end.origin.y, end.origin.z};
  };
  const auto memory = [&](const CopyEnd& end) {
    const bool is_packed = end.array == nullptr && end.memory.pitch == 0;
    return is_packed ? hipPitchedPtr{end.memory.ptr, end.origin.x + extent.width, extent.width, extent.height}
                     : end.memory;
  };
  const size_t width = extent.width / unit_bytes(to.array == nullptr ? from.array : to.array);
  return {from.array,
          position(from),
          memory(from),
          to.array,
          position(to),
          memory(to),
          {width, extent.height, extent.depth},
          kind};
}

HIP_MEMCPY3D to_driver_copy(const CopyRequest& request) {
  const auto& [to, from, extent, kind] = request;
  const hipMemoryType from_type = memory_type(from, kind, hipMemcpyHostToDevice);
  const hipMemoryType to_type = memory_type(to, kind, hipMemcpyDeviceToHost);
  return {
      .srcXInBytes = from.origin.x,
      .srcY = from.origin.y,
      .srcZ = from.origin.z,
      .srcMemoryType = from_type,
      .srcHost = from_type == hipMemoryTypeHost ? from.memory.ptr : nullptr,
      .srcDevice = from_type == hipMemoryTypeHost ? nullptr : from.memory.ptr,
      .srcArray = from.array,
      .srcPitch = from.memory.pitch,
      .srcHeight = from.memory.ysize,
      .dstXInBytes = to.origin.x,
      .dstY = to.origin.y,
      .dstZ = to.origin.z,
      .dstMemoryType = to_type,
      .dstHost = to_type == hipMemoryTypeHost ? to.memory.ptr : nullptr,
      .dstDevice = to_type == hipMemoryTypeHost ? nullptr : to.memory.ptr,
      .dstArray = to.array,
      .dstPitch = to.memory.pitch,
      .dstHeight = to.memory.ysize,
      .WidthInBytes = extent.width,
      .Height = extent.height,
      .Depth = extent.depth,
  };
}

Command copy_command(const CopyRequest& request) {
  const auto& [to, from, extent, kind] = request;
  if (extent.empty()) return {Marker{}};
  need(is_at_most(kind, hipMemcpyDefault) || is_device_to_device(kind), hipErrorInvalidMemcpyDirection);
  Copy copy = make_copy(to_location(to, extent), to_location(from, extent), extent);
  resolve_mapped(copy.to, extent, true);
  resolve_mapped(copy.from, extent, false);
  // The addresses decide the direction, as on AMD's platform. But a `kind` that names device memory is refused if both
  // ends are ordinary host memory.
  const bool is_pageable = copy.to.kind == MemoryKind::pageable && copy.from.kind == MemoryKind::pageable;
  need(!is_pageable || kind == hipMemcpyHostToHost || kind == hipMemcpyDefault);
  return {std::move(copy)};
}

}  // namespace heddle::hip
