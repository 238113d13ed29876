#pragma once

#include <memory>
#include <span>
#include <vector>

#include "backends/cuda/queue.h"

namespace heddle::cuda {

/// A graph as its parts (graph_parts.h). Most graphs have one. The core orders a plan's launches and updates.
class Plan final : public backend::Plan {
 public:
  explicit Plan(Context& context) : context_(context) {}

  /// Earlier launches keep their old steps.
  void set_steps(std::span<const backend::PlanStep> steps);

  void launch(Queue& queue);

 private:
  struct Part {
    std::shared_ptr<DriverGraph> graph;  // Or else:
    Command on_host;
    uint32_t branch = 0;
    std::vector<uint32_t> awaited;
    bool is_awaited = false;
  };

  static void run(const Part& part, Queue& queue);

  Context& context_;
  std::vector<Part> parts_;
  std::vector<std::shared_ptr<backend::Queue>> side_queues_;  // For every branch but the first.
};

}  // namespace heddle::cuda
