#include "backends/cuda/operations.h"

#include <bit>
#include <cstring>

#include "backends/cuda/image.h"
#include "core/device/device.h"
#include "core/image/image.h"
#include "core/memory/memory.h"

namespace heddle::cuda {
namespace {

using Operations = std::vector<Operation>;

bool is_host(const Place& place) {
  return is_pageable(place) || place.kind == MemoryKind::pinned || place.kind == MemoryKind::registered;
}

std::byte* row_address(const Place& place, size_t y, size_t z) {
  return place.address + y * place.row_pitch + z * place.slice_pitch;
}

void for_each_row(const Extent& extent, auto visit) {
  for (size_t z = 0; z < extent.depth; ++z)
    for (size_t y = 0; y < extent.height; ++y) visit(y, z);
}

/// Describes the same bytes with fewer dimensions where every place allows it.
void merge_dimensions(Extent& extent, std::initializer_list<Place*> places) {
  const auto all = [&](auto test) { return std::ranges::all_of(places, test); };
  if (!all([](const Place* place) { return place->image == nullptr; })) return;
  if (extent.height == 1) {
    for (Place* place : places) place->row_pitch = extent.depth == 1 ? extent.width : place->slice_pitch;
    extent = {extent.width, extent.depth, 1};
  }
  if (all([&](const Place* place) { return place->slice_pitch == place->row_pitch * extent.height; }))
    extent = {extent.width, extent.height * extent.depth, 1};
  if (extent.depth == 1 && all([&](const Place* place) { return place->row_pitch == extent.width; }))
    extent = {extent.width * extent.height, 1, 1};
}

/// Calls `visit(y, z, piece)` for pieces of the box, each as large as the driver's pitches can describe.
void for_each_piece(const Extent& extent, bool whole_slices, bool whole_box, auto visit) {
  const Extent piece{extent.width, whole_slices ? extent.height : 1, whole_slices && whole_box ? extent.depth : 1};
  for (size_t z = 0; z < extent.depth; z += piece.depth)
    for (size_t y = 0; y < extent.height; y += piece.height) visit(y, z, piece);
}

cu::MemoryType memory_type(const Place& place) {
  if (is_host(place)) return cu::MemoryType::host;
  // Without demand paging, a graph's copy must say that managed memory is on the device, and cannot call it unified.
  const bool must_say = place.kind == MemoryKind::managed && place.allocation != nullptr &&
                        !place.allocation->device->info().features.concurrent_managed_access;
  return must_say ? cu::MemoryType::device : cu::MemoryType::unified;
}

cu::CopyEnd copy_end(const Place& place, size_t y, size_t z, const Extent& piece) {
  if (place.image != nullptr) {
    return {.x_bytes = place.origin.x,
            .y = place.origin.y + y,
            .z = place.origin.z + z,
            .type = cu::MemoryType::array,
            .array = static_cast<Image*>(place.image->opaque())->array()};
  }
  const bool is_row = piece.height == 1 && piece.depth == 1;
  cu::CopyEnd end{.type = memory_type(place),
                  .pitch = is_row ? piece.width : place.row_pitch,
                  .height = piece.depth == 1 ? piece.height : place.slice_pitch / place.row_pitch};
  (is_host(place) ? end.host : end.device) = row_address(place, y, z);
  return end;
}

void add_pieces(Operations& operations, const Copy& copy, size_t max_pitch) {
  const auto rows_fit = [&](const Place& place) { return place.image != nullptr || place.row_pitch <= max_pitch; };
  const auto slices_fit = [](const Place& place) {
    return place.image != nullptr || place.slice_pitch % place.row_pitch == 0;
  };
  for_each_piece(copy.extent, rows_fit(copy.to) && rows_fit(copy.from), slices_fit(copy.to) && slices_fit(copy.from),
                 [&](size_t y, size_t z, const Extent& piece) {
                   operations.emplace_back(cu::Copy{copy_end(copy.from, y, z, piece), copy_end(copy.to, y, z, piece),
                                                    piece.width, piece.height, piece.depth});
                 });
}

void add_device_copy(Operations& operations, Copy copy, size_t max_pitch) {
  merge_dimensions(copy.extent, {&copy.to, &copy.from});
  // A graph's copy has a pitch even if it is one row, so a row wider than `max_pitch` is split into columns.
  if (const size_t part = std::bit_floor(max_pitch); copy.extent.width > max_pitch) {
    for (size_t x = 0; x < copy.extent.width; x += part) {
      Copy columns = copy;
      columns.extent.width = std::min(part, copy.extent.width - x);
      for (Place* place : {&columns.to, &columns.from}) place->address += x;
      add_pieces(operations, columns, max_pitch);
    }
  } else {
    add_pieces(operations, copy, max_pitch);
  }
}

/// The shortest prefix that gives the pattern when repeated, such as "ab" for "ababab".
std::string_view period(std::string_view pattern) {
  for (size_t length = 1; length < pattern.size(); ++length) {
    if (pattern.size() % length == 0 && pattern.starts_with(pattern.substr(length))) return pattern.substr(0, length);
  }
  return pattern;
}

cu::Fill element_fill(std::byte* to, std::string_view element, size_t pitch, const Extent& piece) {
  unsigned value = 0;
  std::memcpy(&value, element.data(), element.size());
  return {to,
          piece.height == 1 ? piece.width : pitch,
          value,
          static_cast<unsigned>(element.size()),
          piece.width / element.size(),
          piece.height};
}

/// The driver fills with aligned elements of 1, 2 or 4 bytes.
bool is_element(size_t bytes, uintptr_t addresses) {
  return (bytes == 1 || bytes == 2 || bytes == 4) && addresses % bytes == 0;
}

/// Writes the pattern once, and then doubles what is filled along each axis in turn, at the speed of a copy.
void add_doubling_fill(Operations& operations, const Place& to, const Extent& extent, std::string_view pattern,
                       size_t max_pitch) {
  const size_t step = is_element(4, reinterpret_cast<uintptr_t>(to.address) | pattern.size()) ? 4 : 1;
  for (size_t at = 0; at < pattern.size(); at += step)
    operations.emplace_back(element_fill(to.address + at, pattern.substr(at, step), 0, {step}));

  Extent filled{pattern.size()};
  const std::pair<size_t Extent::*, size_t> axes[] = {
      {&Extent::width, 1}, {&Extent::height, to.row_pitch}, {&Extent::depth, to.slice_pitch}};
  for (const auto& [axis, pitch] : axes) {
    while (filled.*axis < extent.*axis) {
      Copy copy{to, to, filled};
      copy.extent.*axis = std::min(filled.*axis, extent.*axis - filled.*axis);
      copy.to.address += filled.*axis * pitch;
      filled.*axis += copy.extent.*axis;
      add_device_copy(operations, std::move(copy), max_pitch);
    }
  }
}

}  // namespace

bool is_pageable(const Place& place) {
  if (place.allocation == nullptr) return place.kind == MemoryKind::pageable;
  return place.allocation->device == nullptr || place.allocation->device->info().target != Target::cuda;
}

bool is_host_work(const Command& command) {
  if (const auto* copy = std::get_if<Copy>(&command.work)) return is_host(copy->to) && is_host(copy->from);
  if (const auto* fill = std::get_if<Fill>(&command.work)) return is_host(fill->to);
  if (const auto* call = std::get_if<LibraryCall>(&command.work)) return !call->enqueue;
  return std::holds_alternative<HostCall>(command.work);
}

void run_on_host(const Command& command) {
  if (const auto* call = std::get_if<LibraryCall>(&command.work)) return call->function();
  if (const auto* copy = std::get_if<Copy>(&command.work)) {
    return for_each_row(copy->extent, [&](size_t y, size_t z) {
      std::memmove(row_address(copy->to, y, z), row_address(copy->from, y, z), copy->extent.width);
    });
  }
  const auto& fill = std::get<Fill>(command.work);
  for_each_row(fill.extent, [&](size_t y, size_t z) {
    std::byte* row = row_address(fill.to, y, z);
    std::memcpy(row, fill.pattern.data(), fill.pattern.size());
    for (size_t done = fill.pattern.size(); done < fill.extent.width; done *= 2)
      std::memcpy(row + done, row, std::min(done, fill.extent.width - done));
  });
}

Operations operations_for(const Copy& copy, size_t max_pitch) {
  Operations operations;
  add_device_copy(operations, copy, max_pitch);
  return operations;
}

Operations operations_for(const Fill& fill, size_t max_pitch) {
  Operations operations;
  Place to = fill.to;
  Extent extent = fill.extent;
  merge_dimensions(extent, {&to});
  const std::string_view pattern = period(fill.pattern);
  const uintptr_t addresses = reinterpret_cast<uintptr_t>(to.address) | (extent.height > 1 ? to.row_pitch : 0) |
                              (extent.depth > 1 ? to.slice_pitch : 0);
  if (is_element(pattern.size(), addresses)) {
    for_each_piece(extent, to.row_pitch <= max_pitch, false, [&](size_t y, size_t z, const Extent& piece) {
      operations.emplace_back(element_fill(row_address(to, y, z), pattern, to.row_pitch, piece));
    });
  } else {
    add_doubling_fill(operations, to, extent, pattern, max_pitch);
  }
  return operations;
}

}  // namespace heddle::cuda
