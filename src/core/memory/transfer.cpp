#include "core/memory/transfer.h"

#include <algorithm>

#include "core/image/image.h"
#include "core/memory/memory.h"

namespace heddle {
namespace {

/// No process can map an address this high.
constexpr size_t kAddressLimit = size_t{1} << 56;

size_t byte_offset(Offset at, size_t row_pitch, size_t slice_pitch) {
  return checked_add(checked_add(checked_multiply(at.z, slice_pitch), checked_multiply(at.y, row_pitch)), at.x);
}

Place place_in_image(const Location& location, Extent extent) {
  const Image& image = *location.image;
  const Extent whole = image.shape().extent();
  const Offset origin = location.origin;
  require(checked_add(origin.x, extent.width) <= whole.width && checked_add(origin.y, extent.height) <= whole.height &&
              checked_add(origin.z, extent.depth) <= whole.depth,
          Status::invalid_value, "the box leaves the image");
  const size_t texel_bytes = image.shape().format.bytes();
  require(origin.x % texel_bytes == 0 && extent.width % texel_bytes == 0, Status::invalid_value,
          "the box cuts a texel");
  if (image.opaque()) return {.image = location.image, .origin = origin, .kind = MemoryKind::device};
  return {.address = image.memory()->address + byte_offset(origin, image.row_pitch(), image.slice_pitch()),
          .row_pitch = image.row_pitch(),
          .slice_pitch = image.slice_pitch(),
          .allocation = image.memory(),
          .kind = MemoryKind::device};
}

Place place_in_memory(const Location& location, Extent extent) {
  require(location.address != nullptr, Status::invalid_value, "the address is null");
  const size_t row_pitch = location.row_pitch ? location.row_pitch : extent.width;
  require(extent.width <= row_pitch, Status::invalid_pitch, "a row is wider than its pitch");
  const size_t slice_pitch = location.slice_pitch ? location.slice_pitch : checked_multiply(row_pitch, extent.height);
  const size_t slice_span = byte_offset({extent.width, extent.height - 1, 0}, row_pitch, 0);
  require(extent.depth == 1 || slice_span <= slice_pitch, Status::invalid_value, "the slices overlap");

  const size_t first =
      checked_add(reinterpret_cast<uintptr_t>(location.address), byte_offset(location.origin, row_pitch, slice_pitch));
  const size_t end = checked_add(first, byte_offset({slice_span, 0, extent.depth - 1}, 0, slice_pitch));
  Place place{.address = reinterpret_cast<std::byte*>(first),
              .row_pitch = row_pitch,
              .slice_pitch = std::max(slice_pitch, slice_span),
              .allocation = find_any_allocation(location.address)};
  if (const Allocation* allocation = place.allocation.get()) {
    require(end <= reinterpret_cast<uintptr_t>(allocation->address + allocation->size), Status::invalid_value,
            "the box leaves its allocation");
    place.kind = allocation->kind;
  } else {
    require(end <= kAddressLimit, Status::invalid_value, "the box leaves the address space");
  }
  return place;
}

}  // namespace

Place make_place(const Location& location, Extent extent) {
  require(!extent.empty(), Status::invalid_value, "the box is empty");
  return location.image ? place_in_image(location, extent) : place_in_memory(location, extent);
}

Copy make_copy(const Location& to, const Location& from, Extent extent) {
  return {make_place(to, extent), make_place(from, extent), extent};
}

Fill make_fill(const Location& to, Extent extent, std::string_view pattern) {
  require(!to.image, Status::invalid_value, "an image cannot be filled");
  require(!pattern.empty() && extent.width % pattern.size() == 0, Status::invalid_value,
          "the width is not a multiple of the pattern's length");
  return {make_place(to, extent), extent, std::string(pattern)};
}

}  // namespace heddle
