// DPC++'s command graphs: commands that are recorded or added once, and run many times.
#pragma once

#include <sycl/queue.hpp>

#define SYCL_EXT_ONEAPI_GRAPH 1

namespace heddle::sycl_runtime {
class GraphState;
struct ExecutableState;
}  // namespace heddle::sycl_runtime

namespace sycl::ext::oneapi::experimental {

class node {
 public:
  std::vector<node> get_predecessors() const;
  std::vector<node> get_successors() const;
  static node get_node_from_event(const event& nodeEvent);

  friend bool operator==(const node& left, const node& right) { return left.state_ == right.state_; }
  friend bool operator!=(const node& left, const node& right) { return !(left == right); }

 private:
  friend sycl::detail::Access;
  node(std::shared_ptr<heddle::sycl_runtime::GraphState> graph, size_t index) : state_(std::move(graph), index) {}

  std::pair<std::shared_ptr<heddle::sycl_runtime::GraphState>, size_t> state_;
};

namespace property::graph {
struct no_cycle_check : sycl::detail::Property<sycl::detail::PropertyKey::no_cycle_check> {};
struct assume_buffer_outlives_graph : sycl::detail::Property<sycl::detail::PropertyKey::buffer_outlives_graph> {};
struct updatable : sycl::detail::Property<sycl::detail::PropertyKey::updatable> {};
}  // namespace property::graph

namespace property::node {
struct depends_on : sycl::detail::Property<sycl::detail::PropertyKey::depends_on> {
  template <class... Nodes>
  depends_on(experimental::node first, Nodes... others) : __nodes{first, others...} {}
  depends_on() = default;

  std::vector<experimental::node> __nodes;
};
struct depends_on_all_leaves : sycl::detail::Property<sycl::detail::PropertyKey::depends_on_all_leaves> {};
}  // namespace property::node

template <>
class command_graph<graph_state::executable>
    : public sycl::detail::SharedObject<command_graph<graph_state::executable>, heddle::sycl_runtime::ExecutableState> {
 public:
  /// Makes later runs execute the current contents of `graph`.
  void update(const command_graph<graph_state::modifiable>& graph);

 private:
  friend sycl::detail::Access;
  explicit command_graph(std::shared_ptr<heddle::sycl_runtime::ExecutableState> state)
      : SharedObject(std::move(state)) {}
};

/// Every member throws errc::invalid if it is misused.
template <>
class command_graph<graph_state::modifiable>
    : public sycl::detail::SharedObject<command_graph<graph_state::modifiable>, heddle::sycl_runtime::GraphState> {
 public:
  command_graph(const context& syclContext, const device& syclDevice, const property_list& propList = {});
  explicit command_graph(const device& syclDevice, const property_list& propList = {})
      : command_graph(syclDevice.get_platform().khr_get_default_context(), syclDevice, propList) {}
  explicit command_graph(const queue& syclQueue, const property_list& propList = {})
      : command_graph(syclQueue.get_context(), syclQueue.get_device(), propList) {}

  template <class T, sycl::detail::Requires<std::is_invocable_v<T&, handler&>> = 0>
  node add(T cgf, const property_list& propList = {}) {
    return add_group(std::ref(cgf), propList);
  }
  node add(const property_list& propList = {}) {
    return add_group([](handler&) {}, propList);
  }
  void make_edge(const node& src, const node& dest);

  void begin_recording(queue& recordingQueue, const property_list& propList = {});
  void begin_recording(std::vector<queue> recordingQueues, const property_list& propList = {}) {
    for (queue& each : recordingQueues) begin_recording(each, propList);
  }
  void end_recording();
  void end_recording(queue& recordingQueue);
  void end_recording(std::vector<queue> recordingQueues) {
    for (queue& each : recordingQueues) end_recording(each);
  }

  std::vector<node> get_nodes() const { return find_nodes(false); }
  std::vector<node> get_root_nodes() const { return find_nodes(true); }

  command_graph<graph_state::executable> finalize(const property_list& propList = {}) const;

 private:
  node add_group(const std::function<void(handler&)>& function, const property_list& propList);
  std::vector<node> find_nodes(bool only_roots) const;
};

command_graph(const context&, const device&, const property_list& = {}) -> command_graph<graph_state::modifiable>;
command_graph(const device&, const property_list& = {}) -> command_graph<graph_state::modifiable>;
command_graph(const queue&, const property_list& = {}) -> command_graph<graph_state::modifiable>;

}  // namespace sycl::ext::oneapi::experimental
