// What the graph families share. A bad graph, node or executable handle is always hipErrorInvalidValue.
#pragma once

#include <vector>

#include "core/graph/executable_graph.h"
#include "core/graph/graph.h"
#include "frontends/hip/command/node_parameters.h"

namespace heddle::hip {

std::shared_ptr<Graph> find_graph(hipGraph_t handle);
Node& find_node(hipGraphNode_t handle);

/// Makes the graph the program's, until hipGraphDestroy.
hipGraph_t give_to_program(const std::shared_ptr<Graph>& graph);

/// Stops at the first entry that is not a node of `graph`, so that a count far too large reads little.
std::vector<Handle> nodes_of(const Graph& graph, const hipGraphNode_t* nodes, size_t count);

hipGraphNodeType node_type(const Command& command);

/// Refuses a node of another kind.
template <class Parameters>
const Parameters& parameters_of(const Command& command) {
  return deref(find_parameters<Parameters>(command));
}

void add_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count, Command command);

/// Refuses a command of another type than the node's.
void set_node(hipGraphNode_t node, Command command);

}  // namespace heddle::hip
