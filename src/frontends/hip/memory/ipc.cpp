#include "frontends/hip/memory/ipc.h"

#include <cstring>

#include "frontends/hip/address/allocation.h"
#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

/// The layout of the first bytes of a hipIpcMemHandle_t. See docs/reference/formats.md.
struct MemoryName {
  SharedName allocation;
  uint64_t offset = 0;
};
static_assert(sizeof(MemoryName) == 40);

MemoryName name_in(const hipIpcMemHandle_t& handle) {
  MemoryName name;
  std::memcpy(static_cast<void*>(&name), &handle, sizeof name);
  return name;
}

/// Memory opened from other processes, with reference counts: opening an allocation again gives the same address, and
/// needs one more close.
struct Imports {
  using Key = std::pair<uint64_t, uint64_t>;
  struct Import {
    std::shared_ptr<const Allocation> memory;
    size_t opened = 0;
  };

  std::mutex mutex;
  std::map<Key, Import> by_name;
  std::map<uint64_t, Key> names;  // Keyed by the local allocation's id.
};

std::atomic<bool> has_imports = false;

}  // namespace

hipIpcMemHandle_t share_memory(const void* address) {
  const auto allocation = known_memory(address);
  need(allocation->kind == MemoryKind::device && !allocation->is_variable);
  const auto notes = notes_of(*allocation);
  const std::lock_guard lock(notes->mutex);
  if (!notes->exported || !notes->exported->name.is_own()) notes->exported = export_memory(*allocation);
  const MemoryName name{notes->exported->name, to_handle(address) - to_handle(allocation->address)};
  hipIpcMemHandle_t handle{};
  std::memcpy(&handle, &name, sizeof name);
  return handle;
}

void* open_memory(Device& device, const hipIpcMemHandle_t& handle) {
  const MemoryName name = name_in(handle);
  const Imports::Key key{name.allocation.file.inode, name.allocation.offset};
  Imports& imports = immortal<Imports>();
  const std::lock_guard lock(imports.mutex);
  const auto known = imports.by_name.find(key);
  const bool is_new = known == imports.by_name.end();
  const auto memory = is_new ? import_memory(device, name.allocation) : known->second.memory;
  if (is_new && name.offset >= memory->size) release(*memory);
  need(name.offset < memory->size);
  ++imports.by_name.try_emplace(key, Imports::Import{memory}).first->second.opened;
  imports.names[memory->id] = key;
  has_imports = true;
  return memory->address + name.offset;
}

bool close_memory(const void* address) {
  const auto memory = has_imports ? find_allocation(address) : nullptr;
  if (memory == nullptr) return false;
  Imports& imports = immortal<Imports>();
  std::unique_lock lock(imports.mutex);
  const auto name = imports.names.find(memory->id);
  if (name == imports.names.end()) return false;
  if (--imports.by_name.at(name->second).opened != 0) return true;
  imports.by_name.erase(name->second);
  imports.names.erase(name);
  lock.unlock();
  synchronize_and_release(memory);
  forget_notes(*memory);
  return true;
}

void forget_imports(const Device& device) {
  Imports& imports = immortal<Imports>();
  const std::lock_guard lock(imports.mutex);
  std::erase_if(imports.by_name, [&](const auto& entry) { return entry.second.memory->device == &device; });
  std::erase_if(imports.names, [&](const auto& entry) { return !imports.by_name.contains(entry.second); });
}

}  // namespace heddle::hip

using namespace heddle::hip;

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, void* address) {
  return api([&] {
    need(handle != nullptr);
    *handle = share_memory(address);
  });
}

hipError_t hipIpcOpenMemHandle(void** address, hipIpcMemHandle_t handle, unsigned int flags) {
  return api([&] {
    need(address != nullptr && has_only(flags, hipIpcMemLazyEnablePeerAccess));
    need(!name_in(handle).allocation.is_own(), hipErrorInvalidContext);
    *address = open_memory(current_device(), handle);
  });
}

hipError_t hipIpcCloseMemHandle(void* address) {
  return api([&] { need(close_memory(address)); });
}
