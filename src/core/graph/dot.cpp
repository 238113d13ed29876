#include "core/graph/dot.h"

#include "support/format.h"

namespace heddle {
namespace {

std::string escape(const std::string& label) {
  std::string text;
  for (const char character : label) {
    if (character == '"' || character == '\\') text += '\\';
    if (character == '\n') {
      text += "\\n";
    } else {
      text += character;
    }
    if (character == '&') text += "amp;";  // Graphviz reads HTML's entities in every label.
  }
  return text;
}

}  // namespace

std::string to_dot(const Graph& root, const std::function<std::string(const Node&)>& label) {
  std::string text = "digraph dot {\n";
  std::vector<const Graph*> graphs{&root};
  for (size_t index = 0; index < graphs.size(); ++index) {
    const Graph& graph = *graphs[index];
    text += format("  subgraph cluster_{0} {{\n    label=\"graph {0}\";\n", index);
    for (const Handle id : graph.nodes()) {
      const Node& node = graph.node(id);
      std::string words = label(node);
      if (const auto* child = std::get_if<ChildGraph>(&node.command().work)) {
        words.insert(0, format("graph {}", graphs.size()));
        graphs.push_back(child->graph.get());
      }
      text += format("    n{:x} [shape=box, label=\"{}\"];\n", id, escape(words));
    }
    for (const Edge& edge : graph.edges()) text += format("    n{:x} -> n{:x};\n", edge.from, edge.to);
    text += "  }\n";
  }
  return text + "}\n";
}

}  // namespace heddle
