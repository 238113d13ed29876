#pragma once

#include <memory>

#include "core/queue/queue.h"
#include "frontends/hip/api.h"

namespace heddle::hip {

/// The stream that `handle` means in this call: itself, unless it is the null stream in a per-thread file.
hipStream_t explicit_stream(hipStream_t handle);

/// The queue behind a stream. The default streams are those of the current device.
std::shared_ptr<Queue> find_queue(hipStream_t handle, hipError_t code = hipErrorContextIsDestroyed);

/// The queue of a call that takes no stream. Such a call cannot be captured.
std::shared_ptr<Queue> implicit_queue();

/// The nodes as a list that the stream keeps until it is asked for the next.
const hipGraphNode_t* lend_node_list(hipStream_t handle, std::span<const Handle> nodes);

/// Checked, for a stream or a graph node.
Command host_command(const hipHostNodeParams& call);

/// For hipDeviceReset.
void forget_streams(const Device& device);

}  // namespace heddle::hip
