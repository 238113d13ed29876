#include "core/graph/order.h"

#include <optional>
#include <queue>
#include <unordered_map>

#include "core/graph/graph.h"

namespace heddle {

std::vector<uint32_t> topological_order(const std::vector<std::vector<uint32_t>>& dependencies) {
  const size_t count = dependencies.size();
  std::vector<std::vector<uint32_t>> dependents(count);
  std::vector<size_t> unmet(count);
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> ready;
  for (uint32_t vertex = 0; vertex < count; ++vertex) {
    for (const uint32_t earlier : dependencies[vertex]) dependents[earlier].push_back(vertex);
    unmet[vertex] = dependencies[vertex].size();
    if (unmet[vertex] == 0) ready.push(vertex);
  }
  std::vector<uint32_t> order;
  while (!ready.empty()) {
    order.push_back(ready.top());
    ready.pop();
    for (const uint32_t later : dependents[order.back()]) {
      if (--unmet[later] == 0) ready.push(later);
    }
  }
  require(order.size() == count, Status::invalid_value, "the dependencies form a cycle");
  return order;
}

std::vector<OrderedNode> flatten(const Graph& graph) {
  struct Scope {
    const Graph* graph;
    std::optional<uint32_t> begin;  // For a child graph, the vertex of its ChildGraph node. The next vertex is its end.
  };
  std::vector<Node*> nodes;
  std::vector<std::vector<uint32_t>> dependencies;
  std::unordered_map<Handle, uint32_t> last_vertex;

  for (std::vector<Scope> pending{{&graph}}; !pending.empty();) {
    const Scope scope = pending.back();
    pending.pop_back();
    const uint32_t first = nodes.size();
    for (const Handle id : scope.graph->nodes()) {
      const uint32_t vertex = nodes.size();
      nodes.push_back(&scope.graph->node(id));
      dependencies.emplace_back();
      if (const auto* child = std::get_if<ChildGraph>(&nodes.back()->command().work)) {
        pending.push_back({child->graph.get(), vertex});
        nodes.push_back(nullptr);
        dependencies.push_back({vertex});
      }
      last_vertex[id] = nodes.size() - 1;
    }
    for (uint32_t vertex = first; vertex < nodes.size(); ++vertex) {
      const Node* node = nodes[vertex];
      if (!node) continue;
      for (const Handle earlier : node->dependencies()) dependencies[vertex].push_back(last_vertex.at(earlier));
      if (!scope.begin) continue;
      if (dependencies[vertex].empty()) dependencies[vertex].push_back(*scope.begin);
      if (node->dependents().empty()) dependencies[*scope.begin + 1].push_back(last_vertex.at(node->id()));
    }
  }

  std::vector<uint32_t> position(nodes.size());
  std::vector<OrderedNode> ordered;
  for (const uint32_t vertex : topological_order(dependencies)) {
    position[vertex] = ordered.size();
    for (uint32_t& earlier : dependencies[vertex]) earlier = position[earlier];
    ordered.push_back({nodes[vertex], std::move(dependencies[vertex])});
  }
  return ordered;
}

}  // namespace heddle
