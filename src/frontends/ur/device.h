// The object behind a ur_device_handle_t.
#pragma once

#include "core/device/device.h"
#include "frontends/ur/object.h"

namespace heddle::ur {

/// One of the core's devices, or a sub-device. A sub-device shares everything with its parent but has fewer compute
/// units.
struct Device final : Object {
  using Opaque = ur_device_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_DEVICE;

  Device(heddle::Device& whole, uint32_t compute_units) : core(whole), units(compute_units) {}

  bool can_be_partitioned() const { return core.info().target == Target::cpu && units > 1; }

  heddle::Device& core;
  const uint32_t units;
  std::shared_ptr<Device> parent;
  std::vector<ur_device_partition_property_t> partition;  // The properties that a sub-device was created with.
};

using Devices = std::vector<std::shared_ptr<Device>>;

/// The devices that are not sub-devices, in the core's order. Their handles are always valid.
const Devices& root_devices();

Devices find_devices(uint32_t count, const ur_device_handle_t* handles);
std::vector<ur_device_handle_t> lend_all(const Devices& list);

}  // namespace heddle::ur
