// The HIP parameters of a graph node, kept for the node's getters. They are stored as the command's attachment, so they
// survive capture and cloning.
#pragma once

#include <variant>
#include <vector>

#include "core/queue/queue.h"
#include "frontends/hip/command/copy_request.h"
#include "frontends/hip/command/launch_hints.h"

namespace heddle::hip {

struct KernelCall {
  const void* function = nullptr;
  LaunchHints hints;
  /// The kernelParams array that hipGraphKernelNodeGetParams returns. It points into the node's own arguments.
  mutable std::vector<void*> lent_arguments;
};

struct AllocationRequest {
  hipMemAllocNodeParams parameters;
  std::vector<hipMemAccessDesc> accesses;  // A copy of the array at `parameters.accessDescs`.
};

using WordOperations = std::vector<hipStreamBatchMemOpParams>;

using NodeParameters = std::variant<KernelCall, CopyRequest, hipMemsetParams, hipHostNodeParams, hipEvent_t,
                                    AllocationRequest, WordOperations>;

inline Command with_parameters(Command command, const NodeParameters& parameters) {
  command.attachment = std::make_shared<const NodeParameters>(parameters);
  return command;
}

/// Attaches the parameters only if `queue` is capturing, since a command that runs at once has no use for them.
template <class Parameters>
Command for_queue(const Queue& queue, Command command, const Parameters& parameters) {
  return queue.is_capturing() ? with_parameters(std::move(command), parameters) : std::move(command);
}

/// The parameters attached to `command`, or null if it has none of this type.
template <class Parameters>
const Parameters* find_parameters(const Command& command) {
  return std::get_if<Parameters>(static_cast<const NodeParameters*>(command.attachment.get()));
}

}  // namespace heddle::hip
