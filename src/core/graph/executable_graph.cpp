#include "core/graph/executable_graph.h"

#include <algorithm>
#include <deque>

#include "core/backend/device.h"
#include "core/device/device.h"
#include "core/graph/allocations.h"
#include "core/graph/order.h"
#include "core/observer.h"
#include "core/queue/across_back_ends.h"
#include "core/queue/command_stream.h"
#include "core/queue/event.h"

namespace heddle {

/// A stretch of the flattened graph. Segments run one after another.
struct ExecutableGraph::Segment {
  Device* device = nullptr;  // Null if any will do.
  std::shared_ptr<backend::Plan> plan;
  const Command* command = nullptr;            // In place of a plan: what only the core can do.
  std::shared_ptr<CommandStream> side_stream;  // On `device`, for launches from the queues of others.

  void run_on(CommandStream& stream) const { plan ? stream.launch(plan) : stream.submit(Command(*command)); }
};

namespace {

/// A GPU driver's time grows faster than its graph does, so a larger graph becomes several plans.
constexpr size_t kMaxPlanSteps = 4096;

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

ExecutableGraph::ExecutableGraph(const Graph& graph) : graph_(graph.clone(false)), order_(flatten(*graph_)) {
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
  static const Command& nothing = *new Command;
  std::vector<Segment> segments;
  std::vector<backend::PlanStep> steps;  // Of the open segment, which began at position `first`.
  std::deque<Command> stand_ins;
  uint32_t first = 0;

  const auto close_segment = [&] {
    if (steps.empty()) return;
    Segment& segment = segments.back();
    const size_t index = segments.size() - 1;
    const bool has_previous = index < segments_.size() && segments_[index].device == segment.device;
    segment.plan = segment.device->backend().create_plan(steps, has_previous ? segments_[index].plan : nullptr);
    steps.clear();
  };

  for (uint32_t position = 0; position < order_.size(); ++position) {
    const Node* node = order_[position].node;
    const bool has_work = node && node->is_enabled_ && does_work(node->command_);
    if (has_work) {
      const Command& command = node->command_;
      const auto* signal = std::get_if<Signal>(&command.work);
      // A cooperative launch needs a state of its own at each replay, which a queue gives it.
      const auto* launch = std::get_if<Launch>(&command.work);
      const bool is_cooperative = launch && launch->shape.is_cooperative;
      if (signal || is_cooperative || std::holds_alternative<Wait>(command.work) ||
          foreign_device(command, *node->device_)) {
        close_segment();
        Device* device = signal ? &signal->event->device() : nullptr;
        segments.push_back({.device = is_cooperative ? launch->device : device, .command = &command});
        continue;
      }
      if (steps.empty() || steps.size() >= kMaxPlanSteps || segments.back().device != node->device_) {
        close_segment();
        segments.push_back({.device = node->device_});
        first = position;
      }
    } else if (steps.empty()) {
      continue;  // All that it depends on lies in earlier segments.
    }
    backend::PlanStep& step = steps.emplace_back(has_work ? &node->command_ : &nothing);
    if (has_work && needs_words_on_host(*step.command, *node->device_))
      step.command = &stand_ins.emplace_back(words_on_host(*step.command));
    for (const uint32_t earlier : order_[position].dependencies) {
      if (earlier >= first) step.dependencies.push_back(earlier - first);
    }
  }
  close_segment();
  segments_ = std::move(segments);
  is_planned_ = true;
}

void ExecutableGraph::launch(const std::shared_ptr<CommandStream>& stream) {
  const std::lock_guard lock(mutex_);
  if (!is_planned_) plan();
  const auto pins = allocations_->empty() ? nullptr : allocations_->begin_launch(frees_before_launch_);
  if (last_launch_ && last_stream_.lock() != stream) stream->wait(last_launch_);
  for (Segment& segment : segments_) {
    if (!segment.device || segment.device == &stream->device()) {
      segment.run_on(*stream);
      continue;
    }
    if (!segment.side_stream)
      segment.side_stream = std::make_shared<CommandStream>(*segment.device, QueueKind::non_blocking);
    segment.side_stream->wait(stream->record(false));
    segment.run_on(*segment.side_stream);
    stream->wait(segment.side_stream->record(false));
  }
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
