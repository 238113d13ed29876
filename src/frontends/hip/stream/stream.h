// Maps stream handles, including the default streams, to the core's queues.
#pragma once

#include <memory>

#include "core/queue/queue.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// Returns `handle`, except that the null stream becomes hipStreamPerThread if the caller was compiled with
/// -fgpu-default-stream=per-thread.
hipStream_t explicit_stream(hipStream_t handle);

/// The queue behind a stream. The default streams are those of the current device.
std::shared_ptr<Queue> find_queue(hipStream_t handle, hipError_t code = hipErrorContextIsDestroyed);

/// The null stream's queue, for a call that takes no stream. Such a call cannot be captured, so this throws if a
/// capture forbids it.
std::shared_ptr<Queue> implicit_queue();

/// Copies `nodes` into an array that the stream owns. The array is valid until the next such call for that stream.
const hipGraphNode_t* lend_node_list(hipStream_t handle, std::span<const Handle> nodes);

/// Validates `call` and makes the command that runs it, for a stream or a graph node.
Command host_command(const hipHostNodeParams& call);

/// Destroys the streams that the program created on the device, for hipDeviceReset.
void forget_streams(const Device& device);

}  // namespace heddle::hip
