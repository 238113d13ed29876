// How a command graph runs. Its device nodes are grouped into the core's executable graphs. Host tasks run between
// those as separate steps, because they may call SYCL, throw, and use buffers on the host.
#pragma once

#include "core/graph/executable_graph.h"
#include "frontends/sycl/command_group.h"

namespace heddle::sycl_runtime {

/// Packs a command group's work into the command of a single graph node.
Command node_for(Work work, Device& device);

struct GraphPlan {
  struct Step {
    /// The work that launches a device step's graph once.
    DeviceWork launch() const;

    std::shared_ptr<ExecutableGraph> graph;
    std::function<void()> host_function;  // Set instead of `graph` for a host task.
    std::vector<StorageUse> uses;
    std::vector<uint32_t> dependencies;  // Indices of earlier steps.
    bool writes_pageable = false;
  };

  /// Each node must come from node_for, or be a child graph of such nodes. Throws invalid_value if there is a cycle.
  GraphPlan(const Graph& graph, Device& device);

  std::shared_ptr<Graph> nodes;  // A clone of the graph, which keeps its buffers alive.
  std::vector<Step> steps;
  std::shared_ptr<TaskQueue> queue;  // Runs the steps if there are host tasks. Otherwise null.
};

}  // namespace heddle::sycl_runtime
