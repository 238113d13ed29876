// hipDeviceReset. Each part of the front end drops the objects that belong to the device.
#include "frontends/hip/address/allocation.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/image/array.h"
#include "frontends/hip/image/mipmap.h"
#include "frontends/hip/image/texture.h"
#include "frontends/hip/memory/ipc.h"
#include "frontends/hip/memory/pool.h"
#include "frontends/hip/module/texture_reference.h"
#include "frontends/hip/stream/event.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

hipError_t hipDeviceReset() {
  return api([] {
    Device& device = current_device();
    forget_streams(device);
    device.reset();
    forget_textures(device);
    forget_arrays(device);
    forget_mipmaps(device);
    forget_texture_bindings(device);
    forget_imports(device);
    forget_events(device);
    forget_pools(device);
    forget_memory_notes(device);
    republish_managed_variables();
    forget_preferences(device);
  });
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t device) {
  return api([&] {
    const DeviceScope scope(device_at(device));
    return hipDeviceReset();
  });
}
