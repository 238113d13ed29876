#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "core/memory/memory.h"
#include "core/memory/sharing.h"
#include "core/queue/queue.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// The unit of advice and prefetching, and the alignment of host and managed allocations.
inline constexpr size_t kPageBytes = 4096;

/// The allocation or the mapping of virtual memory that holds this byte, or null.
std::shared_ptr<const Allocation> find_memory(const void* address);
/// The same, refusing any other address.
std::shared_ptr<const Allocation> known_memory(const void* address, hipError_t code = hipErrorInvalidValue);

/// The allocation that starts here, if it is the program's to free.
std::shared_ptr<const Allocation> freeable_memory(const void* address);

/// Checks a place that the core took for pageable against the mappings of virtual memory, and notes whose it is.
void resolve_mapped(Place& place, const Extent& extent, bool is_written);

/// Checks what a program asks of a device's access to `owner`'s memory, and returns that device.
Device& check_access(const Device& owner, const hipMemAccessDesc& access);
void grant_access(Device& device, const Device& owner, hipMemAccessFlags flags);

// What hipIpcGetMemHandle and hipIpcOpenMemHandle do, for pools too.
hipIpcMemHandle_t share_memory(const void* address);
void* open_memory(Device& device, const hipIpcMemHandle_t& handle);
/// False if it is not another process's memory.
bool close_memory(const void* address);

/// What hipMemAdvise and hipMemPrefetchAsync were told about a run of pages.
struct PageAdvice {
  bool is_read_mostly = false;
  bool is_coarse_grained = false;
  int preferred_location = hipInvalidDeviceId;
  int last_prefetch_location = hipInvalidDeviceId;
  std::set<int> accessed_by;
};

/// What the program has said about an allocation since making it. Most have none.
struct MemoryNotes {
  const Device* device = nullptr;
  std::atomic<bool> has_synchronous_transfers = false;
  std::mutex mutex;
  std::optional<Export> exported;
  std::map<size_t, PageAdvice> runs;  // By first page. Each lasts until the next.
};

std::shared_ptr<MemoryNotes> notes_of(const Allocation& allocation);
void forget_notes(const Allocation& allocation);

/// Whether plain copies and fills of it must finish before they return, even on the device.
bool has_synchronous_transfers(const Allocation* allocation);

}  // namespace heddle::hip
