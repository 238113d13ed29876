#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "core/graph/graph.h"

namespace heddle {

class CommandStream;
class GraphAllocations;
class Fence;
class GraphSchedule;
struct OrderedNode;

struct GraphUpdate {
  enum class Result : uint8_t { success, topology_changed, node_type_changed, parameters_changed };

  Result result = Result::success;
  Handle node = 0;  // The first node of the new graph that does not match, if one is to blame.
};

/// A snapshot of a graph, ready for Queue::launch. The original graph may be destroyed. Dropping or changing the
/// snapshot does not affect launches that were already submitted.
///
/// Its nodes are named by their ids in the graph that it was made from, child graphs included. Any other id throws
/// invalid_value.
class ExecutableGraph {
 public:
  /// Throws invalid_value if the graph or a child graph has a cycle, and not_supported if another executable graph owns
  /// its allocations.
  explicit ExecutableGraph(const Graph& graph);
  ~ExecutableGraph();

  /// Makes each launch first free what the previous launch left allocated, instead of throwing invalid_value. Call it
  /// before the first launch.
  void free_before_launches() { frees_before_launch_ = true; }

  Command command(Handle node) const;

  /// Throws as Node::set_command does, and invalid_value for a child graph that update() would refuse.
  void set_command(Handle node, Command command);

  /// A disabled node does nothing, but keeps its edges. Both throw invalid_value unless the node is a Launch, Copy,
  /// Fill or Marker.
  bool is_enabled(Handle node) const;
  void set_enabled(Handle node, bool enabled);

  /// Replaces every command with that of a graph of the same topology, pairing nodes in creation order. If it fails,
  /// nothing has changed. Neither end of a copy may change between device memory and other memory.
  GraphUpdate update(const Graph& graph);

  // For the core.
  void launch(const std::shared_ptr<CommandStream>& stream);
  std::shared_ptr<Graph> snapshot() const;

 private:
  Node& node(Handle original) const;
  Node& switchable_node(Handle original) const;
  static GraphUpdate update(Graph& own, const Graph& graph);
  void plan();

  mutable std::mutex mutex_;
  const std::shared_ptr<Graph> graph_;
  std::unordered_map<Handle, Node*> nodes_;
  std::vector<OrderedNode> order_;
  const std::unique_ptr<GraphSchedule> schedule_;
  bool is_planned_ = false;
  std::shared_ptr<const GraphAllocations> allocations_;
  bool frees_before_launch_ = false;
  std::shared_ptr<Fence> last_launch_;
  std::weak_ptr<CommandStream> last_stream_;
};

}  // namespace heddle
