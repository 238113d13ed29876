// syclcompat's copies and fills. Each is described as one 3D box, and so becomes one command.
#include <stdexcept>
#include <syclcompat/memory.hpp>

#include "core/memory/transfer.h"
#include "frontends/sycl/errors.h"

namespace syclcompat {
namespace {

/// The address and pitches of a box at `position`. If the memory is backed by a buffer, this also adds an accessor for
/// it to `handler`.
sycl::detail::Pitched locate(pitched_data memory, sycl::id<3> position, heddle::Extent extent, sycl::access_mode mode,
                             sycl::handler& handler) {
  const size_t slice_pitch = heddle::checked_multiply(memory.get_pitch(), memory.get_y());
  const heddle::Place place =
      heddle::make_place(heddle::Location::pitched(memory.get_data_ptr(), memory.get_pitch(), slice_pitch,
                                                   {position[0], position[1], position[2]}),
                         extent);
  if (!detail::is_in_buffer(memory.get_data_ptr())) return {place.address, place.row_pitch, place.slice_pitch};

  auto [bytes, offset] = get_buffer_and_offset(memory.get_data_ptr());
  offset += place.address - static_cast<std::byte*>(memory.get_data_ptr());
  const size_t span = (extent.depth - 1) * place.slice_pitch + (extent.height - 1) * place.row_pitch + extent.width;
  void* first =
      mode == sycl::access_mode::read
          ? handler.__require(sycl::accessor(bytes, sycl::range(span), sycl::id(offset), sycl::read_only).__state())
          : handler.__require(sycl::accessor(bytes, sycl::range(span), sycl::id(offset)).__state());
  return {first, place.row_pitch, place.slice_pitch};
}

/// Submits a command group that calls `command(handler, extent, range)`, unless the box is empty. `extent` and `range`
/// are the box's size, with its width in bytes, in the core's order of dimensions and in SYCL's.
template <class Command>
sycl::event submit_box(sycl::queue& queue, sycl::range<3> size, size_t element_bytes, Command command) {
  return heddle::sycl_runtime::guarded([&] {
    const heddle::Extent extent{heddle::checked_multiply(size[0], element_bytes), size[1], size[2]};
    return queue.submit([&](sycl::handler& handler) {
      if (!extent.empty()) command(handler, extent, sycl::range(extent.depth, extent.height, extent.width));
    });
  });
}

sycl::event copy_elements(pitched_data to, sycl::id<3> to_pos, pitched_data from, sycl::id<3> from_pos,
                          sycl::range<3> size, size_t element_bytes, sycl::queue& queue) {
  return submit_box(queue, size, element_bytes, [&](sycl::handler& handler, heddle::Extent extent, sycl::range<3> box) {
    handler.__copy_box(locate(to, to_pos, extent, sycl::access_mode::write, handler),
                       locate(from, from_pos, extent, sycl::access_mode::read, handler), box);
  });
}

}  // namespace

sycl::event detail::copy_box(pitched_data to, sycl::id<3> to_pos, pitched_data from, sycl::id<3> from_pos,
                             sycl::range<3> size, sycl::queue& queue) {
  return copy_elements(to, to_pos, from, from_pos, size, 1, queue);
}

sycl::event detail::copy_row(void* to, const void* from, size_t count, size_t element_bytes, sycl::queue& queue) {
  return copy_elements({to, 0, 0, 0}, {}, {const_cast<void*>(from), 0, 0, 0}, {}, {count, 1, 1}, element_bytes, queue);
}

sycl::event detail::fill_box(pitched_data to, sycl::range<3> size, const void* pattern, size_t pattern_bytes,
                             sycl::queue& queue) {
  // DPC++ fills row by row, so it allows a row to be wider than the pitch. Such overlapping rows form one long row.
  const size_t pitch = to.get_pitch() / pattern_bytes;
  if (pitch != 0 && to.get_pitch() % pattern_bytes == 0 && size[0] > pitch && size[1] != 0 && size[2] == 1) {
    size = {heddle::sycl_runtime::guarded(
                [&] { return heddle::checked_add(heddle::checked_multiply(size[1] - 1, pitch), size[0]); }),
            1, 1};
    to.set_pitch(0);
  }
  return submit_box(queue, size, pattern_bytes, [&](sycl::handler& handler, heddle::Extent extent, sycl::range<3> box) {
    handler.__fill_box(locate(to, {}, extent, sycl::access_mode::write, handler), box, pattern, pattern_bytes);
  });
}

detail::memcpy_direction detail::deduce_memcpy_direction(const sycl::queue& queue, const void* to, const void* from) {
  using enum sycl::usm::alloc;
  const auto kind_of = [&](const void* pointer) {
    return is_in_buffer(pointer) ? device : sycl::get_pointer_type(pointer, queue.get_context());
  };
  if (kind_of(to) == unknown) return kind_of(from) == device ? device_to_host : host_to_host;
  if (kind_of(from) == unknown) return kind_of(to) == device ? host_to_device : host_to_host;
  return device_to_device;
}

sycl::event experimental::memcpy_async(const memcpy_parameter& copy, sycl::queue queue) {
  for (const auto& end : {copy.to, copy.from}) {
    if (end.image != nullptr || end.image_bindless != nullptr) {
      throw std::runtime_error("[SYCLcompat] memcpy: Unsupported image API.");
    }
  }
  return syclcompat::detail::copy_box(copy.to.pitched, copy.to.pos, copy.from.pitched, copy.from.pos, copy.size, queue);
}

}  // namespace syclcompat
