// Finds the allocation behind an address, and keeps the advice and attributes that the program has set on it.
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

/// The allocation or virtual memory mapping that contains `address`. Refuses any other address with `code`.
std::shared_ptr<const Allocation> known_memory(const void* address, hipError_t code = hipErrorInvalidValue);

/// The allocation that starts at `address`. Refuses memory that the program may not free.
std::shared_ptr<const Allocation> freeable_memory(const void* address);

/// The settings that hipMemAdvise and hipMemPrefetchAsync have made for a range of consecutive pages.
struct PageAdvice {
  bool is_read_mostly = false;
  bool is_coarse_grained = false;
  int preferred_location = hipInvalidDeviceId;
  int last_prefetch_location = hipInvalidDeviceId;
  std::set<int> accessed_by;
};

/// Settings that the program has made on an allocation after creating it. Most allocations have none.
struct MemoryNotes {
  const Device* device = nullptr;
  std::atomic<bool> has_synchronous_transfers = false;
  std::mutex mutex;
  std::optional<Export> exported;
  std::map<size_t, PageAdvice> runs;  // Keyed by first page. Each range ends where the next begins.
};

std::shared_ptr<MemoryNotes> notes_of(const Allocation& allocation);
void forget_notes(const Allocation& allocation);

/// Whether HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS is set, so that copies and fills without a stream must finish before they
/// return, even within device memory.
bool has_synchronous_transfers(const Allocation* allocation);

/// Drops the notes on a device's allocations, for hipDeviceReset.
void forget_memory_notes(const Device& device);

}  // namespace heddle::hip
