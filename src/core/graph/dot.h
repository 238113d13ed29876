#pragma once

#include <functional>
#include <string>

#include "core/graph/graph.h"

namespace heddle {

/// A graph as text for Graphviz. Each graph is a cluster, and a child node names the cluster of its graph, before its
/// label. A label is plain text, and may have several lines.
std::string to_dot(const Graph& root, const std::function<std::string(const Node&)>& label);

}  // namespace heddle
