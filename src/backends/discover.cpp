// Opens the devices that the settings select. This is the one file that knows every back end.
#include <algorithm>

#include "backends/cpu/device.h"
#include "backends/cuda/devices.h"
#include "core/device/device.h"
#include "support/descriptor.h"
#include "support/neutral_thread.h"
#include "support/settings.h"

namespace heddle {
namespace {

using Devices = std::vector<std::unique_ptr<backend::Device>>;

Devices open_requested_devices() {
  // NVIDIA's driver opens files, which must not get descriptors 0 to 2, and starts threads, which inherit this one's
  // state.
  const StandardStreamsReserved reserved;
  const NeutralThread inherited;
  if (settings().devices.empty()) {
    try {
      return cuda::open_devices();
    } catch (const Error& error) {
      if (error.status() != Status::no_device) throw;
      return cpu::open_devices(1);
    }
  }
  Devices found;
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

/// Moves out the devices that the filter lists, stopping at the first index that is out of range or repeated.
Devices take_listed(Devices& all, const DeviceFilter& filter) {
  Devices listed;
  for (const uint32_t index : filter.indices) {
    if (index >= all.size() || all[index] == nullptr) break;
    listed.push_back(std::move(all[index]));
  }
  return listed;
}

}  // namespace

Devices discover_devices() {
  Devices all = open_requested_devices();
  const DeviceFilter& hip = settings().hip_visible;
  const DeviceFilter& cuda = settings().cuda_visible;
  // NVIDIA's driver has applied CUDA_VISIBLE_DEVICES already. Job scripts often set HIP_VISIBLE_DEVICES to the same
  // list, and applying that too would filter twice.
  const bool has_gpu = std::ranges::any_of(all, [](const auto& each) { return each->info().target == Target::cuda; });
  if (has_gpu && (hip.text.empty() || hip.text == cuda.text)) return all;

  Devices listed = take_listed(all, hip.text.empty() ? cuda : hip);
  if (!listed.empty()) return listed;
  if (hip.text.empty()) return all;  // Hiding every GPU is a way to ask for the CPU.
  fail(Status::no_device, "HIP_VISIBLE_DEVICES is '{}', which names none of the devices 0 to {}{}", hip.text,
       all.size() - 1, has_gpu ? "" : ". HEDDLE_DEVICES=cpu:N gives N of them");
}

}  // namespace heddle
