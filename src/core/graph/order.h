#pragma once

#include <cstdint>
#include <vector>

namespace heddle {

class Graph;
class Node;

/// The vertices, each after those that it depends on, and otherwise lowest first. Throws invalid_value for a cycle.
std::vector<uint32_t> topological_order(const std::vector<std::vector<uint32_t>>& dependencies);

struct OrderedNode {
  Node* node = nullptr;                // Null where a child graph ends. The node that holds it marks where it begins.
  std::vector<uint32_t> dependencies;  // Earlier positions, with no repeats.
};

/// Every node of a graph and of the graphs within it, in an order in which they may run. Throws for a cycle.
std::vector<OrderedNode> flatten(const Graph& graph);

}  // namespace heddle
