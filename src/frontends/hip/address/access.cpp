#include "frontends/hip/address/access.h"

#include "frontends/hip/device/device.h"

namespace heddle::hip {

Device& check_access(const Device& owner, const hipMemAccessDesc& access) {
  need(access.location.type == hipMemLocationTypeDevice);
  Device& device = device_at(access.location.id);
  const bool is_none = access.flags == hipMemAccessFlagsProtNone;
  need(is_none || access.flags == hipMemAccessFlagsProtRead || access.flags == hipMemAccessFlagsProtReadWrite);
  // The owner always has full access.
  need(&device == &owner ? access.flags == hipMemAccessFlagsProtReadWrite : is_none || device.can_access(owner),
       hipErrorInvalidDevice);
  return device;
}

// Kernels can always reach host memory. For other memory, access is enabled for the owner's whole device.
void grant_access(Device& device, const Device& owner, hipMemAccessFlags flags) {
  const bool is_needed = flags != hipMemAccessFlagsProtNone && &device != &owner && !owner.info().memory_is_host;
  if (is_needed && !device.has_access(owner)) device.set_peer_access(owner, true);
}

}  // namespace heddle::hip
