// Advice and prefetching for managed memory. Advice is recorded by page for the range queries, and is also passed to
// back ends that can migrate pages.
#include <algorithm>
#include <functional>

#include "core/memory/migration.h"
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

/// The pages that an address range touches in one allocation, as ranges of pages with equal advice. The allocation's
/// notes stay locked while this object lives.
class Pages {
 public:
  Pages(const Allocation& allocation, const void* address, size_t bytes)
      : notes_(notes_of(allocation)), lock_(notes_->mutex) {
    const size_t offset = static_cast<const std::byte*>(address) - allocation.address;
    need(bytes > 0 && bytes <= allocation.size - offset);
    notes_->runs.try_emplace(0);
    first_ = split(to_handle(address) / kPageBytes);
    last_ = split((to_handle(address) + bytes - 1) / kPageBytes + 1);
  }

  const PageAdvice& front() const { return first_->second; }

  void change(auto update) {
    for (auto run = first_; run != last_; ++run) update(run->second);
  }

  bool all(auto holds) const {
    return std::all_of(first_, last_, [&](const auto& run) { return holds(run.second); });
  }

  /// The value of `field` if all the pages agree on it, and `otherwise` if they do not.
  template <class T>
  T common(T PageAdvice::* field, T otherwise) const {
    return all([&](const PageAdvice& page) { return page.*field == front().*field; }) ? front().*field : otherwise;
  }

 private:
  using Run = std::map<size_t, PageAdvice>::iterator;

  Run split(size_t page) {
    const Run holder = std::prev(notes_->runs.upper_bound(page));
    return notes_->runs.try_emplace(holder, page, holder->second);
  }

  const std::shared_ptr<MemoryNotes> notes_;
  const std::lock_guard<std::mutex> lock_;
  Run first_;
  Run last_;
};

void check_location(int device) {
  if (device != hipCpuDeviceId) device_at(device);
}

int to_device_id(hipMemLocation location) {
  need(location.type != hipMemLocationTypeInvalid && is_at_most(location.type, hipMemLocationTypeHostNumaCurrent));
  return location.type == hipMemLocationTypeDevice ? static_cast<int>(device_at(location.id).index()) : hipCpuDeviceId;
}

void apply(PageAdvice& page, hipMemoryAdvise advice, int device) {
  switch (advice) {
    case hipMemAdviseSetReadMostly:
    case hipMemAdviseUnsetReadMostly:
      page.is_read_mostly = advice == hipMemAdviseSetReadMostly;
      break;
    case hipMemAdviseSetCoarseGrain:
    case hipMemAdviseUnsetCoarseGrain:
      page.is_coarse_grained = advice == hipMemAdviseSetCoarseGrain;
      break;
    case hipMemAdviseSetPreferredLocation:
      check_location(device);
      page.preferred_location = device;
      break;
    case hipMemAdviseUnsetPreferredLocation:
      page.preferred_location = hipInvalidDeviceId;
      break;
    case hipMemAdviseSetAccessedBy:
      check_location(device);
      page.accessed_by.insert(device);
      break;
    case hipMemAdviseUnsetAccessedBy:
      check_location(device);
      page.accessed_by.erase(device);
      break;
    default:
      refuse(hipErrorInvalidValue);
  }
}

Device* device_or_host(int device) { return device == hipCpuDeviceId ? nullptr : &device_at(device); }

/// A device that can access pageable memory also accepts advice and prefetches for it. They change no result, so they
/// are validated and then dropped.
bool is_reachable_pageable(const void* address, size_t bytes) {
  return current_device().info().features.pageable_access && address != nullptr && bytes != 0 &&
         find_allocation(address) == nullptr;
}

void pass_on_advice(const void* address, size_t bytes, hipMemoryAdvise advice, int device) {
  if (advice > hipMemAdviseUnsetAccessedBy) return;
  // Both enumerations list the kinds of advice in the same order.
  const auto given = static_cast<backend::Advice>(advice - hipMemAdviseSetReadMostly);
  const bool names_device = given >= backend::Advice::prefer && given != backend::Advice::no_preference;
  advise(address, bytes, given, names_device ? device_or_host(device) : nullptr);
}

hipMemRangeCoherencyMode coherency(const Allocation& allocation, const Pages& pages) {
  const auto is_coarse = [&](const PageAdvice& page) {
    if (allocation.kind == MemoryKind::device) return allocation.flags != hipDeviceMallocFinegrained;
    return page.is_coarse_grained ||
           (allocation.kind == MemoryKind::pinned && (allocation.flags & hipHostMallocNonCoherent) != 0);
  };
  if (pages.all(is_coarse)) return hipMemRangeCoherencyModeCoarseGrain;
  return pages.all(std::not_fn(is_coarse)) ? hipMemRangeCoherencyModeFineGrain : hipMemRangeCoherencyModeIndeterminate;
}

