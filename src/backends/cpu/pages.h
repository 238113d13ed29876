#pragma once

#include <cstddef>

namespace heddle::cpu {

/// Zeroed pages that cost nothing until they are touched. `size` and `alignment` are multiples of a page.
/// Throws out_of_memory.
std::byte* map_pages(size_t size, size_t alignment = 0);
void unmap_pages(std::byte* address, size_t size);

/// Equal slots of lazily touched memory, with guard pages below each slot and above the last. They hold an executor's
/// stacks, shared memory and scratch memory. The set only grows, and loses its contents when it does.
class GuardedSlots {
 public:
  GuardedSlots() = default;
  GuardedSlots(const GuardedSlots&) = delete;
  ~GuardedSlots();

  void reserve(size_t count, size_t slot_bytes) {
    if (count > count_ || slot_bytes > slot_bytes_) grow(count, slot_bytes);
  }

  /// Forgets the contents, and gives their memory back to the system.
  void purge() const;

  std::byte* begin(size_t slot) const { return pages_ + kGuardBytes + slot * (slot_bytes_ + kGuardBytes); }
  std::byte* end(size_t slot) const { return begin(slot) + slot_bytes_; }
  bool contains(const void* address) const { return count_ != 0 && address >= begin(0) && address <= end(count_ - 1); }

 private:
  static constexpr size_t kGuardBytes = 64 << 10;  // A large stack frame could step over a single page.

  void grow(size_t count, size_t slot_bytes);
  void release();

  std::byte* pages_ = nullptr;
  size_t count_ = 0;
  size_t slot_bytes_ = 0;
  size_t protected_guards_ = 0;
};

}  // namespace heddle::cpu
