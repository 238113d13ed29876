// DPC++'s command graphs. A graph keeps what its command groups would have submitted, and submits that at each run.
#pragma once

#include <map>
#include <set>
#include <sycl/ext/oneapi/experimental/graph.hpp>

#include "frontends/sycl/queue.h"

namespace heddle::sycl_runtime {

using sycl::detail::QueueState;

/// One queue's part in a graph. Only the graph owns it, so it ends with the graph.
struct Recording {
  std::weak_ptr<GraphState> graph;
  std::optional<size_t> gate;  // The node that the queue's later ones follow.
};

class GraphState : public std::enable_shared_from_this<GraphState> {
 public:
  struct Node {
    std::vector<Work> steps;  // Several only for a nested graph.
    std::set<size_t> predecessors;
    std::set<size_t> successors;
  };

  GraphState(sycl::context context, Device& device, sycl::property_list properties);

  /// It only holds the graph's scratch memory.
  const std::shared_ptr<Channel> channel;
  const sycl::context owner;
  const sycl::property_list properties;

  // Everything below is used under this lock, which is taken after a queue's.
  std::mutex mutex;
  std::vector<Node> nodes;
  std::map<const QueueState*, std::shared_ptr<Recording>> recordings;
  TaskPointer last_run;  // Runs share the scratch memory, so each follows the last.

  size_t add(CommandGroup& group, std::set<size_t> predecessors);
  void add_edge(size_t from, size_t to);
  std::set<size_t> leaves() const;
  /// The caller holds the queue's lock too.
  std::shared_ptr<Recording> begin_recording(QueueState& queue);
  /// All the work in an order that obeys the edges, with neighbouring commands for the device joined.
  std::vector<Work> flatten() const;

 private:
  struct BufferUsers {
    std::optional<size_t> writer;
    std::set<size_t> readers;
  };

  bool leads_to(size_t from, size_t to) const;

  std::map<const Storage*, BufferUsers> buffer_users_;
};

struct ExecutableState {
  std::shared_ptr<GraphState> source;
  bool is_updatable = false;
  std::atomic<std::shared_ptr<const std::vector<Work>>> steps;  // At least one.
};

// Both are called under the queue's lock.
TaskPointer record(QueueState& queue, CommandGroup& group);
TaskPointer replay(QueueState& queue, CommandGroup& group);

}  // namespace heddle::sycl_runtime
