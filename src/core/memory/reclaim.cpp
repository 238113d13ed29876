#include "core/memory/reclaim.h"

#include <chrono>
#include <mutex>
#include <set>

#include "core/device/device.h"
#include "core/memory/deferred_frees.h"
#include "core/memory/sharing.h"

namespace heddle {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBackpressurePatience{100};
constexpr std::chrono::seconds kOutOfMemoryPatience{5};

struct Caches {
  std::mutex mutex;
  std::set<MemoryCache*> all;
};

Caches& caches() {
  static Caches& instance = *new Caches;
  return instance;
}

}  // namespace

void MemoryCache::enlist() {
  const std::lock_guard lock(caches().mutex);
  caches().all.insert(this);
}

void MemoryCache::delist() {
  const std::lock_guard lock(caches().mutex);
  caches().all.erase(this);
}

void MemoryCache::note_synchronization(Device& device) {
  const std::lock_guard lock(caches().mutex);
  for (MemoryCache* cache : caches().all) {
    if (&cache->device_ == &device) cache->synchronized();
  }
}

size_t MemoryCache::release_all_unused(const Device& device) {
  size_t pending = 0;
  const std::lock_guard lock(caches().mutex);
  for (MemoryCache* cache : caches().all) {
    if (&cache->device_ == &device) pending += cache->release_unused();
  }
  return pending;
}

void retry_allocation(Device& device, size_t size, const std::function<void()>& allocate) {
  size_t least_pending = SIZE_MAX;
  Clock::time_point deadline;
  const auto succeeds = [&] {
    const size_t pending = finish_deferred_frees(device) + MemoryCache::release_all_unused(device);
    if (pending < least_pending) {
      least_pending = pending;
      deadline = Clock::now() + kOutOfMemoryPatience;
    }
    try {
      allocate();
      return true;
    } catch (const Error& error) {
      const bool may_get_room = pending != 0 && device.available_bytes() + pending >= size && Clock::now() < deadline;
      if (error.status() != Status::out_of_memory || !may_get_room) throw;
      return false;
    }
  };
  bool has_succeeded = false;
  poll_until([&] { return has_succeeded = succeeds(); });
  if (!has_succeeded) Fault::any().check();
}

void Backpressure::wait(size_t pending_bytes, const std::function<bool()>& is_relieved) {
  const Clock::time_point deadline = Clock::now() + kBackpressurePatience;
  poll_until([&] {
    if (is_relieved()) return true;
    if (Clock::now() < deadline) return false;
    limit_ = 2 * pending_bytes;
    return true;
  });
}

}  // namespace heddle
