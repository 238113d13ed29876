// What every library's handle has: a stream, a pointer mode, and the handles of NVIDIA's libraries that serve it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>
#include <mutex>
#include <vector>

#include "libraries/common/nvidia.h"
#include "libraries/common/objects.h"

namespace heddle {
class Queue;
}

namespace heddle::libraries {

/// Where a routine's scalar arguments and results are. The values are those of every vendor's enumeration.
enum class PointerMode : uint8_t { host, device };

/// The queue behind a stream. The null stream is the current device's. Throws invalid_handle, or the device's fault.
std::shared_ptr<Queue> queue_of(hipStream_t stream);

/// Throws if a call of HIP's own API has failed.
void check(hipError_t code);

/// Derive a library's handle, plan or generator from this. A rocblas_handle can be looked up as one.
class Context : public Object {
 public:
  hipStream_t stream() const { return stream_; }
  /// Refuses a stream that does not exist.
  void set_stream(hipStream_t stream);

  std::shared_ptr<Queue> queue() const { return queue_of(stream_); }
  /// The device on which routines now run, which is the stream's.
  Device& device() const;

  /// This context's own handle of one of NVIDIA's libraries for a GPU, which it acquires at the first call. Throws
  /// not_found if the library is missing.
  std::shared_ptr<nvidia::Handle> nvidia_handle(const nvidia::Description& library, Device& gpu);

  /// At least `bytes` of scratch memory, which this context's routines on one queue share. It saves a GPU body the cost
  /// of an allocation. A captured routine must not use it.
  std::shared_ptr<void> workspace(const Queue& queue, size_t bytes);

  PointerMode pointer_mode = PointerMode::host;

 private:
  hipStream_t stream_ = nullptr;
  std::mutex mutex_;
  std::vector<std::shared_ptr<nvidia::Handle>> nvidia_handles_;
  std::shared_ptr<void> workspace_;
  size_t workspace_size_ = 0;
  uint64_t workspace_queue_ = 0;
};

bool is_gpu(const Device& device);

}  // namespace heddle::libraries
