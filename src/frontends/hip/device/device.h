// The current device, device ordinals, and state that the front end keeps for each device.
#pragma once

#include <utility>

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// The calling thread's current device.
Device& current_device();

Device& device_at(int ordinal, hipError_t code = hipErrorInvalidDevice);

/// Makes a device the calling thread's current device until the end of the scope.
class DeviceScope {
 public:
  explicit DeviceScope(const Device& device) : before_(std::exchange(this_thread().device, device.index())) {}
  DeviceScope(const DeviceScope&) = delete;
  ~DeviceScope() { this_thread().device = before_; }

 private:
  const int before_;
};

/// A singleton T for each device. The first call opens the devices.
template <class T>
T& per_device(const Device& device) {
  static T* const objects = new T[devices().size()];
  return objects[device.index()];
}

/// Whether the program has allocated memory or used a stream on the device, which makes its primary context active.
bool has_been_used(const Device& device);
void note_use(const Device& device);

/// The maximum pitch that the device reports. A pitch must be less than this.
size_t pitch_limit(const Device& device);

/// Restores the device's default flags and cache preference, for hipDeviceReset.
void forget_preferences(const Device& device);

}  // namespace heddle::hip
