#include "frontends/sycl/graph_plan.h"

#include <algorithm>

#include "core/graph/partition.h"
#include "core/queue/pageable.h"

namespace heddle::sycl_runtime {
namespace {

/// What the plan needs to know about a node. Every node has this as its attachment, except a nested graph's node.
struct NodeNotes {
  std::shared_ptr<const void> kept;  // The attachment that the command had before.
  std::vector<Requirement> requirements;
  bool is_host_task = false;
};

Command with_notes(Command command, NodeNotes notes = {}) {
  notes.kept = std::move(command.attachment);
  command.attachment = std::make_shared<const NodeNotes>(std::move(notes));
  return command;
}

const NodeNotes& notes_of(const Node* node) {
  static const NodeNotes& none = *new NodeNotes;
  const void* attached = node != nullptr ? node->command().attachment.get() : nullptr;
  return attached != nullptr ? *static_cast<const NodeNotes*>(attached) : none;
}

GraphPlan::Step device_step(std::span<const OrderedNode> order, std::span<const uint32_t> positions, Device& device) {
  GraphPlan::Step step;
  const std::shared_ptr<Graph> graph = Graph::create();
  std::vector<Handle> added;
  for (const uint32_t position : positions) {
    const Node* node = order[position].node;
    const NodeNotes& notes = notes_of(node);
    Command command;
    if (node != nullptr && !std::holds_alternative<ChildGraph>(node->command().work))
      command = {node->command().work, notes.kept};
    step.writes_pageable |= PageableUse({&command, 1}).writes();
    std::ranges::move(uses_of(notes.requirements, &device), std::back_inserter(step.uses));
    std::vector<Handle> earlier;
    for (const uint32_t index : dependencies_within(order, positions, position)) earlier.push_back(added[index]);
    added.push_back(graph->add(device, std::move(command), earlier).id());
  }
  step.graph = std::make_shared<ExecutableGraph>(*graph);
  step.uses = merge_uses(step.uses);
  return step;
}

}  // namespace

Command node_for(Work work, Device& device) {
  NodeNotes notes{.requirements = std::move(work.requirements), .is_host_task = work.host_function != nullptr};
  if (notes.is_host_task) return with_notes({HostCall{std::move(work.host_function)}}, std::move(notes));
  if (work.commands.size() <= 1)
    return with_notes(work.commands.empty() ? Command{} : std::move(work.commands.front()), std::move(notes));
  const std::shared_ptr<Graph> chain = Graph::create();
  std::vector<Handle> last;
  for (Command& command : work.commands) last = {chain->add(device, with_notes(std::move(command)), last).id()};
  return with_notes({ChildGraph{chain}}, std::move(notes));
}

DeviceWork GraphPlan::Step::launch() const {
  return {.finish = [launched = graph](Queue& stream) { stream.launch(*launched); },
          .writes_pageable = writes_pageable};
}

GraphPlan::GraphPlan(const Graph& graph, Device& device) : nodes(graph.clone()) {
  const std::vector<OrderedNode> order = flatten(*nodes);
  std::vector<uint32_t> groups;
  groups.reserve(order.size());
  for (const OrderedNode& entry : order) groups.push_back(notes_of(entry.node).is_host_task ? kStandsAlone : 0);

  for (GraphPart& part : partition(order, groups)) {
    if (const uint32_t first = part.positions.front(); groups[first] == kStandsAlone) {
      const Node* node = order[first].node;
      steps.push_back({.host_function = std::get<HostCall>(node->command().work).function,
                       .uses = uses_of(notes_of(node).requirements, nullptr)});
      if (queue == nullptr) queue = std::make_shared<TaskQueue>(device, TaskQueueOptions{.is_out_of_order = true});
    } else {
      steps.push_back(device_step(order, part.positions, device));
    }
    steps.back().dependencies = std::move(part.dependencies);
  }
}

}  // namespace heddle::sycl_runtime
