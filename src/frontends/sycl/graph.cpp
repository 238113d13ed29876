#include "frontends/sycl/graph.h"

#include <algorithm>

#include "frontends/sycl/accessor.h"
#include "frontends/sycl/context.h"

namespace heddle::sycl_runtime {
namespace graph_property = sycl::ext::oneapi::experimental::property::graph;

GraphState::GraphState(sycl::context context, Device& device, sycl::property_list given)
    : channel(std::make_shared<Channel>(device, nullptr, false, 0, /*is_out_of_order=*/true)),
      owner(std::move(context)),
      properties(std::move(given)) {}

size_t GraphState::add(CommandGroup& group, std::set<size_t> predecessors) {
  for (const TaskPointer& event : group.events) {
    if (event->channel() == nullptr && event->graph == nullptr) continue;  // A default event, which is complete.
    need(event->graph.get() == this, errc::invalid, "a graph's node depends on an event from outside the graph");
    predecessors.insert(event->node);
  }
  need(group.replayed == nullptr || &group.replayed->source->channel->device() == &channel->device(), errc::invalid,
       "the nested graph is of another device");
  Node node{group.replayed != nullptr ? *group.replayed->steps.load() : std::vector{group.take_work()}};
  need(properties.has_property<graph_property::assume_buffer_outlives_graph>() ||
           std::ranges::all_of(node.steps, [](const Work& step) { return step.requirements.empty(); }),
       errc::invalid, "a graph that uses buffers needs the property assume_buffer_outlives_graph");

  const size_t index = nodes.size();
  for (const Work& step : node.steps) {
    for (const Requirement& requirement : step.requirements) {
      const Use& use = requirement.accessor->use;
      BufferUsers& users = buffer_users_[use.storage.get()];
      if (users.writer) predecessors.insert(*users.writer);
      if (use.writes) predecessors.merge(std::exchange(users, {index, {}}).readers);
      users.readers.insert(index);
    }
  }
  predecessors.erase(index);
  for (const size_t earlier : predecessors) nodes[earlier].successors.insert(index);
  node.predecessors = std::move(predecessors);
  nodes.push_back(std::move(node));
  return index;
}

bool GraphState::leads_to(size_t from, size_t to) const {
  std::set<size_t> seen = {from};
  for (std::vector<size_t> pending = {from}; !pending.empty();) {
    const Node& node = nodes[pending.back()];
    pending.pop_back();
    std::ranges::copy_if(node.successors, std::back_inserter(pending),
                         [&](size_t next) { return seen.insert(next).second; });
  }
  return seen.contains(to);
}

void GraphState::add_edge(size_t from, size_t to) {
  need(from != to && (properties.has_property<graph_property::no_cycle_check>() || !leads_to(to, from)), errc::invalid,
       "the edge would make a cycle");
  nodes[from].successors.insert(to);
  nodes[to].predecessors.insert(from);
}

std::set<size_t> GraphState::leaves() const {
  std::set<size_t> found;
  for (size_t index = 0; index < nodes.size(); ++index) {
    if (nodes[index].successors.empty()) found.insert(index);
  }
  return found;
}

std::shared_ptr<Recording> GraphState::begin_recording(QueueState& queue) {
  need(queue.recording.expired(), errc::invalid, "the queue is already recording");
  need(queue.owner == owner && &queue.channel->device() == &channel->device(), errc::invalid,
       "the queue and the graph have different contexts or devices");
  const auto recording = recordings[&queue] = std::make_shared<Recording>(weak_from_this());
  queue.recording = recording;
  queue.is_direct = false;
  return recording;
}

std::vector<Work> GraphState::flatten() const {
  std::vector<size_t> awaited;
  std::set<size_t> ready;
  for (const Node& node : nodes) {
    if (node.predecessors.empty()) ready.insert(awaited.size());
    awaited.push_back(node.predecessors.size());
  }

  std::vector<Work> steps(1);
  std::vector<size_t> last_steps(nodes.size());
  for (size_t left = nodes.size(); left != 0; --left) {
    need(!ready.empty(), errc::invalid, "the graph has a cycle");
    const size_t index = ready.extract(ready.begin()).value();
    const Node& node = nodes[index];
    std::vector<size_t> predecessors;
    predecessors.reserve(node.predecessors.size());
    for (const size_t earlier : node.predecessors) predecessors.push_back(last_steps[earlier]);
    for (const Work& step : node.steps) {
      if (step.host_function != nullptr || steps.back().host_function != nullptr || channel->is_unordered()) {
        last_steps[index] = steps.size();
        steps.emplace_back(step).predecessors = std::exchange(predecessors, {last_steps[index]});
        continue;
      }
      std::ranges::copy(step.commands, std::back_inserter(steps.back().commands));
      std::ranges::copy(step.requirements, std::back_inserter(steps.back().requirements));
    }
    for (const size_t next : node.successors) {
      if (--awaited[next] == 0) ready.insert(next);
    }
  }
  return steps;
}

TaskPointer record(QueueState& queue, CommandGroup& group) {
  GraphState& graph = *group.recorder;
  const std::lock_guard lock(graph.mutex);
  std::shared_ptr<Recording> recording = queue.recording.lock();
  if (recording == nullptr) {
    // A queue joins a recording by depending on one of its events.
    need(!graph.recordings.empty(), errc::invalid, "the command depends on a node of a graph that is not recording");
    recording = graph.begin_recording(queue);
  }
  std::set<size_t> predecessors = group.waits_for_queue ? graph.leaves() : std::set<size_t>();
  if (recording->gate) predecessors.insert(*recording->gate);

  auto event = std::make_shared<Task>();
  event->node = graph.add(group, std::move(predecessors));
  event->graph = group.recorder;
  event->release();
  if (queue.is_in_order || group.is_barrier) recording->gate = event->node;
  return event;
}

/// For a checker: each step follows only its predecessors, between two empty commands in the queue.
static TaskPointer replay_by_edges(QueueState& queue, const GraphState& graph, const std::vector<Work>& steps,
                                   Tasks events) {
  const auto mark = [&](Tasks after) {
    CommandGroup part(queue.channel, queue.owner, {});
    part.events = std::move(after);
    return queue.submit(part);
  };
  if (graph.last_run != nullptr) events.push_back(graph.last_run);
  Tasks tasks = {mark(std::move(events))};  // The first step is empty.
  for (const Work& step : std::span(steps).subspan(1)) {
    CommandGroup part(step.host_function != nullptr ? queue.channel : graph.channel, queue.owner, step);
    part.events = {tasks.front()};
    for (const size_t earlier : step.predecessors) part.events.push_back(tasks[earlier]);
    tasks.emplace_back(part.make_task())->schedule(true);
  }
  return mark(std::move(tasks));
}

TaskPointer replay(QueueState& queue, CommandGroup& group) {
  GraphState& graph = *group.replayed->source;
  need(&graph.channel->device() == &queue.channel->device(), errc::invalid, "the graph is of another device");
  const std::lock_guard lock(graph.mutex);
  const auto steps = group.replayed->steps.load();
  if (graph.channel->is_unordered()) return graph.last_run = replay_by_edges(queue, graph, *steps, group.events);
  for (const Work& step : *steps) {
    CommandGroup part(queue.channel, queue.owner, step);
    part.events = std::exchange(group.events, {});
    if (graph.last_run != nullptr) part.events.push_back(graph.last_run);
    graph.last_run = queue.submit(part);
  }
  return graph.last_run;
}

}  // namespace heddle::sycl_runtime

