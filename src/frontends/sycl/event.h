// The library's side of sycl::event.
#pragma once

#include "core/queue/task_queue.h"
#include "frontends/sycl/errors.h"

namespace heddle::sycl_runtime {

class GraphState;

/// A task that the program submitted.
class EventState final : public Task {
 public:
  /// An event with no work: a default-constructed event, or a graph node's. The caller must call release().
  EventState() = default;

  /// `work` is DeviceWork, or a function for the host.
  EventState(std::shared_ptr<TaskQueue> queue, auto work, std::shared_ptr<AsyncErrors> sink, bool is_timed)
      : Task(std::move(queue), std::move(work), {.is_timed = is_timed}), errors(std::move(sink)) {}

  const std::shared_ptr<AsyncErrors> errors;

  /// The events that the program gave as dependencies, for get_wait_list. These references do not keep them alive.
  std::vector<std::weak_ptr<EventState>> wait_list;

  /// Set if the command was recorded as a graph's node instead of running.
  std::shared_ptr<GraphState> graph;
  Handle node = 0;

 private:
  bool report(const std::exception_ptr& error) override {
    errors->add(translated(error));
    return true;
  }
};

using EventPointer = std::shared_ptr<EventState>;
using Events = std::vector<EventPointer>;

}  // namespace heddle::sycl_runtime
