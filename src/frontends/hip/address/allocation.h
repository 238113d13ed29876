// Finding the allocation behind an address, and what the program has said about it.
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

/// Marks a managed variable's allocation, which the program cannot free. No other managed memory has these flags.
inline constexpr uint32_t kManagedVariableFlags = 0;

/// The allocation or the mapping of virtual memory that holds this byte. Refuses any other address.
std::shared_ptr<const Allocation> known_memory(const void* address, hipError_t code = hipErrorInvalidValue);

/// The allocation that starts here, if it is the program's to free.
std::shared_ptr<const Allocation> freeable_memory(const void* address);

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

/// For hipDeviceReset.
void forget_memory_notes(const Device& device);

}  // namespace heddle::hip