namespace sycl {
using namespace heddle::sycl_runtime;

void handler::ext_oneapi_graph(const detail::ExecutableGraph& graph) {
  state_->begin_action(ActionKind::transfer);
  state_->replayed = Access::state(graph);
}

event queue::ext_oneapi_graph(const detail::ExecutableGraph& graph, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.ext_oneapi_graph(graph); });
}

ext::oneapi::experimental::queue_state queue::ext_oneapi_get_state() const {
  using enum ext::oneapi::experimental::queue_state;
  const std::lock_guard lock(state_->mutex);
  return state_->recording.expired() ? executing : recording;
}

namespace ext::oneapi::experimental {
namespace {

using Modifiable = command_graph<graph_state::modifiable>;

std::vector<node> nodes_at(const std::shared_ptr<GraphState>& graph, const std::set<size_t>& indices) {
  std::vector<node> found;
  found.reserve(indices.size());
  for (const size_t index : indices) found.push_back(Access::make<node>(graph, index));
  return found;
}

size_t index_in(const std::shared_ptr<GraphState>& graph, const node& member) {
  need(Access::state(member).first == graph, errc::invalid, "the node is of another graph");
  return Access::state(member).second;
}

std::shared_ptr<const std::vector<Work>> steps_of(GraphState& graph) {
  guarded([&] { graph.channel->queue().synchronize(); });  // It may be clearing the scratch memory.
  const std::lock_guard lock(graph.mutex);
  return std::make_shared<std::vector<Work>>(graph.flatten());
}

}  // namespace

std::vector<node> node::get_predecessors() const {
  const std::lock_guard lock(state_.first->mutex);
  return nodes_at(state_.first, state_.first->nodes[state_.second].predecessors);
}

std::vector<node> node::get_successors() const {
  const std::lock_guard lock(state_.first->mutex);
  return nodes_at(state_.first, state_.first->nodes[state_.second].successors);
}

node node::get_node_from_event(const event& nodeEvent) {
  const Task& task = *Access::state(nodeEvent);
  need(task.graph != nullptr, errc::invalid, "the event was not recorded in a graph");
  return {task.graph, task.node};
}

Modifiable::command_graph(const context& syclContext, const device& syclDevice, const property_list& propList)
    : SharedObject(std::make_shared<GraphState>(syclContext, core(syclDevice), propList)) {
  need(contains(syclContext, syclDevice), errc::invalid, "the device is not in the context");
}

node Modifiable::add_group(const std::function<void(handler&)>& function, const property_list& propList) {
  CommandGroup group(state_->channel, state_->owner);
  auto front = Access::make<handler>(group);
  function(front);

  const std::lock_guard lock(state_->mutex);
  need(state_->recordings.empty(), errc::invalid, "a node cannot be added while a queue records to the graph");
  std::set<size_t> predecessors;
  if (propList.has_property<property::node::depends_on_all_leaves>()) predecessors = state_->leaves();
  if (propList.has_property<property::node::depends_on>()) {
    for (const node& earlier : propList.get_property<property::node::depends_on>().__nodes)
      predecessors.insert(index_in(state_, earlier));
  }
  return Access::make<node>(state_, state_->add(group, std::move(predecessors)));
}

void Modifiable::make_edge(const node& src, const node& dest) {
  const std::lock_guard lock(state_->mutex);
  need(state_->recordings.empty(), errc::invalid, "an edge cannot be made while a queue records to the graph");
  state_->add_edge(index_in(state_, src), index_in(state_, dest));
}

void Modifiable::begin_recording(queue& recordingQueue, const property_list&) {
  QueueState& source = *Access::state(recordingQueue);
  const std::scoped_lock lock(source.mutex, state_->mutex);
  state_->begin_recording(source);
}

void Modifiable::end_recording(queue& recordingQueue) {
  QueueState& source = *Access::state(recordingQueue);
  const std::scoped_lock lock(source.mutex, state_->mutex);
  state_->recordings.erase(&source);
  need(source.recording.expired(), errc::invalid, "the queue is recording to another graph");
}

void Modifiable::end_recording() {
  const std::lock_guard lock(state_->mutex);
  state_->recordings.clear();
}

std::vector<node> Modifiable::find_nodes(bool only_roots) const {
  const std::lock_guard lock(state_->mutex);
  std::set<size_t> found;
  for (size_t index = 0; index < state_->nodes.size(); ++index) {
    if (!only_roots || state_->nodes[index].predecessors.empty()) found.insert(index);
  }
  return nodes_at(state_, found);
}

command_graph<graph_state::executable> Modifiable::finalize(const property_list& propList) const {
  return Access::make<command_graph<graph_state::executable>>(std::make_shared<ExecutableState>(
      state_, propList.has_property<property::graph::updatable>(), steps_of(*state_)));
}

void command_graph<graph_state::executable>::update(const Modifiable& graph) {
  GraphState& newer = *Access::state(graph);
  need(state_->is_updatable, errc::invalid, "the graph was not finalized with the property updatable");
  need(&newer.channel->device() == &state_->source->channel->device(), errc::invalid, "the graph is of another device");
  state_->steps = steps_of(newer);
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