/// Lists the devices that all the pages have hipMemAdviseSetAccessedBy for, padded with hipInvalidDeviceId.
void list_accessors(std::span<int> list, const Pages& pages) {
  std::ranges::fill(list, hipInvalidDeviceId);
  auto next = list.begin();
  for (const int device : pages.front().accessed_by)
    if (next != list.end() && pages.all([&](const PageAdvice& page) { return page.accessed_by.contains(device); }))
      *next++ = device;
}

void read_range_attribute(void* value, size_t value_bytes, hipMemRangeAttribute attribute, const void* address,
                          size_t bytes) {
  const auto allocation = known_memory(address);
  need(allocation->kind == MemoryKind::managed || allocation->kind == MemoryKind::registered ||
       attribute == hipMemRangeAttributeCoherencyMode);
  need(value != nullptr && value_bytes > 0 && value_bytes % sizeof(int) == 0);
  need(value_bytes == sizeof(int) || attribute == hipMemRangeAttributeAccessedBy);
  const std::span result(static_cast<int*>(value), value_bytes / sizeof(int));
  const Pages pages(*allocation, address, bytes);
  switch (attribute) {
    case hipMemRangeAttributeReadMostly:
      result[0] = pages.common(&PageAdvice::is_read_mostly, false);
      break;
    case hipMemRangeAttributePreferredLocation:
      result[0] = pages.common(&PageAdvice::preferred_location, hipInvalidDeviceId);
      break;
    case hipMemRangeAttributeLastPrefetchLocation:
      result[0] = pages.common(&PageAdvice::last_prefetch_location, hipInvalidDeviceId);
      break;
    case hipMemRangeAttributeAccessedBy:
      list_accessors(result, pages);
      break;
    case hipMemRangeAttributeCoherencyMode:
      result[0] = coherency(*allocation, pages);
      break;
    default:
      refuse(hipErrorInvalidValue);
  }
}

}  // namespace

hipError_t hipMemAdvise(const void* address, size_t bytes, hipMemoryAdvise advice, int device) {
  return api([&] {
    if (PageAdvice dropped; is_reachable_pageable(address, bytes)) return apply(dropped, advice, device);
    const auto allocation = known_memory(address);
    need(allocation->kind != MemoryKind::device);
    refuse_unsafe_during_capture();
    Pages(*allocation, address, bytes).change([&](PageAdvice& page) { apply(page, advice, device); });
    pass_on_advice(address, bytes, advice, device);
  });
}

hipError_t hipMemAdvise_v2(const void* address, size_t bytes, hipMemoryAdvise advice, hipMemLocation location) {
  return api([&] { return hipMemAdvise(address, bytes, advice, to_device_id(location)); });
}

hipError_t hipMemPrefetchAsync(const void* address, size_t bytes, int device, hipStream_t stream) {
  return api([&] {
    if (is_reachable_pageable(address, bytes)) {
      find_queue(stream);
      return check_location(device);
    }
    const auto allocation = known_memory(address);
    Pages pages(*allocation, address, bytes);
    check_location(device);
    const auto queue = find_queue(stream);
    if (!queue->is_capturing()) queue->submit(make_prefetch(queue->device(), address, bytes, device_or_host(device)));
    pages.change([&](PageAdvice& page) { page.last_prefetch_location = device; });
  });
}

hipError_t hipMemPrefetchAsync_v2(const void* address, size_t bytes, hipMemLocation location, unsigned int flags,
                                  hipStream_t stream) {
  return api([&] {
    need(flags == 0);
    return hipMemPrefetchAsync(address, bytes, to_device_id(location), stream);
  });
}

hipError_t hipMemRangeGetAttribute(void* value, size_t value_bytes, hipMemRangeAttribute attribute, const void* address,
                                   size_t bytes) {
  return api([&] { read_range_attribute(value, value_bytes, attribute, address, bytes); });
}

hipError_t hipMemRangeGetAttributes(void** values, size_t* value_bytes, hipMemRangeAttribute* attributes, size_t count,
                                    const void* address, size_t bytes) {
  return api([&] {
    need(values != nullptr && value_bytes != nullptr && attributes != nullptr && count > 0);
    for (size_t i = 0; i < count; ++i) read_range_attribute(values[i], value_bytes[i], attributes[i], address, bytes);
  });
}

// Every stream and the host may use managed memory at any time, so attaching it has nothing to change.
hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* address, size_t bytes, unsigned int flags) {
  return api([&] {
    const auto queue = find_queue(stream);
    const auto allocation = known_memory(address);
    need(allocation->kind == MemoryKind::managed && (bytes == 0 || bytes == allocation->size));
    need(flags == hipMemAttachGlobal || flags == hipMemAttachHost || flags == hipMemAttachSingle);
    need(flags != hipMemAttachSingle || queue->kind() != QueueKind::device_default);
  });
}
