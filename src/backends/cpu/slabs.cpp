#include "backends/cpu/slabs.h"

#include <bit>

namespace heddle::cpu {

std::byte* Slabs::allocate(size_t size) {
  const std::lock_guard lock(mutex_);
  std::set<std::byte*>& candidates = with_room_[units_for(size)];
  if (candidates.empty()) return nullptr;
  std::byte* page = *candidates.begin();
  Slab& slab = slabs_.at(page);
  const size_t slot = std::countr_zero(slab.free_slots);
  slab.free_slots &= slab.free_slots - 1;
  if (slab.free_slots == 0) candidates.erase(candidates.begin());
  return page + slot * slab.units * kUnit;
}

std::byte* Slabs::allocate_in(std::byte* page, size_t size) {
  const uint32_t units = units_for(size);
  const std::lock_guard lock(mutex_);
  slabs_.emplace(page, Slab{units, all_slots(units) & ~1U});
  with_room_[units].insert(page);
  return page;
}

Slabs::Freed Slabs::free(std::byte* address) {
  const size_t offset = reinterpret_cast<uintptr_t>(address) % kPageBytes;
  std::byte* page = address - offset;
  const std::lock_guard lock(mutex_);
  const auto found = slabs_.find(page);
  if (found == slabs_.end()) return Freed::not_in_a_slab;
  Slab& slab = found->second;
  slab.free_slots |= 1U << (offset / kUnit / slab.units);
  if (slab.free_slots != all_slots(slab.units)) {
    with_room_[slab.units].insert(page);
    return Freed::block;
  }
  with_room_[slab.units].erase(page);
  slabs_.erase(found);
  return Freed::whole_page;
}

}  // namespace heddle::cpu
