#include "backends/cpu/pages.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>

#include "backends/cpu/x86.h"
#include "core/geometry.h"

namespace heddle::cpu {
namespace {

// Linux 6.13 can mark guard pages without splitting a mapping. Before that, each guard uses up two of the 65,530
// mappings that a process may have, which many workers with a stack for each thread of a block would exhaust.
constexpr int kInstallGuard = 102;
constexpr size_t kMostProtectedGuards = 16 << 10;
std::atomic<size_t> protected_guards = 0;

}  // namespace

std::byte* map_pages(size_t size, size_t alignment) {
  const size_t padded = checked_add(size, alignment, Status::out_of_memory);
  void* mapped = mmap(nullptr, padded, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) fail(Status::out_of_memory, "the system cannot map {} bytes", size);
  auto* start = static_cast<std::byte*>(mapped);
  if (alignment == 0) return start;
  const size_t head = -reinterpret_cast<uintptr_t>(start) % alignment;
  unmap_pages(start, head);
  unmap_pages(start + head + size, alignment - head);
  return start + head;
}

void unmap_pages(std::byte* address, size_t size) {
  if (size != 0) munmap(address, size);
}

GuardedSlots::~GuardedSlots() { release(); }

void GuardedSlots::purge() const {
  if (pages_) madvise(pages_, begin(count_) - pages_, MADV_DONTNEED);
}

void GuardedSlots::release() {
  if (pages_) unmap_pages(pages_, begin(count_) - pages_);
  protected_guards -= protected_guards_;
  pages_ = nullptr;
  count_ = slot_bytes_ = protected_guards_ = 0;
}

void GuardedSlots::grow(size_t count, size_t slot_bytes) {
  constexpr Status kTooLarge = Status::out_of_memory;
  count = std::max(count, count_);
  slot_bytes = checked_round_up(std::max(slot_bytes, slot_bytes_), kGuardBytes, kTooLarge);
  const size_t stride = checked_add(slot_bytes, kGuardBytes, kTooLarge);
  const size_t size = checked_add(checked_multiply(count, stride, kTooLarge), kGuardBytes, kTooLarge);
  release();
  pages_ = map_pages(size);
  count_ = count;
  slot_bytes_ = slot_bytes;
  madvise(pages_, size, MADV_NOHUGEPAGE);
  for (size_t slot = 0; slot <= count; ++slot) {
    std::byte* guard = begin(slot) - kGuardBytes;
    if (madvise(guard, kGuardBytes, kInstallGuard) == 0) continue;
    if (slot > 1 && protected_guards >= kMostProtectedGuards) break;
    mprotect(guard, kGuardBytes, PROT_NONE);
    ++protected_guards;
    ++protected_guards_;
  }
}

}  // namespace heddle::cpu
