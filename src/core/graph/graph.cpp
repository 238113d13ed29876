#include "core/graph/graph.h"

#include <algorithm>
#include <unordered_map>

#include "core/graph/order.h"

namespace heddle {
namespace {

/// Child graphs are copied, so a few dozen calls could otherwise ask for more nodes than any memory holds.
constexpr size_t kMaxNodes = size_t{1} << 20;

void check_node_count(size_t count) {
  if (count > kMaxNodes) fail(Status::out_of_memory, "a graph has at most {} nodes, with its children's", kMaxNodes);
}

HandleTable<Node, Node*>& listed_nodes() {
  static auto& table = *new HandleTable<Node, Node*>;
  return table;
}

HandleTable<Graph, std::weak_ptr<Graph>>& listed_graphs() {
  static auto& table = *new HandleTable<Graph, std::weak_ptr<Graph>>;
  return table;
}

std::vector<Handle> ids_of(const auto& nodes) {
  std::vector<Handle> ids;
  ids.reserve(nodes.size());
  for (const Node* node : nodes) ids.push_back(node->id());
  return ids;
}

using NodePair = std::pair<Node*, Node*>;

/// Looks up the two nodes of each edge. Throws for a node that is not in the graph, and for a repeated edge.
std::vector<NodePair> distinct_ends(const Graph& graph, std::span<const Edge> edges) {
  std::vector<NodePair> ends;
  for (const Edge& edge : edges) ends.emplace_back(&graph.node(edge.from), &graph.node(edge.to));
  std::ranges::sort(ends);
  require(std::ranges::adjacent_find(ends) == ends.end(), Status::invalid_value, "an edge is repeated");
  return ends;
}

void check_no_cycle(const std::vector<NodePair>& edges) {
  std::unordered_map<const Node*, uint32_t> indices;
  const auto index_of = [&](const Node* node) { return indices.try_emplace(node, indices.size()).first->second; };
  std::vector<std::vector<uint32_t>> dependencies(2 * edges.size());
  for (const auto& [from, to] : edges) {
    const uint32_t earlier = index_of(from);
    dependencies[index_of(to)].push_back(earlier);
  }
  topological_order(dependencies);
}

}  // namespace

Node* Node::find(Handle id) { return listed_nodes().find(id); }

Node::Node(Graph& graph, Device& device, Command command) : graph_(graph), device_(&device) {
  assign(std::move(command));
  if (graph.is_listed_) listed_nodes().insert_at(id_, this);
}

Node::~Node() {
  if (graph_.is_listed_) listed_nodes().erase(id_);
}

bool Node::accepts(const Command& command) const {
  const auto is_empty = [](const Command& one) { return std::holds_alternative<Marker>(one.work); };
  const auto is_transfer = [](const Command& one) {
    return std::holds_alternative<Copy>(one.work) || std::holds_alternative<Fill>(one.work);
  };
  return command.work.index() == command_.work.index() || (is_empty(command) && is_transfer(command_)) ||
         (is_transfer(command) && is_empty(command_));
}

void Node::assign(Command command) {
  command_ = std::move(command);
  if (const auto* launch = std::get_if<Launch>(&command_.work)) device_ = launch->device;
}

void Node::set_command(Command command) {
  require(accepts(command), Status::invalid_value, "the node holds another kind of work");
  if (auto* child = std::get_if<ChildGraph>(&command.work)) child->graph = child->graph->clone(graph_.is_listed_);
  assign(std::move(command));
}

std::vector<Handle> Node::dependencies() const { return ids_of(dependencies_); }
std::vector<Handle> Node::dependents() const { return ids_of(dependents_); }

std::shared_ptr<Graph> Graph::create() { return create(true); }

std::shared_ptr<Graph> Graph::create(bool is_listed) {
  std::shared_ptr<Graph> graph(new Graph(is_listed));
  if (is_listed) listed_graphs().insert_at(graph->id_, graph);
  return graph;
}

std::shared_ptr<Graph> Graph::find(Handle id) { return listed_graphs().find(id).lock(); }

Graph::~Graph() {
  if (is_listed_) listed_graphs().erase(id_);
  // Detach each child graph's own children before destroying it, so that deep nesting cannot overflow the stack.
  std::vector<std::shared_ptr<Graph>> children;
  const auto take_children = [&](Graph& graph) {
    for (auto& [id, node] : graph.nodes_) {
      auto* child = std::get_if<ChildGraph>(&node->command_.work);
      if (child && child->graph.use_count() == 1) children.push_back(std::move(child->graph));
    }
  };
  take_children(*this);
  while (!children.empty()) {
    const std::shared_ptr<Graph> child = std::move(children.back());
    children.pop_back();
    take_children(*child);
  }
}

Node& Graph::add(Device& device, Command command, std::span<const Handle> dependencies) {
  check_node_count(nodes_.size() + 1);
  std::set<Node*, Node::Earlier> earlier;
  for (const Handle id : dependencies) {
    require(earlier.insert(&node(id)).second, Status::invalid_value, "a dependency is repeated");
  }
  if (auto* child = std::get_if<ChildGraph>(&command.work)) child->graph = child->graph->clone(is_listed_);
  Node& added = insert(device, std::move(command));
  for (Node* dependency : earlier) connect(*dependency, added);
  return added;
}

Node& Graph::insert(Device& device, Command command) {
  std::unique_ptr<Node> added(new Node(*this, device, std::move(command)));
  const Handle id = added->id_;
  return *nodes_.emplace_hint(nodes_.end(), id, std::move(added))->second;
}

void Graph::connect(Node& from, Node& to) {
  from.dependents_.insert(from.dependents_.end(), &to);
  to.dependencies_.insert(to.dependencies_.end(), &from);
}

void Graph::remove(Handle id) {
  Node& removed = node(id);
  for (Node* earlier : removed.dependencies_) earlier->dependents_.erase(&removed);
  for (Node* later : removed.dependents_) later->dependencies_.erase(&removed);
  clones_.erase(removed.original_);
  nodes_.erase(id);
}

void Graph::add_edges(std::span<const Edge> edges) {
  const std::vector<NodePair> ends = distinct_ends(*this, edges);
  for (const auto& [from, to] : ends) {
    require(!from->dependents_.contains(to), Status::invalid_value, "the edge exists already");
  }
  check_no_cycle(ends);
  for (const auto& [from, to] : ends) connect(*from, *to);
}

void Graph::remove_edges(std::span<const Edge> edges) {
  const std::vector<NodePair> ends = distinct_ends(*this, edges);
  for (const auto& [from, to] : ends) {
    require(from->dependents_.contains(to), Status::invalid_value, "the edge does not exist");
  }
  for (const auto& [from, to] : ends) {
    from->dependents_.erase(to);
    to->dependencies_.erase(from);
  }
}

std::vector<Handle> Graph::nodes() const {
  std::vector<Handle> ids;
  ids.reserve(nodes_.size());
  for (const auto& [id, node] : nodes_) ids.push_back(id);
  return ids;
}

std::vector<Handle> Graph::roots() const {
  std::vector<Handle> ids;
  for (const auto& [id, node] : nodes_) {
    if (node->dependencies_.empty()) ids.push_back(id);
  }
  return ids;
}

std::vector<Handle> Graph::leaves() const {
  std::vector<Handle> ids;
  for (const auto& [id, node] : nodes_) {
    if (node->dependents_.empty()) ids.push_back(id);
  }
  return ids;
}

bool Graph::has_edge(Edge edge) const { return node(edge.from).dependents_.contains(&node(edge.to)); }

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> all;
  for (const auto& [id, node] : nodes_) {
    for (const Node* later : node->dependents_) all.push_back({id, later->id_});
  }
  return all;
}

