// How a command graph runs. The device's nodes become executable graphs of the core's. Host tasks cut those apart,
// because they may call SYCL, throw, and use buffers on the host.
#pragma once

#include "core/graph/executable_graph.h"
#include "frontends/sycl/command_group.h"

namespace heddle::sycl_runtime {

/// What a command group does, as the command of one node.
Command node_for(Work work, Device& device);

struct GraphPlan {
  struct Step {
    /// For the device: one launch of the graph.
    DeviceWork launch() const;

    std::shared_ptr<ExecutableGraph> graph;
    std::function<void()> host_function;  // In place of the graph.
    std::vector<StorageUse> uses;
    std::vector<uint32_t> dependencies;  // Earlier steps.
    bool writes_pageable = false;
  };

  /// The graph's nodes are from node_for, or hold such graphs. Throws invalid_value for a cycle.
  GraphPlan(const Graph& graph, Device& device);

  std::shared_ptr<Graph> nodes;  // It keeps the buffers alive.
  std::vector<Step> steps;
  std::shared_ptr<TaskQueue> queue;  // For the device's steps, if there are host tasks.
};

}  // namespace heddle::sycl_runtime
