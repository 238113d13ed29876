#include "core/graph/executable_graph.h"

#include <algorithm>

#include "core/graph/allocations.h"
#include "core/graph/schedule.h"
#include "core/observer.h"

namespace heddle {

namespace {

bool does_work(const Command& command) {
  const auto& work = command.work;
  return !std::holds_alternative<Marker>(work) && !std::holds_alternative<ChildGraph>(work) &&
         !std::holds_alternative<Allocate>(work) && !std::holds_alternative<Free>(work);
}

bool keeps_its_ends(const Command& before, const Command& after) {
  const auto* old_copy = std::get_if<Copy>(&before.work);
  const auto* new_copy = std::get_if<Copy>(&after.work);
  if (!old_copy || !new_copy) return true;
  const auto on_device = [](const Place& place) { return place.kind == MemoryKind::device; };
  return on_device(old_copy->to) == on_device(new_copy->to) && on_device(old_copy->from) == on_device(new_copy->from);
}

}  // namespace

ExecutableGraph::ExecutableGraph(const Graph& graph)
    : graph_(graph.clone(false)), order_(flatten(*graph_)), schedule_(std::make_unique<GraphSchedule>()) {
  nodes_.reserve(order_.size());
  for (const OrderedNode& entry : order_) {
    if (entry.node) nodes_.emplace(entry.node->original_, entry.node);
  }
  plan();
  allocations_->claim(graph_);
  if (observer) observer->instantiated(graph);
}

ExecutableGraph::~ExecutableGraph() = default;

Node& ExecutableGraph::node(Handle original) const {
  const auto found = nodes_.find(original);
  require(found != nodes_.end(), Status::invalid_value, "the node is not in the executable graph");
  return *found->second;
}

Node& ExecutableGraph::switchable_node(Handle original) const {
  Node& found = node(original);
  require(std::holds_alternative<Launch>(found.command_.work) || found.accepts({Marker{}}), Status::invalid_value,
          "only launches, copies and fills can be disabled");
  return found;
}

Command ExecutableGraph::command(Handle original) const {
  const std::lock_guard lock(mutex_);
  return node(original).command_;
}

void ExecutableGraph::set_command(Handle original, Command command) {
  const std::lock_guard lock(mutex_);
  Node& changed = node(original);
  const auto* own = std::get_if<ChildGraph>(&changed.command_.work);
  const auto* given = std::get_if<ChildGraph>(&command.work);
  if (own && given) {
    require(update(*own->graph, *given->graph).result == GraphUpdate::Result::success, Status::invalid_value,
            "the new child graph does not match the old");
  } else {
    changed.set_command(std::move(command));
  }
  is_planned_ = false;
}

bool ExecutableGraph::is_enabled(Handle original) const {
  const std::lock_guard lock(mutex_);
  return switchable_node(original).is_enabled_;
}

void ExecutableGraph::set_enabled(Handle original, bool enabled) {
  const std::lock_guard lock(mutex_);
  switchable_node(original).is_enabled_ = enabled;
  is_planned_ = false;
}

GraphUpdate ExecutableGraph::update(const Graph& graph) {
  const std::lock_guard lock(mutex_);
  const GraphUpdate outcome = update(*graph_, graph);
  if (outcome.result == GraphUpdate::Result::success) is_planned_ = false;
  return outcome;
}

GraphUpdate ExecutableGraph::update(Graph& own, const Graph& graph) {
  using Result = GraphUpdate::Result;
  std::unordered_map<const Node*, Node*> partners;
  for (std::vector<std::pair<Graph*, const Graph*>> pending{{&own, &graph}}; !pending.empty();) {
    const auto [old_graph, new_graph] = pending.back();
    pending.pop_back();
    if (old_graph->size() != new_graph->size()) return {Result::topology_changed};
    auto next = old_graph->nodes_.begin();
    for (const auto& [id, fresh] : new_graph->nodes_) partners.emplace(fresh.get(), (next++)->second.get());

    for (const auto& [id, fresh] : new_graph->nodes_) {
      const Node& old = *partners.at(fresh.get());
      const auto partner_of = [&](const Node* other) { return partners.at(other); };
      if (!std::ranges::equal(fresh->dependencies_, old.dependencies_, {}, partner_of)) {
        return {Result::topology_changed, id};
      }
      if (!old.accepts(fresh->command_)) return {Result::node_type_changed, id};
      if (!keeps_its_ends(old.command_, fresh->command_)) return {Result::parameters_changed, id};
      if (const auto* child = std::get_if<ChildGraph>(&old.command_.work)) {
        pending.emplace_back(child->graph.get(), std::get<ChildGraph>(fresh->command_.work).graph.get());
      }
    }
  }
  // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): the assignments are independent.
  for (const auto& [fresh, old] : partners) {
    if (std::holds_alternative<ChildGraph>(old->command_.work)) continue;
    old->device_ = fresh->device_;
    old->assign(fresh->command_);
  }
  return {};
}

void ExecutableGraph::plan() {
  allocations_ = std::make_shared<GraphAllocations>(order_);
  const auto pins = GraphAllocations::pin_for_planning(order_);
  std::vector<const Command*> commands;
  commands.reserve(order_.size());
  for (const OrderedNode& entry : order_) {
    const Node* node = entry.node;
    commands.push_back(node && node->is_enabled_ && does_work(node->command_) ? &node->command_ : nullptr);
  }
  schedule_->plan(order_, commands);
  is_planned_ = true;
}

void ExecutableGraph::launch(const std::shared_ptr<CommandStream>& stream) {
  const std::lock_guard lock(mutex_);
  if (!is_planned_) plan();
  const auto pins = allocations_->empty() ? nullptr : allocations_->begin_launch(frees_before_launch_);
  if (last_launch_ && last_stream_.lock() != stream) stream->wait(last_launch_);
  schedule_->launch(*stream);
  last_launch_ = stream->record(false);
  last_stream_ = stream;
  if (!pins) return;
  pins->last_use = last_launch_;
  stream->keep_alive(allocations_);
}

std::shared_ptr<Graph> ExecutableGraph::snapshot() const {
  const std::lock_guard lock(mutex_);
  return graph_->clone(false);
}

}  // namespace heddle
