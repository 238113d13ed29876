// How Heddle's HIP libraries reach the queue behind a stream.
#pragma once

#include <hip/hip_runtime_api.h>

#include <memory>

namespace heddle {
class Error;
class Queue;
}  // namespace heddle

/// Finds the queue behind a stream. Throws invalid_handle, or a kernel's fault.
__HEDDLE_API void __heddle_find_queue(hipStream_t stream, std::shared_ptr<heddle::Queue>& queue);

/// Prints the error's message, once in the process, if a status alone would not tell the user the cause.
__HEDDLE_API void __heddle_explain(const heddle::Error& error);
