// Recording a queue's commands in a graph, and running the graph on a queue.
#include "frontends/sycl/queue.h"

namespace sycl {
using namespace heddle::sycl_runtime;

void handler::ext_oneapi_graph(const detail::ExecutableGraph& graph) {
  state_->begin_action(ActionKind::transfer);
  state_->replayed = Access::state(graph);
}

event queue::ext_oneapi_graph(const detail::ExecutableGraph& graph, const std::vector<event>& depEvents) {
  return after(depEvents, [&](handler& group) { group.ext_oneapi_graph(graph); });
}

ext::oneapi::experimental::queue_state queue::ext_oneapi_get_state() const {
  using enum ext::oneapi::experimental::queue_state;
  const std::lock_guard lock(state_->mutex);
  return state_->recording.expired() ? executing : recording;
}

namespace ext::oneapi::experimental {

void command_graph<graph_state::modifiable>::begin_recording(queue& recordingQueue, const property_list&) {
  sycl::detail::QueueState& source = *Access::state(recordingQueue);
  const std::scoped_lock lock(source.mutex, state_->mutex);
  source.begin_recording(state_);
}

void command_graph<graph_state::modifiable>::end_recording(queue& recordingQueue) {
  sycl::detail::QueueState& source = *Access::state(recordingQueue);
  const std::scoped_lock lock(source.mutex, state_->mutex);
  state_->recordings.erase(&source);
  need(source.recording.expired(), errc::invalid, "the queue is recording to another graph");
}

void command_graph<graph_state::modifiable>::end_recording() {
  const std::lock_guard lock(state_->mutex);
  state_->recordings.clear();
}

}  // namespace ext::oneapi::experimental
}  // namespace sycl
