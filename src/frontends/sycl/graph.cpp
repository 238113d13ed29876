#include "frontends/sycl/graph.h"

#include <algorithm>

#include "frontends/sycl/context.h"

namespace heddle::sycl_runtime {
namespace graph_property = sycl::ext::oneapi::experimental::property::graph;

Handle GraphState::add(CommandGroup& group, std::set<Handle> predecessors) {
  for (const EventPointer& event : group.events) {
    // A default-constructed event is always complete.
    if (event->queue() == nullptr && event->graph == nullptr) continue;
    need(event->graph.get() == this, errc::invalid, "a graph's node depends on an event from outside the graph");
    predecessors.insert(event->node);
  }
  Command command;
  std::vector<StorageUse> uses;
  if (group.replayed != nullptr) {
    need(&group.replayed->source->device == &device, errc::invalid, "the nested graph is of another device");
    const std::shared_ptr<const GraphPlan> nested = group.replayed->plan;
    for (const GraphPlan::Step& step : nested->steps) std::ranges::copy(step.uses, std::back_inserter(uses));
    command = {ChildGraph{nested->nodes}};
  } else {
    Work work = group.take_work();
    uses = uses_of(work.requirements, nullptr);
    command = node_for(std::move(work), device);
  }
  need(uses.empty() || properties.has_property<graph_property::assume_buffer_outlives_graph>(), errc::invalid,
       "a graph that uses buffers needs the property assume_buffer_outlives_graph");

  for (const StorageUse& use : uses) {
    const BufferUsers& users = buffer_users_[use.storage.get()];
    if (users.writer != 0) predecessors.insert(users.writer);
    if (use.writes) predecessors.insert(users.readers.begin(), users.readers.end());
  }
  const Handle node =
      nodes->add(device, std::move(command), std::vector(predecessors.begin(), predecessors.end())).id();
  for (const StorageUse& use : uses) {
    BufferUsers& users = buffer_users_[use.storage.get()];
    if (use.writes) users = {node};
    if (users.writer != node) users.readers.insert(node);
  }
  return node;
}

bool GraphState::leads_to(Handle from, Handle to) const {
  std::set<Handle> seen = {from};
  for (std::vector<Handle> pending = {from}; !pending.empty();) {
    const Node& node = nodes->node(pending.back());
    pending.pop_back();
    std::ranges::copy_if(node.dependents(), std::back_inserter(pending),
                         [&](Handle next) { return seen.insert(next).second; });
  }
  return seen.contains(to);
}

void GraphState::add_edge(Handle from, Handle to) {
  need(from != to && (properties.has_property<graph_property::no_cycle_check>() || !leads_to(to, from)), errc::invalid,
       "the edge would make a cycle");
  const Edge edge{from, to};
  if (!nodes->has_edge(edge)) nodes->add_edges({&edge, 1});
}

std::set<Handle> GraphState::leaves() const {
  const std::vector<Handle> found = nodes->leaves();
  return {found.begin(), found.end()};
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

namespace ext::oneapi::experimental {
namespace {

using Modifiable = command_graph<graph_state::modifiable>;

std::vector<node> nodes_at(const std::shared_ptr<GraphState>& graph, const std::vector<heddle::Handle>& ids) {
  std::vector<node> found;
  found.reserve(ids.size());
  for (const heddle::Handle id : ids) found.push_back(Access::make<node>(graph, id));
  return found;
}

heddle::Handle id_in(const std::shared_ptr<GraphState>& graph, const node& member) {
  need(Access::state(member).first == graph, errc::invalid, "the node is of another graph");
  return Access::state(member).second;
}

std::shared_ptr<const GraphPlan> plan_of(GraphState& graph) {
  const std::lock_guard lock(graph.mutex);
  return guarded([&] { return std::make_shared<const GraphPlan>(*graph.nodes, graph.device); });
}

}  // namespace

std::vector<node> node::get_predecessors() const {
  const std::lock_guard lock(state_.first->mutex);
  return nodes_at(state_.first, state_.first->nodes->node(state_.second).dependencies());
}

std::vector<node> node::get_successors() const {
  const std::lock_guard lock(state_.first->mutex);
  return nodes_at(state_.first, state_.first->nodes->node(state_.second).dependents());
}

node node::get_node_from_event(const event& nodeEvent) {
  const EventState& task = *Access::state(nodeEvent);
  need(task.graph != nullptr, errc::invalid, "the event was not recorded in a graph");
  return {task.graph, task.node};
}

Modifiable::command_graph(const context& syclContext, const device& syclDevice, const property_list& propList)
    : SharedObject(std::make_shared<GraphState>(syclContext, core(syclDevice), propList)) {
  need(contains(syclContext, syclDevice), errc::invalid, "the device is not in the context");
}

node Modifiable::add_group(const std::function<void(handler&)>& function, const property_list& propList) {
  CommandGroup group(state_->device, state_->owner, nullptr);
  auto front = Access::make<handler>(group);
  function(front);

  const std::lock_guard lock(state_->mutex);
  need(state_->recordings.empty(), errc::invalid, "a node cannot be added while a queue records to the graph");
  std::set<heddle::Handle> predecessors;
  if (propList.has_property<property::node::depends_on_all_leaves>()) predecessors = state_->leaves();
  if (propList.has_property<property::node::depends_on>()) {
    for (const node& earlier : propList.get_property<property::node::depends_on>().__nodes)
      predecessors.insert(id_in(state_, earlier));
  }
  return Access::make<node>(state_, guarded([&] { return state_->add(group, std::move(predecessors)); }));
}

void Modifiable::make_edge(const node& src, const node& dest) {
  const std::lock_guard lock(state_->mutex);
  need(state_->recordings.empty(), errc::invalid, "an edge cannot be made while a queue records to the graph");
  state_->add_edge(id_in(state_, src), id_in(state_, dest));
}

std::vector<node> Modifiable::find_nodes(bool only_roots) const {
  const std::lock_guard lock(state_->mutex);
  return nodes_at(state_, only_roots ? state_->nodes->roots() : state_->nodes->nodes());
}

command_graph<graph_state::executable> Modifiable::finalize(const property_list& propList) const {
  return Access::make<command_graph<graph_state::executable>>(
      std::make_shared<ExecutableState>(state_, propList.has_property<property::graph::updatable>(), plan_of(*state_)));
}

void command_graph<graph_state::executable>::update(const Modifiable& graph) {
  GraphState& newer = *Access::state(graph);
  need(state_->is_updatable, errc::invalid, "the graph was not finalized with the property updatable");
  need(&newer.device == &state_->source->device, errc::invalid, "the graph is of another device");
  state_->plan = plan_of(newer);
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
