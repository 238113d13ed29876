// Graphs of commands. One thread at a time may use a graph and its nodes. No operation recurses, or takes more than
// about linear time.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "core/handle_table.h"
#include "core/queue/command.h"

namespace heddle {

class Device;

/// A node is named by its id, which can serve as an API's handle. Its graph owns it.
class Node {
 public:
  /// The live node with this id, in whichever graph, or null. It stays valid until it or its graph is removed.
  static Node* find(Handle id);

  Node(const Node&) = delete;
  ~Node();

  Handle id() const { return id_; }
  Graph& graph() const { return graph_; }
  const Command& command() const { return command_; }
  /// The device that runs the node. For a Launch, that is the launch's own device.
  Device& device() const { return *device_; }

  /// Throws invalid_value unless it is the same kind of work. A Marker, standing for an empty transfer, may replace a
  /// Copy or a Fill, and the other way round.
  void set_command(Command command);

  /// Both lists are in the nodes' creation order.
  std::vector<Handle> dependencies() const;
  std::vector<Handle> dependents() const;

 private:
  friend class Graph;
  friend class ExecutableGraph;

  struct Earlier {
    bool operator()(const Node* left, const Node* right) const { return left->id_ < right->id_; }
  };

  Node(Graph& graph, Device& device, Command command);
  bool accepts(const Command& command) const;
  void assign(Command command);

  const Handle id_ = issue_handle();
  Handle original_ = 0;  // The node that this is a clone of.
  Graph& graph_;
  Device* device_;
  Command command_;
  bool is_enabled_ = true;
  std::set<Node*, Earlier> dependencies_;
  std::set<Node*, Earlier> dependents_;
};

struct Edge {
  Handle from = 0;
  Handle to = 0;
};

/// Calls that take node ids throw invalid_value for one that is not in this graph.
class Graph {
 public:
  static std::shared_ptr<Graph> create();

  /// The live graph with this id, or null. It finds child graphs and the graphs of captures too, so a front end need
  /// only hold a reference to those that the program owns.
  static std::shared_ptr<Graph> find(Handle id);

  Graph(const Graph&) = delete;
  ~Graph();

  Handle id() const { return id_; }

  /// Throws invalid_value for a repeated dependency.
  Node& add(Device& device, Command command, std::span<const Handle> dependencies = {});

  /// Removes the node's edges too.
  void remove(Handle node);

  /// Adds all of the edges or none. Throws invalid_value for an edge that exists already, and for a self-loop,
  /// duplicate or cycle within the list. A cycle that takes several calls to make is found at instantiation.
  void add_edges(std::span<const Edge> edges);

  /// Removes all of the edges or none. Throws invalid_value for an edge that is missing or repeated.
  void remove_edges(std::span<const Edge> edges);

  size_t size() const { return nodes_.size(); }

  /// These list nodes in creation order.
  std::vector<Handle> nodes() const;
  std::vector<Handle> roots() const;
  std::vector<Handle> leaves() const;
  std::vector<Edge> edges() const;
  bool has_edge(Edge edge) const;

  /// A deep copy, whose nodes have ids of their own.
  std::shared_ptr<Graph> clone() const;

  /// In a clone: the node that was copied from `original`, or null.
  Node* find_clone_of(Handle original) const;

  Node& node(Handle id) const;

  /// User objects that the graph keeps alive, each with a reference count. Clones keep them too.
  using Retained = std::map<std::shared_ptr<const void>, uint64_t>;
  Retained& retained() { return retained_; }

 private:
  friend class Node;
  friend class ExecutableGraph;

  explicit Graph(bool is_listed) : is_listed_(is_listed) {}
  static std::shared_ptr<Graph> create(bool is_listed);
  std::shared_ptr<Graph> clone(bool is_listed) const;
  Node& insert(Device& device, Command command);
  static void connect(Node& from, Node& to);

  const Handle id_ = issue_handle();
  const bool is_listed_;  // Whether find() sees the graph and its nodes. False for an executable graph's copy.
  std::map<Handle, std::unique_ptr<Node>> nodes_;
  std::map<Handle, Node*> clones_;  // By the original's id.
  Retained retained_;
};

}  // namespace heddle
