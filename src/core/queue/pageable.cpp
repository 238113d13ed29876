#include "core/queue/pageable.h"

#include <algorithm>
#include <cstring>
#include <mutex>
#include <vector>

#include "core/device/device.h"
#include "core/memory/memory.h"
#include "core/memory/staging.h"

namespace heddle {
namespace {

constexpr size_t kMaxStagedBytes = 64 << 10;

struct PendingWrites {
  static PendingWrites& instance() {
    static PendingWrites& writes = *new PendingWrites;
    return writes;
  }

  std::mutex mutex;
  std::vector<std::shared_ptr<Fence>> fences;
  size_t next_sweep = 0;
};

bool has_ended(const std::shared_ptr<Fence>& fence) { return fence->has_ended(); }

bool has_pending_writes() {
  PendingWrites& writes = PendingWrites::instance();
  const std::lock_guard lock(writes.mutex);
  while (!writes.fences.empty() && has_ended(writes.fences.back())) writes.fences.pop_back();
  return !writes.fences.empty();
}

}  // namespace

bool stage_source(Copy& copy) {
  const auto [width, height, depth] = copy.extent;
  if (width * height * depth > kMaxStagedBytes) return false;
  const auto staging = std::make_shared<Allocation>();
  staging->size = width * height * depth;
  staging->storage = allocate_staging(staging->size);
  staging->address = static_cast<std::byte*>(staging->storage.get());
  staging->kind = MemoryKind::pageable;
  std::byte* row = staging->address;
  for (size_t z = 0; z < depth; ++z) {
    for (size_t y = 0; y < height; ++y, row += width) {
      std::memcpy(row, copy.from.address + z * copy.from.slice_pitch + y * copy.from.row_pitch, width);
    }
  }
  copy.from = {staging->address, width, width * height, staging};
  return true;
}

bool copies_pageable_in_order(const Device& device) { return device.info().target == Target::cpu; }

void note_pageable_write(std::shared_ptr<Fence> until) {
  PendingWrites& writes = PendingWrites::instance();
  const std::lock_guard lock(writes.mutex);
  if (writes.fences.size() >= writes.next_sweep) {
    std::erase_if(writes.fences, has_ended);
    writes.next_sweep = 2 * writes.fences.size() + 16;
  }
  writes.fences.push_back(std::move(until));
}

PageableUse::PageableUse(std::span<const Command> commands) {
  for (const Command& command : commands) {
    if (const auto* fill = std::get_if<Fill>(&command.work)) writes_ |= fill->to.kind == MemoryKind::pageable;
    const auto* copy = std::get_if<Copy>(&command.work);
    if (copy == nullptr) continue;
    reads_ |= copy->from.kind == MemoryKind::pageable;
    writes_ |= copy->to.kind == MemoryKind::pageable;
  }
}

bool PageableUse::stage_sources(std::span<Command> commands) const {
  if (!reads_ || writes_ || has_pending_writes()) return false;
  return std::ranges::all_of(commands, [](Command& command) {
    auto* copy = std::get_if<Copy>(&command.work);
    return copy == nullptr || copy->from.kind != MemoryKind::pageable || stage_source(*copy);
  });
}

}  // namespace heddle
