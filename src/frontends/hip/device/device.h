#pragma once

#include <utility>

#include "core/device/device.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// The calling thread's.
Device& current_device();

Device& device_at(int ordinal, hipError_t code = hipErrorInvalidDevice);

/// Makes a device the calling thread's until the end of a scope.
class DeviceScope {
 public:
  explicit DeviceScope(const Device& device) : before_(std::exchange(this_thread().device, device.index())) {}
  DeviceScope(const DeviceScope&) = delete;
  ~DeviceScope() { this_thread().device = before_; }

 private:
  const int before_;
};

/// One T for each device. It opens the devices.
template <class T>
T& per_device(const Device& device) {
  static T* const objects = new T[devices().size()];
  return objects[device.index()];
}

/// Whether the program has allocated memory or used a stream on the device, which makes its primary context active.
bool has_been_used(const Device& device);
void note_use(const Device& device);

/// A pitch must be below this, which is what the device reports.
size_t pitch_limit(const Device& device);

/// For hipDeviceReset.
void forget_preferences(const Device& device);

}  // namespace heddle::hip
