#include "backends/cuda/plan.h"

#include "backends/cuda/graph_parts.h"

namespace heddle::cuda {

void Plan::set_steps(std::span<const backend::PlanStep> steps) {
  std::vector<Part> parts;
  size_t branches = 1;
  for (GraphPart& cut : cut_into_parts(steps)) {
    Part part{.branch = cut.branch, .awaited = std::move(cut.awaited)};
    if (cut.needs_host) {
      part.on_host = *cut.steps.front().command;
    } else {
      // A backlog that still holds the old graph must launch it as it was.
      const bool can_update = parts.size() < parts_.size() && parts_[parts.size()].graph.use_count() == 1;
      part.graph = can_update ? parts_[parts.size()].graph : std::make_shared<DriverGraph>(context_);
      part.graph->set_steps(cut.steps);
      part.graph->try_build();
    }
    for (const uint32_t earlier : part.awaited) parts[earlier].is_awaited = true;
    branches = std::max<size_t>(branches, part.branch + 1);
    parts.push_back(std::move(part));
  }
  side_queues_.resize(branches - 1);
  for (auto& queue : side_queues_)
    if (queue == nullptr) queue = context_.device().create_queue(0);
  parts_ = std::move(parts);
}

void Plan::launch(Queue& queue) {
  if (side_queues_.empty()) {
    for (const Part& part : parts_) run(part, queue);
    return;
  }
  const std::shared_ptr<heddle::Fence> start = queue.record(false);
  for (const auto& side : side_queues_) side->wait(start);
  std::vector<std::shared_ptr<heddle::Fence>> ends(parts_.size());
  for (size_t index = 0; index < parts_.size(); ++index) {
    const Part& part = parts_[index];
    Queue& branch = part.branch == 0 ? queue : static_cast<Queue&>(*side_queues_[part.branch - 1]);
    for (const uint32_t earlier : part.awaited) branch.wait(ends[earlier]);
    run(part, branch);
    if (part.is_awaited) ends[index] = branch.record(false);
  }
  for (const auto& side : side_queues_) queue.wait(side->record(false));
}

void Plan::run(const Part& part, Queue& queue) {
  if (part.graph == nullptr) return queue.submit(Command(part.on_host));
  if (part.graph->try_build()) return queue.launch_graph(part.graph);
  // The queue knows how to launch a kernel that cannot be loaded yet.
  for (const Command& command : part.graph->commands()) {
    if (!std::holds_alternative<Marker>(command.work)) queue.submit(Command(command));
  }
}

}  // namespace heddle::cuda
