#include "frontends/hip/graph/executable.h"

#include <cstdio>

#include "core/graph/order.h"
#include "core/memory/memory.h"
#include "frontends/hip/graph/graph.h"
#include "frontends/hip/stream/stream.h"

namespace heddle::hip {
namespace {

using UserObjects = std::vector<std::shared_ptr<const void>>;

/// The user objects that a graph and its child graphs retain.
std::shared_ptr<const UserObjects> user_objects_of(Graph& graph) {
  const auto objects = std::make_shared<UserObjects>();
  const auto take_from = [&](Graph& holder) {
    for (const auto& [object, count] : holder.retained()) objects->push_back(object);
  };
  take_from(graph);
  for (const OrderedNode& entry : flatten(graph)) {
    if (entry.node == nullptr) continue;
    if (const auto* child = std::get_if<ChildGraph>(&entry.node->command().work)) take_from(*child->graph);
  }
  return objects;
}

struct Executable {
  Executable(Graph& source, unsigned long long given_flags)
      : graph(source), flags(given_flags), user_objects(user_objects_of(source)) {
    if ((flags & hipGraphInstantiateFlagAutoFreeOnLaunch) != 0) graph.free_before_launches();
  }

  ExecutableGraph graph;
  const unsigned long long flags;
  std::atomic<std::shared_ptr<const UserObjects>> user_objects;
};

HandleTable<Executable>& executables() { return immortal<HandleTable<Executable>>(); }

std::shared_ptr<Executable> find_executable(hipGraphExec_t handle) {
  return look_up(executables(), handle, hipErrorInvalidValue);
}

void instantiate(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags) {
  need(executable != nullptr);
  need(has_only(flags, hipGraphInstantiateFlagAutoFreeOnLaunch | hipGraphInstantiateFlagUpload |
                           hipGraphInstantiateFlagDeviceLaunch | hipGraphInstantiateFlagUseNodePriority));
  const auto created = std::make_shared<Executable>(*find_graph(graph), flags);
  *executable = to_opaque<hipGraphExec_t>(executables().insert(created));
}

/// HIP's rules for updating a node: a copy keeps its direction, a fill keeps its device, and a fill of several rows
/// keeps its extent.
void check_replacement(const Command& current, const Command& next) {
  need(node_type(current) == node_type(next));
  if (const auto* copy = find_parameters<CopyRequest>(current))
    need(copy->kind == parameters_of<CopyRequest>(next).kind);
  if (const auto* fill = std::get_if<Fill>(&current.work)) {
    const Fill& replacement = std::get<Fill>(next.work);
    need(fill->to.allocation->device == replacement.to.allocation->device);
    need(fill->extent.height == 1 || fill->extent == replacement.extent);
  }
}

/// The node's id. Refuses all but kernel, copy and fill nodes, which are the ones that can be disabled.
Handle switchable_node(hipGraphNode_t handle) {
  const Node& node = find_node(handle);
  need(is_at_most(node_type(node.command()), hipGraphNodeTypeMemset));
  return node.id();
}

hipGraphExecUpdateResult to_result(GraphUpdate::Result result) {
  switch (result) {
    case GraphUpdate::Result::success:
      return hipGraphExecUpdateSuccess;
    case GraphUpdate::Result::topology_changed:
      return hipGraphExecUpdateErrorTopologyChanged;
    case GraphUpdate::Result::node_type_changed:
      return hipGraphExecUpdateErrorNodeTypeChanged;
    case GraphUpdate::Result::parameters_changed:
      return hipGraphExecUpdateErrorParametersChanged;
  }
  return hipGraphExecUpdateError;
}

}  // namespace

void set_executable_node(hipGraphExec_t executable, hipGraphNode_t node, Command command) {
  const auto found = find_executable(executable);
  check_replacement(found->graph.command(to_handle(node)), command);
  found->graph.set_command(to_handle(node), std::move(command));
}

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* error_node, char* log,
                               size_t log_bytes) {
  return api([&] {
    const auto write_log = [&](const char* text) { std::snprintf(log, log == nullptr ? 0 : log_bytes, "%s", text); };
    offer(error_node, nullptr);
    write_log("");
    try {
      instantiate(executable, graph, 0);
    } catch (const Error& error) {
      write_log(error.what());
      throw;
    }
  });
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags) {
  return api([&] {
    need((flags & hipGraphInstantiateFlagUpload) == 0);  // Uploading needs a stream, and this call has none.
    instantiate(executable, graph, flags);
  });
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t* executable, hipGraph_t graph,
                                         hipGraphInstantiateParams* parameters) {
  return api([&] {
    deref(parameters).result_out = hipGraphInstantiateError;
    parameters->errNode_out = nullptr;
    if ((parameters->flags & hipGraphInstantiateFlagUpload) != 0)
      find_queue(parameters->uploadStream, hipErrorInvalidValue);
    instantiate(executable, graph, parameters->flags);
    parameters->result_out = hipGraphInstantiateSuccess;
  });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return api([&] { need(executables().erase(to_handle(executable)) != nullptr); });
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long* flags) {
  return api([&] { deref(flags) = find_executable(executable)->flags; });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* error_node,
                              hipGraphExecUpdateResult* result) {
  return api([&] {
    deref(result) = hipGraphExecUpdateError;
    need(error_node != nullptr);
    const auto found = find_executable(executable);
    const auto source = find_graph(graph);
    const GraphUpdate update = found->graph.update(*source);
    if (update.result == GraphUpdate::Result::success) found->user_objects = user_objects_of(*source);
    *error_node = to_opaque<hipGraphNode_t>(update.node);
    *result = to_result(update.result);
    return *result == hipGraphExecUpdateSuccess ? hipSuccess : hipErrorGraphExecUpdateFailure;
  });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int* enabled) {
  return api([&] { deref(enabled) = find_executable(executable)->graph.is_enabled(switchable_node(node)); });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int enabled) {
  return api([&] { find_executable(executable)->graph.set_enabled(switchable_node(node), enabled != 0); });
}

// There is nothing to upload: each kernel was compiled and loaded when its node was created.
hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
  return api([&] {
    find_executable(executable);
    find_queue(stream);
  });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return api([&] {
    const auto found = find_executable(executable);
    const auto queue = find_queue(stream);
    const auto user_objects = found->user_objects.load();
    queue->launch(found->graph);
    if (!user_objects->empty() && !queue->is_capturing()) queue->keep_alive(user_objects);
  });
}
