// The memory of graphs' allocation nodes. It is reserved when the node is made, and stays for as long as a graph has
// the node or the memory is in use. The nodes themselves are markers, whose effects are counted when their graph is
// launched.
#pragma once

#include <vector>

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

/// For hipDeviceReset.
void forget_graph_memory(const Device& device);

/// What the launches of an executable graph need besides their commands.
struct GraphResources {
  explicit GraphResources(Graph& graph);

  bool empty() const { return changes.empty() && user_objects.empty(); }
  /// Refuses if the allocations belong to another executable graph, and else gives them to `executable` while it lasts.
  void claim(const std::shared_ptr<const void>& executable) const;
  /// Refuses to allocate what is in use, unless `frees_first`, or to free what is not.
  void count_launch(bool frees_first) const;

  std::vector<MemoryChange> changes;  // In an order in which they may run.
  std::vector<std::shared_ptr<const void>> user_objects;
};

}  // namespace heddle::hip
