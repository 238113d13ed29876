#include "frontends/hip/address/allocation.h"

#include "frontends/hip/address/virtual_memory.h"

namespace heddle::hip {
namespace {

HandleTable<MemoryNotes>& memory_notes() { return immortal<HandleTable<MemoryNotes>>(); }

}  // namespace

std::shared_ptr<const Allocation> known_memory(const void* address, hipError_t code) {
  auto allocation = find_memory(address);
  need(allocation != nullptr, code);
  return allocation;
}

std::shared_ptr<const Allocation> freeable_memory(const void* address) {
  auto allocation = known_memory(address);
  need(allocation->address == address && allocation->kind != MemoryKind::registered);
  need(allocation->kind != MemoryKind::managed || allocation->flags != kManagedVariableFlags);
  return allocation;
}

std::shared_ptr<MemoryNotes> notes_of(const Allocation& allocation) {
  auto notes = std::make_shared<MemoryNotes>();
  notes->device = allocation.device;
  memory_notes().insert_at(allocation.id, std::move(notes));
  return look_up(memory_notes(), to_opaque<void*>(allocation.id), hipErrorInvalidValue);
}

void forget_notes(const Allocation& allocation) { memory_notes().erase(allocation.id); }

bool has_synchronous_transfers(const Allocation* allocation) {
  const auto notes = allocation == nullptr ? nullptr : memory_notes().find(allocation->id);
  return notes != nullptr && notes->has_synchronous_transfers;
}

void forget_memory_notes(const Device& device) {
  memory_notes().erase_if([&](const MemoryNotes& notes) { return notes.device == &device; });
}

}  // namespace heddle::hip
