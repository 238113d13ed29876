#include "backends/cpu/page_heap.h"

#include <sys/mman.h>

#include <algorithm>

#include "backends/cpu/pages.h"
#include "backends/cpu/x86.h"
#include "core/geometry.h"

namespace heddle::cpu {
namespace {

constexpr size_t kArenaBytes = 64 << 20;
constexpr size_t kMostDirtyBytes = 32 << 20;

std::byte* end_of(Pages run) { return run.data() + run.size(); }

}  // namespace

Pages PageHeap::FreeRuns::add(Pages run) {
  if (const auto next = by_address_.find(end_of(run)); next != by_address_.end()) {
    run = {run.data(), run.size() + next->second.size};
    remove({next->first, next->second.size});
  }
  if (const auto next = by_address_.lower_bound(run.data()); next != by_address_.begin()) {
    const Pages previous(std::prev(next)->first, std::prev(next)->second.size);
    if (end_of(previous) == run.data()) {
      run = {previous.data(), previous.size() + run.size()};
      remove(previous);
    }
  }
  insert(run, ++additions_);
  return run;
}

void PageHeap::FreeRuns::insert(Pages run, uint64_t age) {
  by_address_.emplace(run.data(), Run{run.size(), age});
  by_size_.emplace(run.size(), run.data());
  by_age_.emplace(age, run);
  bytes_ += run.size();
}

void PageHeap::FreeRuns::remove(Pages run) {
  by_age_.erase(by_address_.extract(run.data()).mapped().age);
  by_size_.erase({run.size(), run.data()});
  bytes_ -= run.size();
}

std::optional<Pages> PageHeap::FreeRuns::take(size_t size) {
  const auto found = by_size_.lower_bound({size, nullptr});
  if (found == by_size_.end()) return std::nullopt;
  const Pages run(found->second, found->first);
  const uint64_t age = by_address_.at(run.data()).age;
  remove(run);
  if (run.size() > size) insert(run.subspan(size), age);
  return run.first(size);
}

Pages PageHeap::FreeRuns::oldest() const { return by_age_.begin()->second; }

Pages PageHeap::allocate(size_t size) {
  const std::lock_guard lock(mutex_);
  std::optional<Pages> run = dirty_.take(size);
  while (!run) {
    run = clean_.take(size);
    if (!run) add_arena(size);
  }
  allocated_.emplace(run->data(), *run);
  return *run;
}

void PageHeap::free(Pages run) noexcept {
  std::unique_lock lock(mutex_);
  allocated_.erase(run.data());
  dirty_.add(run);
  while (dirty_.bytes() > kMostDirtyBytes) purge_oldest(lock);
}

Pages PageHeap::find(const void* address) {
  const auto* byte = static_cast<const std::byte*>(address);
  const std::lock_guard lock(mutex_);
  const auto next = allocated_.upper_bound(byte);
  return next != allocated_.begin() && byte < end_of(std::prev(next)->second) ? std::prev(next)->second : Pages();
}

void PageHeap::advise(Pages pages) const {
  // With huge pages, a few small survivors would keep a whole arena resident.
  madvise(pages.data(), pages.size(), has_huge_pages_ ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

void PageHeap::add_arena(size_t least_bytes) {
  const size_t size = std::max(checked_add(least_bytes, 2 * kOverrunBytes, Status::out_of_memory), kArenaBytes);
  const Pages mapped(map_pages(size, kHugePageBytes), size);
  advise(mapped);
  const Pages arena = mapped.subspan(kOverrunBytes, size - 2 * kOverrunBytes);
  arenas_.emplace(arena.data(), arena.size());
  clean_.add(arena);
}

/// The system calls may take long, so they are made without the lock, while the run is in no list.
void PageHeap::purge_oldest(std::unique_lock<std::mutex>& lock) {
  const Pages run = dirty_.oldest();
  dirty_.remove(run);
  lock.unlock();
  madvise(run.data(), run.size(), MADV_DONTNEED);
  lock.lock();
  const Pages joined = clean_.add(run);
  const auto arena = arenas_.find(joined.data());
  if (arena == arenas_.end() || arena->second != joined.size()) return;
  arenas_.erase(arena);
  clean_.remove(joined);
  lock.unlock();
  unmap_pages(joined.data() - kOverrunBytes, joined.size() + 2 * kOverrunBytes);
  lock.lock();
}

}  // namespace heddle::cpu
