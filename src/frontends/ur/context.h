#pragma once

#include <map>

#include "core/memory/memory.h"
#include "core/memory/virtual_memory.h"
#include "frontends/ur/device.h"

namespace heddle::ur {

class Pool;

/// One USM allocation of a context.
struct UsmBlock {
  std::shared_ptr<const Allocation> memory;
  std::shared_ptr<Device> device;  // Null for host memory.
  std::shared_ptr<Pool> pool;
};

struct DevicePools {
  std::shared_ptr<Pool> initial;
  std::shared_ptr<Pool> current;
};

struct Context final : Object {
  using Opaque = ur_context_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_CONTEXT;

  explicit Context(Devices members);
  ~Context() override;

  /// A device of this context, or one that shares its memory with one.
  std::shared_ptr<Device> member(ur_device_handle_t device) const;

  /// Waits for all of its devices.
  void synchronize() const;

  /// Takes the block that starts at this address out of the context.
  UsmBlock take_block(const void* address);

  const Devices devices;
  const std::vector<heddle::Device*> cores;  // With no repeats.
  /// The device that allocates what all must reach: a GPU if there is one, since a CPU can use a GPU's host memory.
  heddle::Device& host_allocator;
  AddressSpace addresses;

  std::mutex mutex;  // For what follows.
  std::map<const void*, UsmBlock> blocks;
  std::map<const heddle::Device*, DevicePools> pools;
  std::vector<std::pair<ur_context_extended_deleter_t, void*>> deleters;
};

/// Frees memory that no pending work uses.
void free_now(const std::shared_ptr<const Allocation>& memory);

}  // namespace heddle::ur
