#pragma once

#include "core/device/device.h"
#include "frontends/ur/object.h"

namespace heddle::ur {

/// One of the core's devices, or a sub-device, which shares all but its compute units with its parent.
struct Device final : Object {
  using Opaque = ur_device_handle_t;
  static constexpr ur_result_t kInvalid = UR_RESULT_ERROR_INVALID_DEVICE;

  Device(heddle::Device& whole, uint32_t compute_units) : core(whole), units(compute_units) {}

  bool can_be_partitioned() const { return core.info().target == Target::cpu && units > 1; }

  heddle::Device& core;
  const uint32_t units;
  std::shared_ptr<Device> parent;
  std::vector<ur_device_partition_property_t> partition;  // What made it from its parent.
};

using Devices = std::vector<std::shared_ptr<Device>>;

/// In the core's order. Their handles always work.
const Devices& root_devices();

Devices find_devices(uint32_t count, const ur_device_handle_t* handles);
std::vector<ur_device_handle_t> lend_all(const Devices& list);

}  // namespace heddle::ur
