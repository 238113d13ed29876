#include "check/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "backends/cpu/pages.h"
#include "backends/cpu/x86.h"
#include "core/geometry.h"
#include "support/descriptor.h"

namespace heddle::check {
using cpu::kPageBytes;
namespace {

constexpr size_t kWidestGap = 64 << 20;
constexpr size_t kCellParts = sizeof(Cells) / sizeof(uint32_t*);
constexpr size_t kRememberedFrees = 64 << 10;

// Arrays that are a power of two apart would compete for the same cache sets.
constexpr size_t kStaggerBytes = 5 * backend::kAllocationAlignment;

uintptr_t page_of(uintptr_t address) { return address / kPageBytes * kPageBytes; }
uintptr_t page_after(uintptr_t address) { return page_of(address + kPageBytes - 1); }

class Arena {
 public:
  static Arena& instance() {
    static Arena& arena = *new Arena;
    return arena;
  }

  uintptr_t take(size_t size, size_t alignment) {
    const size_t gap = std::min(size, kWidestGap) + (size < kPageBytes ? 1 : kStaggerBytes);
    const std::lock_guard lock(mutex_);
    for (int laps = 0; laps < 2;) {
      const uintptr_t begin = checked_round_up(next_ + gap, alignment);
      const auto neighbour = blocks_.lower_bound(next_);
      if (begin + size + gap > end_) {
        next_ = kArenaAddress + kWidestGap;
        ++laps;
      } else if (neighbour != blocks_.end() && begin + size + gap + kPageBytes > neighbour->first) {
        next_ = neighbour->second;
      } else {
        next_ = blocks_[begin] = checked_round_up(begin + size, alignment);
        return begin;
      }
    }
    fail(Status::out_of_memory, "the checker has no addresses left for {} bytes", size);
  }

  void give_back(uintptr_t begin) {
    const std::lock_guard lock(mutex_);
    const uintptr_t end = blocks_.at(begin);
    const auto next = blocks_.erase(blocks_.find(begin));
    const uintptr_t first = std::max(page_of(begin), next == blocks_.begin() ? 0 : page_after(std::prev(next)->second));
    const uintptr_t last = std::min(page_after(end), next == blocks_.end() ? end_ : page_of(next->first));
    if (first < last)
      madvise(pointer_to(to_device_view(first)), last - first, options().bounds_only ? MADV_DONTNEED : MADV_REMOVE);
  }

  bool holds(uintptr_t address) {
    const std::lock_guard lock(mutex_);
    const auto next = blocks_.upper_bound(address);
    return next != blocks_.begin() && address < std::prev(next)->second;
  }

