#include "core/memory/migration.h"

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/memory/memory.h"

namespace heddle {
namespace {

/// The GPU whose driver can migrate the range to and from `other` (the host, if null). Null if there is none.
Device* mover_of(const void* address, size_t size, const Device* other) {
  const std::shared_ptr<const Allocation> allocation = find_allocation(address);
  if (!allocation || allocation->kind != MemoryKind::managed || allocation->is_variable || size == 0) return nullptr;
  if (size > static_cast<size_t>(allocation->address + allocation->size - static_cast<const std::byte*>(address)))
    return nullptr;
  const Target target = allocation->device->info().target;
  return target != Target::cpu && (other == nullptr || other->info().target == target) ? allocation->device : nullptr;
}

}  // namespace

Command make_prefetch(const Device& runner, const void* address, size_t size, Device* to) {
  const Device* mover = mover_of(address, size, to);
  if (mover == nullptr || mover->info().target != runner.info().target) return {};
  return {Marker{Prefetch{address, size, to}}};
}

void advise(const void* address, size_t size, backend::Advice advice, Device* named) {
  if (Device* mover = mover_of(address, size, named))
    (named != nullptr ? named : mover)->backend().allocator().advise(address, size, advice, named == nullptr);
}

}  // namespace heddle
