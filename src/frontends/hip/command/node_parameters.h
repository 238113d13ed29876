// What a graph node's getters return. It travels as the command's attachment, through capture and cloning.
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
  /// The list that hipGraphKernelNodeGetParams lends, which points into the node's own arguments.
  mutable std::vector<void*> lent_arguments;
};

struct AllocationRequest {
  hipMemAllocNodeParams parameters;
  std::vector<hipMemAccessDesc> accesses;  // What the parameters point to.
};

using WordOperations = std::vector<hipStreamBatchMemOpParams>;

using NodeParameters = std::variant<KernelCall, CopyRequest, hipMemsetParams, hipHostNodeParams, hipEvent_t,
                                    AllocationRequest, WordOperations>;

inline Command with_parameters(Command command, const NodeParameters& parameters) {
  command.attachment = std::make_shared<const NodeParameters>(parameters);
  return command;
}

/// For a queue, where the parameters matter only if the command is captured.
template <class Parameters>
Command for_queue(const Queue& queue, Command command, const Parameters& parameters) {
  return queue.is_capturing() ? with_parameters(std::move(command), parameters) : std::move(command);
}

/// Null if the command is of another kind.
template <class Parameters>
const Parameters* find_parameters(const Command& command) {
  return std::get_if<Parameters>(static_cast<const NodeParameters*>(command.attachment.get()));
}

}  // namespace heddle::hip
