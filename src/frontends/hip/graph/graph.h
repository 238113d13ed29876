// Helpers for all the graph calls. A bad graph, node or executable handle always gives hipErrorInvalidValue.
#pragma once

#include <vector>

#include "core/graph/executable_graph.h"
#include "core/graph/graph.h"
#include "frontends/hip/command/node_parameters.h"

namespace heddle::hip {

std::shared_ptr<Graph> find_graph(hipGraph_t handle);
Node& find_node(hipGraphNode_t handle);

/// Returns a handle that keeps the graph alive until hipGraphDestroy.
hipGraph_t give_to_program(const std::shared_ptr<Graph>& graph);

/// Converts a list of node handles. Throws at the first entry that is not a node of `graph`, so a count that is far too
/// large does not read far past the list.
std::vector<Handle> nodes_of(const Graph& graph, const hipGraphNode_t* nodes, size_t count);

hipGraphNodeType node_type(const Command& command);

/// The parameters attached to a node's command. Refuses a node of another type.
template <class Parameters>
const Parameters& parameters_of(const Command& command) {
  return deref(find_parameters<Parameters>(command));
}

void add_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count, Command command);

/// Replaces a node's command. Refuses a command whose type differs from the node's.
void set_node(hipGraphNode_t node, Command command);

}  // namespace heddle::hip
