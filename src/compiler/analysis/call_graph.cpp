#include "compiler/analysis/call_graph.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>

namespace heddle::compiler {
using namespace llvm;

DenseSet<Function*> recursive_functions(Module& module) {
  const CallGraph graph(module);
  DenseSet<Function*> recursive;
  for (auto cycle = scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
    if (!cycle.hasCycle()) continue;
    for (const CallGraphNode* node : *cycle) recursive.insert(node->getFunction());
  }
  return recursive;
}

std::vector<Function*> callees_first(Function& root) {
  const CallGraph graph(*root.getParent());
  std::vector<Function*> order;
  for (const CallGraphNode* node : post_order(graph[&root])) {
    if (node->getFunction() != nullptr && !node->getFunction()->isDeclaration()) order.push_back(node->getFunction());
  }
  return order;
}

}  // namespace heddle::compiler
