#include "frontends/ur/transfer.h"

#include <bit>
#include <numeric>

#include "core/memory/migration.h"
#include "frontends/ur/memory.h"

namespace heddle::ur {
namespace {

/// An End whose buffer handle or address has been validated.
struct Resolved : End {
  Resolved(const Site& site, const End& end)
      : End(end), memory(is_buffer ? find_memory<Buffer>(site, buffer) : nullptr) {
    if (!is_buffer) need_pointers(address);
  }

  std::shared_ptr<Buffer> memory;
};

Place place_of(const Site& site, const Resolved& end, Extent extent, bool writes, Work& work) {
  const size_t row_pitch = end.row_pitch != 0 ? end.row_pitch : extent.width;
  const size_t least_slice = checked_multiply(row_pitch, extent.height);
  const size_t slice_pitch = end.slice_pitch != 0 ? end.slice_pitch : least_slice;
  need_size(row_pitch >= extent.width && slice_pitch >= least_slice && slice_pitch % row_pitch == 0,
            "a pitch is too small, or a slice is not whole rows");
  const Offset origin{end.origin.x, end.origin.y, end.origin.z};
  if (!end.memory)
    return place_at(site, Location::pitched(end.address, row_pitch, slice_pitch, origin), extent, writes);

  const size_t last_slice = checked_multiply(checked_add(origin.z, extent.depth - 1), slice_pitch);
  const size_t last_row = checked_multiply(checked_add(origin.y, extent.height - 1), row_pitch);
  need_size(checked_add(checked_add(last_slice, last_row), checked_add(origin.x, extent.width)) <= end.memory->size,
            "the range leaves the buffer");
  end.memory->add_use(work, site, writes);
  return make_place(Location::pitched(end.memory->address_on(site.device->core), row_pitch, slice_pitch, origin),
                    extent);
}

Work copy(const Site& site, const Resolved& to, const Resolved& from, Extent extent) {
  need_size(!extent.empty(), "there is nothing to copy");
  Work work;
  Place source = place_of(site, from, extent, false, work);
  work.commands.push_back({Copy{place_of(site, to, extent, true, work), std::move(source), extent}});
  return work;
}

/// The specification requires the allocation to hold pitch * height bytes, including the last row's padding.
void check_rows(const void* address, size_t pitch, size_t width, size_t height) {
  need_size(pitch != 0 && pitch >= width && height != 0, "the pitch is too small, or there are no rows");
  const auto memory = find_allocation(address);
  need_size(!memory || checked_multiply(pitch, height) <= memory->size, "the rows are larger than their allocation");
}

Command fill(const Site& site, Place to, Extent extent, std::string pattern) {
  need(to.allocation || site.device->core.info().reaches_pageable_memory(), Memory::kInvalid,
       "this GPU can fill only memory that Heddle allocated");
  return {Fill{std::move(to), extent, std::move(pattern)}};
}

std::string_view checked_pattern(const void* pattern, size_t pattern_size, size_t size) {
  need_pointers(pattern);
  need_size(pattern_size != 0 && size != 0 && size % pattern_size == 0, "the size is not a multiple of the pattern's");
  return {static_cast<const char*>(pattern), pattern_size};
}

/// `length` bytes of the repeating pattern, starting at offset `phase`. Neither may exceed the pattern's size.
std::string excerpt(std::string_view pattern, size_t phase, size_t length) {
  std::string bytes(pattern.substr(phase, length));
  return bytes.append(pattern.substr(0, length - bytes.size()));
}

void check_hint(const Site& site, const void* address, size_t size, uint32_t flags, uint32_t forbidden_flags) {
  need_pointers(address);
  need_flags(flags, forbidden_flags);
  site.context->addresses.place(Location::linear(address), {size}, MemoryAccess::none);
}

}  // namespace

Place place_at(const Site& site, const Location& location, Extent extent, bool writes) {
  return site.context->addresses.place(location, extent, writes ? MemoryAccess::read_write : MemoryAccess::read);
}

Work copy_bytes(const Site& site, const End& to, const End& from, size_t size) {
  const Resolved ends[] = {{site, to}, {site, from}};
  if (size != 0 || (!to.is_buffer && !from.is_buffer)) return copy(site, ends[0], ends[1], {size});
  for (const Resolved& end : ends)
    need_size(!end.memory || end.origin.x <= end.memory->size, "the range leaves the buffer");
  return {};
}

Work copy_box(const Site& site, const End& to, const End& from, ur_rect_region_t region) {
  return copy(site, {site, to}, {site, from}, {region.width, region.height, region.depth});
}

Work copy_rows(const Site& site, void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
               size_t height) {
  need_pointers(to, from);
  check_rows(to, to_pitch, width, height);
  check_rows(from, from_pitch, width, height);
  if (width == 0) return {};
  return copy_box(site, End::at(to, {}, to_pitch), End::at(from, {}, from_pitch), {width, height, 1});
}

Work fill_bytes(const Site& site, const End& to, size_t size, const void* pattern, size_t pattern_size) {
  const Resolved end(site, to);
  const std::string_view bytes = checked_pattern(pattern, pattern_size, size);
  need_size(!to.is_buffer || (std::has_single_bit(pattern_size) && to.origin.x % pattern_size == 0),
            "the pattern's size is not a power of two that divides the offset");
  Work work;
  Place place = place_of(site, end, {size}, true, work);
  work.commands.push_back(fill(site, std::move(place), {size}, std::string(bytes)));
  return work;
}

Work fill_rows(const Site& site, void* to, size_t pitch, size_t width, size_t height, const void* pattern,
               size_t pattern_size) {
  need_pointers(to);
  const std::string_view bytes = checked_pattern(pattern, pattern_size, checked_multiply(width, height));
  need_size(std::has_single_bit(pattern_size), "the pattern's size is not a power of two");
  check_rows(to, pitch, width, height);
  const Place whole = place_at(site, Location::pitched(to, pitch), {width, height}, true);

  // Rows that are `period` apart start at the same byte of the pattern, so one fill covers them all.
  const size_t period = pattern_size / std::gcd(width, pattern_size);
  const size_t tail = width % pattern_size;
  Work work;
  for (size_t row = 0; row < period; ++row) {
    const auto add = [&](size_t column, size_t columns, size_t length) {
      if (columns == 0) return;
      Place part = whole;
      part.address += row * pitch + column;
      part.row_pitch = period * pitch;
      part.slice_pitch = height * pitch;
      work.commands.push_back(
          fill(site, std::move(part), {columns, height / period}, excerpt(bytes, row * width % pattern_size, length)));
    };
    add(0, width - tail, pattern_size);
    add(width - tail, tail, tail);
  }
  return work;
}

Work prefetch(const Site& site, const void* address, size_t size, ur_usm_migration_flags_t flags) {
  check_hint(site, address, size, flags, UR_USM_MIGRATION_FLAGS_MASK);
  heddle::Device& device = site.device->core;
  return {{make_prefetch(device, address, size, flags == UR_USM_MIGRATION_FLAG_DEVICE_TO_HOST ? nullptr : &device)}};
}

Work give_advice(const Site& site, const void* address, size_t size, ur_usm_advice_flags_t flags) {
  using enum backend::Advice;
  struct Meaning {
    uint32_t flags;
    backend::Advice advice;
    bool names_device;
  };
  static constexpr Meaning kMeanings[] = {
      {UR_USM_ADVICE_FLAG_CLEAR_READ_MOSTLY | UR_USM_ADVICE_FLAG_DEFAULT, not_read_mostly, false},
      {UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION | UR_USM_ADVICE_FLAG_CLEAR_PREFERRED_LOCATION_HOST |
           UR_USM_ADVICE_FLAG_DEFAULT,
       no_preference, false},
      {UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_DEVICE | UR_USM_ADVICE_FLAG_DEFAULT, not_accessed_by, true},
      {UR_USM_ADVICE_FLAG_CLEAR_ACCESSED_BY_HOST, not_accessed_by, false},
      {UR_USM_ADVICE_FLAG_SET_READ_MOSTLY, read_mostly, false},
      {UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION, prefer, true},
      {UR_USM_ADVICE_FLAG_SET_PREFERRED_LOCATION_HOST, prefer, false},
      {UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_DEVICE, accessed_by, true},
      {UR_USM_ADVICE_FLAG_SET_ACCESSED_BY_HOST, accessed_by, false},
  };
  check_hint(site, address, size, flags, UR_USM_ADVICE_FLAGS_MASK);
  for (const Meaning& meaning : kMeanings) {
    if ((flags & meaning.flags) != 0)
      advise(address, size, meaning.advice, meaning.names_device ? &site.device->core : nullptr);
  }
  return {};
}

}  // namespace heddle::ur