std::shared_ptr<Graph> Graph::clone() const { return clone(true); }

std::shared_ptr<Graph> Graph::clone(bool is_listed) const {
  size_t count = 0;
  for (std::vector<const Graph*> uncounted{this}; !uncounted.empty();) {
    const Graph& graph = *uncounted.back();
    uncounted.pop_back();
    check_node_count(count += graph.size());
    for (const auto& [id, node] : graph.nodes_) {
      if (const auto* child = std::get_if<ChildGraph>(&node->command_.work)) uncounted.push_back(child->graph.get());
    }
  }

  std::shared_ptr<Graph> result = create(is_listed);
  std::vector<std::pair<const Graph*, Graph*>> pending{{this, result.get()}};
  while (!pending.empty()) {
    const auto [source, copy] = pending.back();
    pending.pop_back();
    copy->retained_ = source->retained_;
    for (const auto& [id, original] : source->nodes_) {
      Node& added = copy->insert(*original->device_, original->command_);
      added.original_ = id;
      added.is_enabled_ = original->is_enabled_;
      copy->clones_.emplace_hint(copy->clones_.end(), id, &added);
      if (auto* child = std::get_if<ChildGraph>(&added.command_.work)) {
        const Graph* inner = child->graph.get();
        child->graph = create(is_listed);
        pending.emplace_back(inner, child->graph.get());
      }
    }
    for (const auto& [id, added] : copy->clones_) {
      for (const Node* earlier : source->nodes_.at(id)->dependencies_) connect(*copy->clones_.at(earlier->id_), *added);
    }
  }
  return result;
}

Node* Graph::find_clone_of(Handle original) const {
  const auto found = clones_.find(original);
  return found == clones_.end() ? nullptr : found->second;
}

Node& Graph::node(Handle id) const {
  const auto found = nodes_.find(id);
  require(found != nodes_.end(), Status::invalid_value, "the node is not in this graph");
  return *found->second;
}

}  // namespace heddle