 private:
  Arena() {
    if (options().bounds_only) {
      map(kArenaAddress, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
      return;
    }
    const Descriptor file = Descriptor::in_memory("heddle-check");
    if (ftruncate(file.get(), static_cast<off_t>(end_ - kArenaAddress)) != 0) refuse();
    map(kArenaAddress, PROT_NONE, MAP_SHARED, file.get());
    map(kArenaAddress + kArenaBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file.get());
  }

  void map(uintptr_t address, int access, int flags, int file) const {
    void* mapped =
        mmap(pointer_to(address), end_ - kArenaAddress, access, flags | MAP_NORESERVE | MAP_FIXED_NOREPLACE, file, 0);
    if (mapped == MAP_FAILED) refuse();
    madvise(mapped, end_ - kArenaAddress, MADV_DONTDUMP);
  }

  [[noreturn]] void refuse() const {
    fail(Status::system, "the checker cannot reserve {} GiB of addresses: {}", (end_ - kArenaAddress) >> 30,
         std::strerror(errno));
  }

  const uintptr_t end_ = kArenaAddress + std::min(kArenaBytes, page_of(8 * cpu::physical_memory_bytes()));
  std::mutex mutex_;
  uintptr_t next_ = kArenaAddress + kWidestGap;
  std::map<uintptr_t, uintptr_t> blocks_;  // Where each begins and ends.
};

}  // namespace

bool protect(uintptr_t begin, uintptr_t end, int access) {
  return mprotect(pointer_to(page_of(begin)), page_after(end) - page_of(begin), access) == 0;
}

bool is_allocated(uintptr_t address) { return Arena::instance().holds(address); }

Shadow::Shadow(size_t words) {
  constexpr size_t kLargestOnHeap = 4 << 10;
  words += kSweptWords;
  if (words <= kLargestOnHeap) {
    memory_ = std::make_shared<uint32_t[]>(kCellParts * words);
  } else {
    words = (page_after(words * kWordBytes) + kStaggerBytes) / kWordBytes;
    mapped_bytes_ = page_after(kCellParts * words * kWordBytes);
    memory_.reset(cpu::map_pages(mapped_bytes_),
                  [bytes = mapped_bytes_](std::byte* pages) { cpu::unmap_pages(pages, bytes); });
    if (words * kWordBytes >= 8 * cpu::kHugePageBytes) madvise(memory_.get(), mapped_bytes_, MADV_HUGEPAGE);
  }
  auto* first = static_cast<uint32_t*>(memory_.get());
  cells_ = {first, first + words, first + 2 * words, first + 3 * words, first + 4 * words, first + 5 * words};
}

void Shadow::discard() const {
  if (mapped_bytes_ != 0) madvise(memory_.get(), mapped_bytes_, MADV_DONTNEED);
}

void* Allocator::allocate(MemoryKind kind, size_t size) {
  const std::lock_guard lock(budget_mutex_);
  if (size > capacity_ - used(kind))
    fail(Status::out_of_memory, "{} bytes were asked for, but only {} are free", size, capacity_ - used(kind));
  const bool is_on_host = kind != MemoryKind::device;
  const uintptr_t begin = Arena::instance().take(size, is_on_host ? kPageBytes : backend::kAllocationAlignment);
  if (options().bounds_only) {
    if (size >= cpu::kHugePageBytes) madvise(pointer_to(page_of(begin)), size, MADV_HUGEPAGE);
  } else if (is_on_host && !protect(begin, begin + size, PROT_READ | PROT_WRITE)) {
    Arena::instance().give_back(begin);
    fail(Status::out_of_memory, "the system allows the checker no more mappings");
  }
  used(kind) += size;
  return pointer_to(begin);
}

void Allocator::free(MemoryKind kind, void* address, size_t size) noexcept {
  if (kind != MemoryKind::device && !options().bounds_only) protect(number(address), number(address) + size, PROT_NONE);
  Arena::instance().give_back(number(address));
  used(kind) -= size;
}

std::shared_ptr<void> Allocator::export_memory(std::byte*, size_t, backend::SharingToken&) {
  fail(Status::not_supported, "memory cannot be shared with another process under heddle check");
}

// Several addresses may map the same bytes, so these ranges have no shadow.
std::byte* Allocator::reserve(const void* hint, size_t size) {
  std::byte* address = plain_.reserve(hint, size);
  Regions::instance().add(Regions::make(address, size, MemoryKind::device, /*has_shadow=*/false));
  return address;
}

void Allocator::unreserve(std::byte* address, size_t size) noexcept {
  if (const auto region = Regions::instance().find(number(address))) Regions::instance().remove(region);
  plain_.unreserve(address, size);
}

std::string Region::describe() const {
  const char* name = kind == MemoryKind::device ? "device" : kind == MemoryKind::managed ? "managed" : "host";
  return format("a {} {} of {}", name, is_variable ? "variable" : "allocation", count_bytes(size));
}

void Region::explain(Finding& finding) const {
  if (freed_at) finding.parties.push_back({"the memory was freed", freed_at->frames()});
  if (allocated_at && !is_variable) finding.parties.push_back({"the memory was allocated", allocated_at->frames()});
}

Regions& Regions::instance() {
  static Regions& regions = *new Regions;
  return regions;
}

std::shared_ptr<Region> Regions::make(const void* address, size_t size, MemoryKind kind, bool has_shadow) {
  auto region = std::make_shared<Region>();
  region->begin = to_device_view(number(address));
  region->size = size;
  region->kind = kind;
  if (!has_shadow || options().bounds_only) return region;
  region->shadow = Shadow(size / kWordBytes + 2);
  if (!is_in_first_view(number(address))) return region;
  // The host's writes are not seen, so only device memory is checked for uninitialised reads.
  region->starts_unset = !region->is_on_host();
  if (region->is_on_host()) region->touches = std::make_unique<std::atomic<Region::Touch>[]>(size / kPageBytes + 1);
  return region;
}

void Regions::add(const std::shared_ptr<Region>& region) {
  const std::lock_guard lock(mutex_);
  live_[region->begin] = region;
}

void Regions::remove(const std::shared_ptr<Region>& region) {
  region->is_freed = true;
  region->shadow.discard();
  const auto memory = std::make_shared<Region>();
  memory->begin = region->begin;
  memory->size = region->size;
  memory->kind = region->kind;
  memory->allocated_at = region->allocated_at;
  memory->freed_at = region->freed_at;
  memory->is_freed = true;

  const std::lock_guard lock(mutex_);
  const auto erase = [](ByAddress& regions, const std::shared_ptr<Region>& which) {
    const auto found = regions.find(which->begin);
    if (found != regions.end() && found->second == which) regions.erase(found);
  };
  erase(live_, region);
  freed_.erase(freed_.lower_bound(region->begin), freed_.lower_bound(region->begin + region->size));
  freed_[region->begin] = freed_in_order_.emplace_back(memory);
  if (freed_in_order_.size() <= kRememberedFrees) return;
  erase(freed_, freed_in_order_.front());
  freed_in_order_.pop_front();
}

std::shared_ptr<Region> Regions::find_in(const ByAddress& regions, uintptr_t address) {
  const auto next = regions.upper_bound(address);
  return next != regions.begin() && std::prev(next)->second->holds(address) ? std::prev(next)->second : nullptr;
}

std::shared_ptr<Region> Regions::find(uintptr_t address) {
  const std::shared_lock lock(mutex_);
  return find_in(live_, address);
}

std::shared_ptr<Region> Regions::find_even_if_freed(uintptr_t address) {
  const std::shared_lock lock(mutex_);
  const std::shared_ptr<Region> found = find_in(live_, address);
  return found ? found : find_in(freed_, address);
}

std::vector<std::shared_ptr<Region>> Regions::live() {
  const std::shared_lock lock(mutex_);
  std::vector<std::shared_ptr<Region>> all;
  all.reserve(live_.size());
  for (const auto& [begin, region] : live_) all.push_back(region);
  return all;
}

}  // namespace heddle::check
