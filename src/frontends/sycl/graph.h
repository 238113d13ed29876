// DPC++'s command graphs, on the core's graphs.
#pragma once

#include <map>
#include <set>
#include <sycl/ext/oneapi/experimental/graph.hpp>

#include "core/graph/graph.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/graph_plan.h"

namespace heddle::sycl_runtime {

/// One queue's part in a graph. Only the graph owns it, so it ends with the graph.
struct Recording {
  std::weak_ptr<GraphState> graph;
  Handle gate = 0;  // The node that the queue's later ones follow, if any.
};

class GraphState {
 public:
  GraphState(sycl::context context, Device& where, sycl::property_list given)
      : device(where), owner(std::move(context)), properties(std::move(given)) {}

  Device& device;
  const sycl::context owner;
  const sycl::property_list properties;

  // Everything below is used under this lock, which is taken after a queue's.
  std::mutex mutex;
  const std::shared_ptr<Graph> nodes = Graph::create();
  std::map<const void*, std::shared_ptr<Recording>> recordings;  // By queue.
  EventPointer last_run;  // Runs share the scratch memory, so each follows the last.

  Handle add(CommandGroup& group, std::set<Handle> predecessors);
  void add_edge(Handle from, Handle to);
  std::set<Handle> leaves() const;

 private:
  struct BufferUsers {
    Handle writer = 0;
    std::set<Handle> readers;
  };

  bool leads_to(Handle from, Handle to) const;

  std::map<const Storage*, BufferUsers> buffer_users_;
};

struct ExecutableState {
  std::shared_ptr<GraphState> source;
  bool is_updatable = false;
  std::atomic<std::shared_ptr<const GraphPlan>> plan;
};

}  // namespace heddle::sycl_runtime
