#include "libraries/common/context.h"

#include "core/device/device.h"
#include "core/queue/queue.h"
#include "frontends/hip/runtime/library_access.h"
#include "libraries/common/routine.h"

namespace heddle::libraries {

std::shared_ptr<Queue> queue_of(hipStream_t stream) {
  std::shared_ptr<Queue> queue;
  __heddle_find_queue(stream, queue);
  return queue;
}

void check(hipError_t code) {
  switch (code) {
    case hipSuccess:
      return;
    case hipErrorOutOfMemory:
      refuse(Cause::out_of_memory);
    case hipErrorNotSupported:
    case hipErrorStreamCaptureUnsupported:
      refuse(Cause::not_supported);
    case hipErrorNotFound:
    case hipErrorNoDevice:
    case hipErrorNotInitialized:
      refuse(Cause::not_initialized);
    case hipErrorInvalidValue:
    case hipErrorInvalidPitchValue:
    case hipErrorInvalidHandle:
    case hipErrorContextIsDestroyed:
      refuse(Cause::invalid_value);
    default:
      refuse(Cause::execution_failed);
  }
}

void Context::set_stream(hipStream_t stream) {
  queue_of(stream);
  stream_ = stream;
}

Device& Context::device() const { return queue()->device(); }

std::shared_ptr<nvidia::Handle> Context::nvidia_handle(const nvidia::Description& library, Device& gpu) {
  const std::lock_guard lock(mutex_);
  for (const auto& handle : nvidia_handles_) {
    if (handle->serves(library, gpu)) return handle;
  }
  return nvidia_handles_.emplace_back(std::make_shared<nvidia::Handle>(library, gpu));
}

std::shared_ptr<void> Context::workspace(const Queue& queue, size_t bytes) {
  const std::lock_guard lock(mutex_);
  if (workspace_ == nullptr || bytes > workspace_size_ || queue.id() != workspace_queue_) {
    workspace_ = nullptr;
    workspace_ = allocate_scratch(queue.device(), bytes);
    workspace_size_ = bytes;
    workspace_queue_ = queue.id();
  }
  return workspace_;
}

bool is_gpu(const Device& device) { return device.info().target != Target::cpu; }

}  // namespace heddle::libraries
