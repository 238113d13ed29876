// How Heddle's HIP libraries reach the queue behind a stream.
#pragma once

#include <hip/hip_runtime_api.h>

#include <functional>
#include <memory>

namespace heddle {
class Error;
class Queue;
}  // namespace heddle

/// Finds the queue behind a stream. Throws invalid_handle, or a kernel's fault.
__HEDDLE_API void __heddle_find_queue(hipStream_t stream, std::shared_ptr<heddle::Queue>& queue);

/// Prints the error's message, once in the process, if a status alone would not tell the user the cause.
__HEDDLE_API void __heddle_explain(const heddle::Error& error);

__HEDDLE_API hipError_t __heddle_on_stream(const char* name, hipStream_t stream,
                                           const std::function<void(heddle::Queue&)>& body);

namespace heddle::hip {

/// Calls `body` with the stream's queue, as a HIP API call named `name`. The name must stay valid for the life of the
/// process. If `body` throws Error, the matching HIP code is returned.
inline hipError_t on_stream(const char* name, hipStream_t stream, const std::function<void(Queue&)>& body) {
  return __heddle_on_stream(name, stream, body);
}

}  // namespace heddle::hip
