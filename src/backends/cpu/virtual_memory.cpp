#include <sys/mman.h>

#include <utility>

#include "backends/cpu/allocator.h"
#include "backends/cpu/heap.h"
#include "backends/cpu/x86.h"
#include "support/error.h"

namespace heddle::cpu {
namespace {

constexpr int kUnbacked = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

std::byte* mapped(void* address, size_t size) {
  if (address == MAP_FAILED) fail(Status::out_of_memory, "the system cannot map {} bytes", size);
  return static_cast<std::byte*>(address);
}

/// Shared anonymous pages, which mremap can alias at other addresses. Unlike a file, they need no descriptor.
class SharedPages final : public backend::PhysicalMemory {
 public:
  SharedPages(size_t size, std::atomic<size_t>& budget)
      : pages_(mapped(mmap(nullptr, size, PROT_NONE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0), size)),
        size_(size),
        budget_(budget) {}

  ~SharedPages() override {
    munmap(pages_, size_);
    budget_ += size_;
  }

  void map(std::byte* address, size_t size, size_t offset) override {
    mapped(mremap(pages_ + offset, 0, size, MREMAP_MAYMOVE | MREMAP_FIXED, address), size);
  }

  void unmap(std::byte* address, size_t size) noexcept override {
    // This mmap fails only at the limit on mappings. The pages then stay mapped, but inaccessible.
    if (mmap(address, size, PROT_NONE, kUnbacked | MAP_FIXED, -1, 0) == MAP_FAILED) mprotect(address, size, PROT_NONE);
  }

  void set_access(std::byte* address, size_t size, Access access) override {
    const int protection = (access != Access::none ? PROT_READ : 0) | (access == Access::read_write ? PROT_WRITE : 0);
    require(mprotect(address, size, protection) == 0, Status::out_of_memory, "the system has too many mappings");
  }

 private:
  std::byte* const pages_;
  const size_t size_;
  std::atomic<size_t>& budget_;
};

/// Pages cost nothing until they are touched, so committing only counts them.
class LazyPages final : public backend::Reservation {
 public:
  LazyPages(size_t capacity, std::atomic<size_t>& budget)
      : address_(heap_allocate(MemoryKind::device, capacity)), capacity_(capacity), budget_(budget) {}

  ~LazyPages() override {
    heap_free(MemoryKind::device, address_, capacity_);
    budget_ += committed_;
  }

  std::byte* address() const override { return address_; }

  void commit(size_t size) override {
    charge(budget_, size - committed_);
    committed_ = size;
  }

  void decommit() noexcept override {
    const size_t lead = -reinterpret_cast<uintptr_t>(address_) % kPageBytes;
    if (capacity_ > lead) madvise(address_ + lead, (capacity_ - lead) / kPageBytes * kPageBytes, MADV_DONTNEED);
    budget_ += std::exchange(committed_, 0);
  }

 private:
  std::byte* const address_;
  const size_t capacity_;
  size_t committed_ = 0;
  std::atomic<size_t>& budget_;
};

}  // namespace

std::unique_ptr<backend::Reservation> Allocator::create_reservation(size_t capacity) {
  return std::make_unique<LazyPages>(capacity, device_);
}

size_t Allocator::granularity() { return kPageBytes; }

std::byte* Allocator::reserve(const void* hint, size_t size) {
  return mapped(mmap(const_cast<void*>(hint), size, PROT_NONE, kUnbacked, -1, 0), size);
}

void Allocator::unreserve(std::byte* address, size_t size) noexcept { munmap(address, size); }

std::unique_ptr<backend::PhysicalMemory> Allocator::create_physical(size_t size) {
  charge(device_, size);
  try {
    return std::make_unique<SharedPages>(size, device_);
  } catch (...) {
    device_ += size;
    throw;
  }
}

}  // namespace heddle::cpu
