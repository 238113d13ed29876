#pragma once

#include <functional>
#include <string>

#include "core/graph/graph.h"

namespace heddle {

/// Writes a graph in Graphviz's DOT language. Each graph and child graph is a cluster, and the label of a child-graph
/// node starts with the name of that cluster. `label` returns plain text, which may have several lines.
std::string to_dot(const Graph& root, const std::function<std::string(const Node&)>& label);

}  // namespace heddle
