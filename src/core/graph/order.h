#pragma once

#include <cstdint>
#include <vector>

namespace heddle {

class Graph;
class Node;

/// Sorts vertices so that each follows its dependencies, lowest index first where there is a choice. Throws
/// invalid_value for a cycle.
std::vector<uint32_t> topological_order(const std::vector<std::vector<uint32_t>>& dependencies);

/// One entry of a flattened graph. A child graph's nodes come between its ChildGraph node and an entry with no node.
struct OrderedNode {
  Node* node = nullptr;                // Null for the entry that ends a child graph.
  std::vector<uint32_t> dependencies;  // Earlier positions, with no repeats.
};

/// Lists every node of a graph and of its child graphs, in topological order. Throws invalid_value for a cycle.
std::vector<OrderedNode> flatten(const Graph& graph);

}  // namespace heddle
