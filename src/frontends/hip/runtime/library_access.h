// How Heddle's HIP libraries reach the queue behind a stream.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>

namespace heddle {
class Queue;
}

__HEDDLE_API hipError_t __heddle_on_stream(const char* name, hipStream_t stream,
                                           const std::function<void(heddle::Queue&)>& body);

namespace heddle::hip {

/// Runs `body` as a call of the HIP API, under a name that lives for ever. It may throw Error.
inline hipError_t on_stream(const char* name, hipStream_t stream, const std::function<void(Queue&)>& body) {
  return __heddle_on_stream(name, stream, body);
}

}  // namespace heddle::hip
