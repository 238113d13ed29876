// Creating, cloning and querying graphs, and editing their edges.
#include "frontends/hip/graph/graph.h"

#include <algorithm>

#include "frontends/hip/device/device.h"

namespace heddle::hip {
namespace {

/// The graphs that the program must destroy. Child graphs and graphs still being captured are not listed here, but
/// Graph::find knows them too.
HandleTable<Graph>& owned_graphs() { return immortal<HandleTable<Graph>>(); }

std::vector<Edge> edges_of(const Graph& graph, const hipGraphNode_t* from, const hipGraphNode_t* to, size_t count) {
  const std::vector<Handle> tails = nodes_of(graph, from, count);
  const std::vector<Handle> heads = nodes_of(graph, to, count);
  std::vector<Edge> edges(count);
  for (size_t i = 0; i < count; ++i) edges[i] = {tails[i], heads[i]};
  return edges;
}

/// Writes up to `room` nodes to `list`, pads the rest with null, and returns the number of nodes written. If `list` is
/// null, returns the number of items.
size_t write_list(hipGraphNode_t* list, size_t room, const auto& items, auto node_of) {
  if (list == nullptr) return items.size();
  for (size_t i = 0; i < room; ++i)
    list[i] = i < items.size() ? to_opaque<hipGraphNode_t>(std::invoke(node_of, items[i])) : nullptr;
  return std::min(room, items.size());
}

void report(const std::vector<Handle>& nodes, hipGraphNode_t* list, size_t* count) {
  need(count != nullptr);
  *count = write_list(list, list == nullptr ? 0 : *count, nodes, std::identity());
}

}  // namespace

std::shared_ptr<Graph> find_graph(hipGraph_t handle) {
  auto graph = Graph::find(to_handle(handle));
  need(graph != nullptr);
  return graph;
}

Node& find_node(hipGraphNode_t handle) { return deref(Node::find(to_handle(handle))); }

hipGraph_t give_to_program(const std::shared_ptr<Graph>& graph) {
  owned_graphs().insert_at(graph->id(), graph);
  return to_opaque<hipGraph_t>(graph->id());
}

std::vector<Handle> nodes_of(const Graph& graph, const hipGraphNode_t* nodes, size_t count) {
  need(count == 0 || nodes != nullptr);
  std::vector<Handle> handles;
  handles.reserve(std::min(count, graph.size()));
  for (size_t i = 0; i < count; ++i) handles.push_back(graph.node(to_handle(nodes[i])).id());
  return handles;
}

hipGraphNodeType node_type(const Command& command) {
  // A copy of no bytes is stored as a Marker, so copy nodes are recognised by their attached parameters.
  if (find_parameters<CopyRequest>(command) != nullptr) return hipGraphNodeTypeMemcpy;
  if (std::holds_alternative<Allocate>(command.work)) return hipGraphNodeTypeMemAlloc;
  if (std::holds_alternative<Free>(command.work)) return hipGraphNodeTypeMemFree;
  if (find_parameters<WordOperations>(command) != nullptr) return hipGraphNodeTypeBatchMemOp;
  if (std::holds_alternative<Fill>(command.work)) return hipGraphNodeTypeMemset;
  if (std::holds_alternative<Launch>(command.work)) return hipGraphNodeTypeKernel;
  if (std::holds_alternative<HostCall>(command.work)) return hipGraphNodeTypeHost;
  if (std::holds_alternative<LibraryCall>(command.work)) return hipGraphNodeTypeHost;
  if (std::holds_alternative<Signal>(command.work)) return hipGraphNodeTypeEventRecord;
  if (std::holds_alternative<Wait>(command.work)) return hipGraphNodeTypeWaitEvent;
  if (std::holds_alternative<ChildGraph>(command.work)) return hipGraphNodeTypeGraph;
  return hipGraphNodeTypeEmpty;
}

void add_node(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
              Command command) {
  need(node != nullptr);
  const auto found = find_graph(graph);
  *node = to_opaque<hipGraphNode_t>(
      found->add(current_device(), std::move(command), nodes_of(*found, after, after_count)).id());
}

void set_node(hipGraphNode_t node, Command command) {
  Node& found = find_node(node);
  need(node_type(found.command()) == node_type(command));
  found.set_command(std::move(command));
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned int flags) {
  return api([&] {
    need(graph != nullptr && flags == 0);
    *graph = give_to_program(Graph::create());
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return api([&] { need(owned_graphs().erase(to_handle(graph)) != nullptr); });
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t original) {
  return api([&] {
    need(clone != nullptr);
    *clone = give_to_program(find_graph(original)->clone());
  });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* node, hipGraphNode_t original, hipGraph_t clone) {
  return api([&] {
    deref(node) = to_opaque<hipGraphNode_t>(deref(find_graph(clone)->find_clone_of(to_handle(original))).id());
  });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t node) {
  return api([&] {
    const Node& found = find_node(node);
    const hipGraphNodeType type = node_type(found.command());
    need(type != hipGraphNodeTypeMemAlloc && type != hipGraphNodeTypeMemFree, hipErrorNotSupported);
    found.graph().remove(found.id());
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return api([&] { deref(type) = node_type(find_node(node).command()); });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   size_t count) {
  return api([&] {
    const auto found = find_graph(graph);
    found->add_edges(edges_of(*found, from, to, count));
  });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      size_t count) {
  return api([&] {
    const auto found = find_graph(graph);
    found->remove_edges(edges_of(*found, from, to, count));
  });
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return api([&] { report(find_graph(graph)->nodes(), nodes, count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return api([&] { report(find_graph(graph)->roots(), nodes, count); });
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
  return api([&] {
    need(count != nullptr && (from == nullptr) == (to == nullptr));
    const std::vector<Edge> edges = find_graph(graph)->edges();
    const size_t room = from == nullptr ? 0 : *count;
    write_list(from, room, edges, &Edge::from);
    *count = write_list(to, room, edges, &Edge::to);
  });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return api([&] { report(find_node(node).dependencies(), nodes, count); });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return api([&] { report(find_node(node).dependents(), nodes, count); });
}
