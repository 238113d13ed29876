// DPC++'s command graphs (sycl_ext_oneapi_graph), built on the core's graphs.
#pragma once

#include <map>
#include <set>
#include <sycl/ext/oneapi/experimental/graph.hpp>

#include "core/graph/graph.h"
#include "frontends/sycl/command_group.h"
#include "frontends/sycl/graph_plan.h"

namespace heddle::sycl_runtime {

/// The state of one queue that is recording to a graph. The queue refers to it weakly, so destroying the graph ends the
/// recording.
struct Recording {
  std::weak_ptr<GraphState> graph;
  Handle gate = 0;  // The node that the queue's next nodes must depend on, or 0.
};

class GraphState {
 public:
  GraphState(sycl::context context, Device& where, sycl::property_list given)
      : device(where), owner(std::move(context)), properties(std::move(given)) {}

  Device& device;
  const sycl::context owner;
  const sycl::property_list properties;

  // `mutex` guards everything below. If a queue's mutex is needed too, lock the queue's first.
  std::mutex mutex;
  const std::shared_ptr<Graph> nodes = Graph::create();
  std::map<const void*, std::shared_ptr<Recording>> recordings;  // Keyed by the queue's state.
  EventPointer last_run;  // All runs share the graph's scratch memory, so each waits for the one before.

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
