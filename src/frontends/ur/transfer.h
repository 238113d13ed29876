// Copies and fills of buffers and USM, for queues and command buffers alike.
#pragma once

#include "frontends/ur/work.h"

namespace heddle::ur {

/// The source or destination of a transfer: either a buffer, or memory at an address. A pitch of 0 means tightly
/// packed.
struct End {
  static End in_buffer(ur_mem_handle_t buffer, ur_rect_offset_t origin, size_t row_pitch = 0, size_t slice_pitch = 0) {
    return {true, buffer, nullptr, origin, row_pitch, slice_pitch};
  }

  static End at(const void* address, ur_rect_offset_t origin = {}, size_t row_pitch = 0, size_t slice_pitch = 0) {
    return {false, nullptr, address, origin, row_pitch, slice_pitch};
  }

  bool is_buffer = false;
  ur_mem_handle_t buffer = nullptr;
  const void* address = nullptr;
  ur_rect_offset_t origin{};
  size_t row_pitch = 0;
  size_t slice_pitch = 0;
};

/// Resolves and checks an address that the program gave, which may lie in a virtual memory mapping.
Place place_at(const Site& site, const Location& location, Extent extent, bool writes);

/// A size of 0 is valid only if at least one end is a buffer.
Work copy_bytes(const Site& site, const End& to, const End& from, size_t size);
Work copy_box(const Site& site, const End& to, const End& from, ur_rect_region_t region);
Work copy_rows(const Site& site, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
               size_t height);

Work fill_bytes(const Site& site, const End& to, size_t size, const void* pattern, size_t pattern_size);

/// A 2D fill. The pattern continues from the end of each row into the next row.
Work fill_rows(const Site& site, void* to, size_t pitch, size_t width, size_t height, const void* pattern,
               size_t pattern_size);

Work prefetch(const Site& site, const void* address, size_t size, ur_usm_migration_flags_t flags);

/// The advice takes effect at once, so the returned work is empty.
Work give_advice(const Site& site, const void* address, size_t size, ur_usm_advice_flags_t flags);

}  // namespace heddle::ur
