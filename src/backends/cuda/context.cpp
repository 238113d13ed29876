#include "backends/cuda/context.h"
#include "support/descriptor.h"
#include "support/neutral_thread.h"

namespace heddle::cuda {
namespace {

/// The fault for a result that leaves the context permanently unusable. Status::success for any other result.
Status fault_of(cu::Result result) {
  using enum cu::Result;
  switch (result) {
    case illegal_address:
    case misaligned_address:
    case invalid_address_space:
    case invalid_program_counter:
    case stack_error:
    case contained:
      return Status::illegal_address;
    case assert_failed:
    case illegal_instruction:
    case launch_failed:
    case launch_timeout:
    case ecc_uncorrectable:
    case nvlink_uncorrectable:
    case mps_client_terminated:
    case external_device:
      return Status::kernel_aborted;
    default:
      return Status::success;
  }
}

Status status_of(cu::Result result) {
  using enum cu::Result;
  switch (result) {
    case invalid_value:
      return Status::invalid_value;
    case out_of_memory:
      return Status::out_of_memory;
    case launch_out_of_resources:
      return Status::out_of_resources;
    case host_memory_already_registered:
      return Status::already_registered;
    case not_permitted:
      return Status::not_permitted;
    case not_supported:
      return Status::not_supported;
    default:
      return Status::system;
  }
}

}  // namespace

// Threads that race here get the same context, and it is never released.
cu::Context Context::start() {
  // Starting a context opens files, which must not get descriptors 0 to 2, and starts threads, which inherit this one's
  // state.
  const StandardStreamsReserved reserved;
  const NeutralThread inherited;
  cu::Context context = nullptr;
  check(cu::cuDevicePrimaryCtxRetain.name, cu::cuDevicePrimaryCtxRetain(&context, gpu_));
  handle_.store(context, std::memory_order_release);
  return context;
}

cu::Stream Context::service_stream() {
  const std::lock_guard lock(mutex_);
  if (service_stream_ == nullptr) service_stream_ = get(cu::cuStreamCreateWithPriority, cu::kStreamNonBlocking, 0);
  return service_stream_;
}

void Context::throw_failure(const char* function, cu::Result result) {
  if (result == cu::Result::deinitialized) has_ended_ = true;
  const std::string message = cu::describe(function, result);
  if (const Status fault = fault_of(result); fault != Status::success)
    device_.fault().raise(fault, format("a kernel failed on {}: {}", device_.info().name, message));
  device_.fault().check();
  throw Error(status_of(result), message);
}

}  // namespace heddle::cuda
