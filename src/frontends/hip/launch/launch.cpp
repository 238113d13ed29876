// Kernel launches through the runtime API, including the calls that clang generates for <<<...>>>.
#include "frontends/hip/launch/launch.h"

#include <cstring>
#include <vector>

#include "core/device/device.h"
#include "frontends/hip/address/registration.h"
#include "frontends/hip/stream/event.h"
#include "frontends/hip/stream/stream.h"

namespace heddle::hip {
namespace {

/// A launch configuration that has been pushed, and whose kernel is not yet known. These form a stack, because
/// evaluating a launch's arguments may launch other kernels.
struct PendingLaunch {
  dim3 grid;
  dim3 block;
  size_t shared_bytes = 0;
  hipStream_t stream = nullptr;
  std::vector<std::byte> arguments;  // From hipSetupArgument.
};

/// Bounds what hipSetupArgument allocates. No device accepts this many bytes of arguments.
constexpr size_t kMaxArgumentBytes = 1 << 20;

std::vector<PendingLaunch>& pending_launches() { return per_thread<std::vector<PendingLaunch>>(); }

PendingLaunch& latest_pending_launch() {
  std::vector<PendingLaunch>& launches = pending_launches();
  need(!launches.empty(), hipErrorMissingConfiguration);
  return launches.back();
}

LaunchShape to_shape(dim3 grid, dim3 block, size_t shared_bytes) {
  return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, shared_bytes};
}

/// Finds the argument buffer in `extra`, a list of alternating keys and values.
std::span<const std::byte> packed_arguments(void** extra) {
  const void* buffer = nullptr;
  const size_t* size = nullptr;
  for (; extra[0] != HIP_LAUNCH_PARAM_END; extra += 2) {
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = extra[1];
    } else {
      need(extra[0] == HIP_LAUNCH_PARAM_BUFFER_SIZE);
      size = static_cast<const size_t*>(extra[1]);
    }
  }
  need(buffer != nullptr);
  return {static_cast<const std::byte*>(buffer), deref(size)};
}

}  // namespace

Launch make_launch(Device& device, const LaunchRequest& request) {
  need(request.arguments == nullptr || request.extra == nullptr);
  Kernel& kernel = find_function(request.function).kernel();
  Launch launch = kernel.launch(
      device, to_shape(request.grid, request.block, request.shared_bytes),
      request.extra == nullptr ? kernel.pack(request.arguments) : kernel.pack_buffer(packed_arguments(request.extra)));
  // Checked last, because a shape that is invalid for any launch must give that error instead.
  need(!request.is_cooperative || kernel.can_cooperate(device, launch.shape), hipErrorCooperativeLaunchTooLarge);
  launch.shape.is_cooperative = request.is_cooperative;
  return launch;
}

void submit_launch(hipStream_t stream, const LaunchRequest& request, hipEvent_t start, hipEvent_t stop) {
  const auto queue = find_queue(stream);
  for (const hipEvent_t event : {start, stop}) {
    need(event == nullptr || &find_event(event, hipErrorInvalidValue)->device() == &queue->device(),
         hipErrorInvalidHandle);
  }
  Command launch{make_launch(queue->device(), request)};
  if (queue->is_capturing())
    launch = with_parameters(std::move(launch), KernelCall{request.function, {.cooperative = request.is_cooperative}});
  if (start != nullptr) record_event(*queue, start);
  queue->submit(std::move(launch));
  if (stop != nullptr) record_event(*queue, stop);
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                           hipStream_t stream) {
  return api([&] { submit_launch(stream, {kernel, grid, block, shared_bytes, arguments}); });
}

hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* kernel, void** arguments) {
  return api([&] {
    need(config != nullptr, hipErrorInvalidConfiguration);
    submit_launch(config->stream, {kernel, config->gridDim, config->blockDim, config->dynamicSmemBytes, arguments,
                                   nullptr, to_hints(config->attrs, config->numAttrs).is_cooperative()});
  });
}

hipError_t hipExtLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments, size_t shared_bytes,
                              hipStream_t stream, hipEvent_t start, hipEvent_t stop, int flags) {
  return api([&] {
    need(has_only(flags, hipExtAnyOrderLaunch));
    submit_launch(stream, {kernel, grid, block, shared_bytes, arguments}, start, stop);
  });
}

hipError_t hipLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      unsigned int shared_bytes, hipStream_t stream) {
  return api([&] {
    need(shared_bytes <= find_queue(stream)->device().info().max_shared_bytes_per_block,
         hipErrorCooperativeLaunchTooLarge);
    submit_launch(stream, {kernel, grid, block, shared_bytes, arguments, nullptr, true});
  });
}

// These two bypass api(), which can fail. If the push failed, clang's code would skip the launch, and so the launch
// could not report its error.
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  pending_launches().push_back({grid, block, shared_bytes, explicit_stream(stream)});
  return hipSuccess;
}

hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, hipStream_t* stream) {
  std::vector<PendingLaunch>& launches = pending_launches();
  // A kernel was called without <<<...>>>. Give it an empty grid, so that the launch fails.
  if (launches.empty()) launches.push_back({dim3(0), dim3(0)});
  const PendingLaunch& launch = launches.back();
  *grid = launch.grid;
  *block = launch.block;
  *shared_bytes = launch.shared_bytes;
  *stream = launch.stream;
  launches.pop_back();
  return hipSuccess;
}

hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream) {
  return api([&] { return __hipPushCallConfiguration(grid, block, shared_bytes, stream); });
}

hipError_t hipSetupArgument(const void* argument, size_t bytes, size_t offset) {
  return api([&] {
    std::vector<std::byte>& arguments = latest_pending_launch().arguments;
    const size_t end = checked_add(offset, bytes);
    need(argument != nullptr && end <= kMaxArgumentBytes);
    if (end > arguments.size()) arguments.resize(end);
    std::memcpy(arguments.data() + offset, argument, bytes);
  });
}

hipError_t hipLaunchByPtr(const void* kernel) {
  return api([&] {
    const PendingLaunch launch = std::move(latest_pending_launch());
    pending_launches().pop_back();
    const auto queue = find_queue(launch.stream);
    Kernel& found = find_function(kernel).kernel();
    const LaunchShape shape = to_shape(launch.grid, launch.block, launch.shared_bytes);
    queue->submit(for_queue(*queue, {found.launch(queue->device(), shape, found.pack_buffer(launch.arguments))},
                            KernelCall{kernel}));
  });
}
