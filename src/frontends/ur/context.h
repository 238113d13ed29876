// The object behind a ur_context_handle_t: its devices, USM allocations, pools and virtual address space.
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

  /// Looks up a device handle. Refuses a device unless it, or another part of the same physical device, is in the
  /// context.
  std::shared_ptr<Device> member(ur_device_handle_t device) const;

  /// Waits for all the context's devices, ignoring their faults.
  void synchronize() const;

  /// Removes and returns the allocation that starts at `address`. Refuses any other address.
  UsmBlock take_block(const void* address);

  const Devices devices;
  const std::vector<heddle::Device*> cores;  // The core's devices behind `devices`, without repeats.
  /// The device that allocates host memory, which all the devices must reach. It is a GPU if there is one, because a
  /// CPU can use a GPU's host memory.
  heddle::Device& host_allocator;
  AddressSpace addresses;

  std::mutex mutex;  // Guards the members below.
  std::map<const void*, UsmBlock> blocks;
  std::map<const heddle::Device*, DevicePools> pools;
  std::vector<std::pair<ur_context_extended_deleter_t, void*>> deleters;
};

/// Frees memory immediately. No pending work may use it.
void free_now(const std::shared_ptr<const Allocation>& memory);

}  // namespace heddle::ur
