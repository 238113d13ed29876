// The handler's copies and fills.
#include "core/memory/migration.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/registry.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;
using detail::Pitched;

namespace {

Location location_of(const Pitched& memory) {
  return Location::pitched(memory.first, memory.row_pitch, memory.slice_pitch);
}

/// The box of memory that an accessor covers. Its width is in bytes.
struct Box {
  size_t bytes() const { return extent.width * extent.height * extent.depth; }

  Location memory;
  Extent extent;
};

/// Requires the accessor and returns its box, flattened to one row if it is contiguous.
Box box_of(CommandGroup& group, const std::shared_ptr<AccessorState>& accessor) {
  group.require(accessor);
  const detail::AccessRequest& request = accessor->request;
  const size_t row_pitch = request.whole[2] * request.element_bytes;
  const Box box{Location::pitched(group.address_of(*accessor), row_pitch, row_pitch * request.whole[1]),
                {request.extent[2] * request.element_bytes, request.extent[1], request.extent[0]}};
  const bool is_contiguous =
      box.extent.width == row_pitch && (box.extent.depth == 1 || box.extent.height == request.whole[1]);
  return is_contiguous ? Box{Location::linear(box.memory.address), {box.bytes()}} : box;
}

void add_copy(CommandGroup& group, const Location& to, const Location& from, Extent extent,
              std::shared_ptr<const void> kept = {}) {
  if (!extent.empty()) group.add({guarded([&] { return make_copy(to, from, extent); }), std::move(kept)});
}

void add_fill(CommandGroup& group, const Location& to, Extent extent, const void* pattern, size_t pattern_bytes) {
  if (extent.empty()) return;
  group.add({guarded([&] { return make_fill(to, extent, {static_cast<const char*>(pattern), pattern_bytes}); })});
}

/// Fills the start of a box from packed bytes: whole slices, then whole rows, then part of a row.
void scatter(CommandGroup& group, const Box& to, const std::byte* from, size_t bytes) {
  const auto [width, height, depth] = to.extent;
  const size_t slices = bytes / (width * height);
  const size_t rows = bytes / width % height;
  const auto add_part = [&](Offset origin, Extent extent) {
    Location part = to.memory;
    part.origin = origin;
    add_copy(group, part, Location::linear(from + (origin.z * height + origin.y) * width), extent);
  };
  add_part({0, 0, 0}, {width, height, slices});
  add_part({0, 0, slices}, {width, rows});
  add_part({0, rows, slices}, {bytes % width});
}

}  // namespace

size_t handler::bytes_of(size_t count, size_t element_bytes) {
  return guarded([&] { return checked_multiply(count, element_bytes); });
}

void* handler::device_global_part(const void* variable, size_t size, size_t offset, size_t bytes) const {
  need(offset <= size && bytes <= size - offset, errc::invalid, "the copy reaches beyond the device_global");
  return device_global_address(variable, state_->device()) + offset;
}

void handler::__copy_box(const Pitched& to, const Pitched& from, const range<3>& size) {
  state_->begin_action(ActionKind::transfer);
  add_copy(*state_, location_of(to), location_of(from), {size[2], size[1], size[0]});
}

void handler::__fill_box(const Pitched& to, const range<3>& size, const void* pattern, size_t pattern_bytes) {
  state_->begin_action(ActionKind::transfer);
  add_fill(*state_, location_of(to), {size[2], size[1], size[0]}, pattern, pattern_bytes);
}

void handler::prefetch(const void* ptr, size_t numBytes) {
  state_->begin_action(ActionKind::transfer);
  state_->add(make_prefetch(state_->device(), ptr, numBytes, &state_->device()));
}

// SYCL leaves the meaning of advice to each device, and Heddle's devices define none.
void handler::mem_advise(const void*, size_t, int) { state_->begin_action(ActionKind::transfer); }

void handler::fill_accessor(const AccessorPointer& to, const void* pattern, size_t pattern_bytes) {
  state_->begin_action(ActionKind::transfer);
  const Box box = box_of(*state_, to);
  add_fill(*state_, box.memory, box.extent, pattern, pattern_bytes);
}

void handler::copy_from_accessor(const AccessorPointer& from, const std::shared_ptr<const void>& to) {
  state_->begin_action(ActionKind::transfer);
  const Box box = box_of(*state_, from);
  add_copy(*state_, Location::linear(to.get()), box.memory, box.extent, to);
}

void handler::copy_to_accessor(const std::shared_ptr<const void>& from, const AccessorPointer& to) {
  state_->begin_action(ActionKind::transfer);
  const Box box = box_of(*state_, to);
  add_copy(*state_, box.memory, Location::linear(from.get()), box.extent, from);
}

void handler::copy_between_accessors(const AccessorPointer& from, const AccessorPointer& to) {
  state_->begin_action(ActionKind::transfer);
  const Box source = box_of(*state_, from);
  const Box target = box_of(*state_, to);
  need(source.bytes() <= target.bytes(), errc::invalid, "the copy's destination is smaller than its source");
  if (source.bytes() == 0) return;

  const auto is_one_row = [](const Box& box) { return box.extent.width == box.bytes(); };
  if (source.extent == target.extent) return add_copy(*state_, target.memory, source.memory, source.extent);
  if (is_one_row(target))
    return add_copy(*state_, Location::linear(target.memory.address), source.memory, source.extent);
  const void* packed = source.memory.address;
  if (!is_one_row(source)) {
    packed = state_->scratch(source.bytes());
    add_copy(*state_, Location::linear(packed), source.memory, source.extent);
  }
  scatter(*state_, target, static_cast<const std::byte*>(packed), source.bytes());
}

}  // namespace sycl
