// The one place that knows every back end.
#include "backends/cpu/device.h"
#include "backends/cuda/devices.h"
#include "core/device.h"
#include "support/settings.h"

namespace heddle {

std::vector<std::unique_ptr<backend::Device>> discover_devices() {
  if (settings().devices.empty()) {
    try {
      return cuda::open_devices();
    } catch (const Error& error) {
      if (error.status() != Status::no_device) throw;
      return cpu::open_devices(1);
    }
  }
  std::vector<std::unique_ptr<backend::Device>> found;
  for (const DeviceRequest& request : settings().devices) {
    try {
      for (auto& device : request.target == Target::cpu ? cpu::open_devices(request.count) : cuda::open_devices()) {
        found.push_back(std::move(device));
      }
    } catch (const Error& error) {
      if (error.status() != Status::no_device) throw;
      fail(Status::no_device, "HEDDLE_DEVICES asks for cuda, but {}. Without a GPU, the choices are cpu and cpu:N",
           error.what());
    }
  }
  return found;
}

}  // namespace heddle
