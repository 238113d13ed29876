// Graph nodes that allocate and free memory. The mechanism is in core/graph/allocations.h.
#pragma once

#include "frontends/hip/graph/graph.h"

namespace heddle::hip {

/// Also stores the address of the new allocation in `parameters.dptr`.
void add_allocation_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
                         hipMemAllocNodeParams& parameters);
Command free_node(const void* address);

/// Implements hipMallocAsync for a queue that is capturing.
void* capture_allocation(Queue& queue, Device& device, size_t bytes);
/// Frees memory that a graph allocated, in `queue`'s order. With a null `queue`, waits for the device and frees at
/// once. Returns false if no graph allocates `address`.
bool free_graph_memory(const void* address, Queue* queue);

}  // namespace heddle::hip
