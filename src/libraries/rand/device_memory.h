// Device memory that the library keeps, which it may have to set up while the program is capturing a stream.
#pragma once

#include <hip/hip_runtime_api.h>
#include <rocrand/rocrand_discrete_types.h>

#include <memory>

#include "libraries/rand/tables.h"

namespace heddle::libraries::rand {

/// Freeing it waits for the device's work.
using DeviceMemory = std::shared_ptr<void>;

/// While this exists, a device is the current one, and calls such as hipMalloc do not spoil a capture.
class DeviceScope {
 public:
  explicit DeviceScope(int device);
  DeviceScope(const DeviceScope&) = delete;
  ~DeviceScope();

 private:
  int previous_device_ = 0;
  hipStreamCaptureMode previous_mode_ = hipStreamCaptureModeRelaxed;
};

/// A stream of the current device that neither waits for the program's streams nor is captured with them.
class PrivateStream {
 public:
  PrivateStream();
  PrivateStream(const PrivateStream&) = delete;
  ~PrivateStream();

  hipStream_t get() const { return stream_; }
  void wait() const;

 private:
  hipStream_t stream_ = nullptr;
};

int device_of(hipStream_t stream);

DeviceMemory allocate(size_t bytes);

/// A copy on the current device, which is complete on return.
DeviceMemory copy_to_device(const void* data, size_t bytes);

template <class T>
DeviceMemory copy_to_device(const std::vector<T>& values) {
  return copy_to_device(values.data(), values.size() * sizeof(T));
}

/// A DiscreteTable on the current device. `memory` begins with a copy of `view`.
struct DeviceTable {
  DeviceTable() = default;
  explicit DeviceTable(const DiscreteTable& table);

  DeviceMemory memory;
  rocrand_discrete_distribution_st view{};
};

}  // namespace heddle::libraries::rand
