#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <set>
#include <unordered_map>

#include "backends/cpu/x86.h"
#include "core/backend/allocator.h"

namespace heddle::cpu {

/// Packs small blocks into slabs. A slab is one page, divided into equal slots. The caller provides the pages, and gets
/// each back as soon as it is empty.
class Slabs {
 public:
  static constexpr size_t kLargestBlock = kPageBytes / 2;

  /// Returns null if every slab for that size is full.
  std::byte* allocate(size_t size);
  /// Makes the page a slab, and allocates from it.
  std::byte* allocate_in(std::byte* page, size_t size);

  enum class Freed : uint8_t { not_in_a_slab, block, whole_page };
  Freed free(std::byte* address);

 private:
  static constexpr size_t kUnit = backend::kAllocationAlignment;

  struct Slab {
    uint32_t units;       // The size of each slot, in kUnit.
    uint32_t free_slots;  // A bit for each.
  };

  static uint32_t units_for(size_t size) { return (size + kUnit - 1) / kUnit; }
  static uint32_t all_slots(uint32_t units) { return (1U << (kPageBytes / kUnit / units)) - 1; }

  std::mutex mutex_;
  std::unordered_map<std::byte*, Slab> slabs_;
  // The slabs that have a free slot, indexed by slot size. The lowest slab is filled first, so that the others can
  // empty.
  std::array<std::set<std::byte*>, kLargestBlock / kUnit + 1> with_room_;
};

}  // namespace heddle::cpu
