// Reading, writing and copying images.
#include "frontends/ur/enqueue.h"
#include "frontends/ur/memory.h"
#include "frontends/ur/transfer.h"

namespace heddle::ur {
namespace {

/// A region of an image, converted to the core's layout, in which x is in bytes.
struct Box {
  Box(const Image& image, ur_rect_offset_t at, ur_rect_region_t region)
      : origin{checked_multiply(at.x, image.shape.format.bytes()), at.y, at.z},
        extent{checked_multiply(region.width, image.shape.format.bytes()), region.height, region.depth},
        // Programs count the layers of a 1D array along y, and the core along z.
        is_turned(image.shape.layers != 0 && image.shape.height == 0 && at.z == 0 && region.depth == 1) {
    need_size(!extent.empty(), "the region is empty");
    if (!is_turned) return;
    std::swap(origin.y, origin.z);
    std::swap(extent.height, extent.depth);
  }

  Place place(const Site& site, const Image& image) const {
    return make_place(Location::in_image(image.contents->storage().image(site.device->core), origin), extent);
  }

  Box row(size_t index) const {
    Box part = *this;
    part.extent = {extent.width};
    (is_turned ? part.origin.z : part.origin.y) += index;
    return part;
  }

  bool overlaps(const Box& other) const {
    const auto meet = [](size_t one, size_t another, size_t size) {
      return one < another + size && another < one + size;
    };
    return meet(origin.x, other.origin.x, extent.width) && meet(origin.y, other.origin.y, extent.height) &&
           meet(origin.z, other.origin.z, extent.depth);
  }

  Offset origin;
  Extent extent;
  bool is_turned;
};

Work exchange(const Site& site, ur_mem_handle_t handle, ur_rect_offset_t origin, ur_rect_region_t region,
              const Location& host, bool writes_image) {
  const auto image = find_memory<Image>(site, handle);
  need_pointers(host.address);
  const Box box(*image, origin, region);
  Copy copy{box.place(site, *image), place_at(site, host, box.extent, !writes_image), box.extent};
  if (!writes_image) std::swap(copy.to, copy.from);
  Work work{{{std::move(copy)}}};
  image->add_use(work, site, writes_image);
  return work;
}

Work copy_image(const Site& site, const Image& to, const Box& to_box, const Image& from, const Box& from_box) {
  need(to.shape.format.bytes() == from.shape.format.bytes(), UR_RESULT_ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR,
       "the images' texels differ in size");
  Copy whole{to_box.place(site, to), from_box.place(site, from), to_box.extent};
  need(&to != &from || !to_box.overlaps(from_box), UR_RESULT_ERROR_OVERLAPPING_REGIONS, "the regions overlap");
  Work work;
  from.add_use(work, site, false);
  to.add_use(work, site, true);
  if (to_box.extent == from_box.extent) {
    work.commands.push_back({std::move(whole)});
    return work;
  }
  // One image is a 1D array and the other is not, so rows map to layers. Copy them one at a time.
  for (size_t row = 0; row < to_box.extent.height * to_box.extent.depth; ++row) {
    work.commands.push_back(
        {Copy{to_box.row(row).place(site, to), from_box.row(row).place(site, from), {to_box.extent.width}}});
  }
  return work;
}

}  // namespace

extern "C" {

ur_result_t urEnqueueMemImageRead(ur_queue_handle_t queue, ur_mem_handle_t image, bool blocking,
                                  ur_rect_offset_t origin, ur_rect_region_t region, size_t row_pitch,
                                  size_t slice_pitch, void* to, uint32_t count, const ur_event_handle_t* list,
                                  ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_IMAGE_READ, {count, list, event, blocking}, [&](const Site& site) {
    return exchange(site, image, origin, region, Location::pitched(to, row_pitch, slice_pitch), false);
  });
}

ur_result_t urEnqueueMemImageWrite(ur_queue_handle_t queue, ur_mem_handle_t image, bool blocking,
                                   ur_rect_offset_t origin, ur_rect_region_t region, size_t row_pitch,
                                   size_t slice_pitch, void* from, uint32_t count, const ur_event_handle_t* list,
                                   ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_IMAGE_WRITE, {count, list, event, blocking}, [&](const Site& site) {
    return exchange(site, image, origin, region, Location::pitched(from, row_pitch, slice_pitch), true);
  });
}

ur_result_t urEnqueueMemImageCopy(ur_queue_handle_t queue, ur_mem_handle_t from_handle, ur_mem_handle_t to_handle,
                                  ur_rect_offset_t from_origin, ur_rect_offset_t to_origin, ur_rect_region_t region,
                                  uint32_t count, const ur_event_handle_t* list, ur_event_handle_t* event) {
  return enqueue(queue, UR_COMMAND_MEM_IMAGE_COPY, {count, list, event}, [&](const Site& site) {
    const auto from = find_memory<Image>(site, from_handle);
    const auto to = find_memory<Image>(site, to_handle);
    return copy_image(site, *to, {*to, to_origin, region}, *from, {*from, from_origin, region});
  });
}

}  // extern "C"
}  // namespace heddle::ur
