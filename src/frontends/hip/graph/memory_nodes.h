// Nodes that allocate and free. core/graph/allocations.h has the mechanism.
#pragma once

#include "frontends/hip/graph/graph.h"

namespace heddle::hip {

/// Sets `parameters.dptr`.
void add_allocation_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
                         hipMemAllocNodeParams& parameters);
Command free_node(const void* address);

/// hipMallocAsync on a queue that is capturing.
void* capture_allocation(Queue& queue, Device& device, size_t bytes);
/// Frees in the queue's order, or after waiting if it is null. False if no graph allocates this address.
bool free_graph_memory(const void* address, Queue* queue);

}  // namespace heddle::hip
