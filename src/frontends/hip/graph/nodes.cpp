// Kernel, host, child, event and empty nodes, and the calls that take any kind.
#include "core/module/kernel.h"
#include "frontends/hip/device/device.h"
#include "frontends/hip/graph/executable.h"
#include "frontends/hip/graph/memory_nodes.h"
#include "frontends/hip/graph/transfer_nodes.h"
#include "frontends/hip/launch/launch.h"
#include "frontends/hip/stream/event.h"
#include "frontends/hip/stream/stream.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

Command kernel_node(Device& device, const hipKernelNodeParams& call, const LaunchHints& hints = {}) {
  need(call.func != nullptr);
  const LaunchRequest request{call.func,         call.gridDim, call.blockDim,         call.sharedMemBytes,
                              call.kernelParams, call.extra,   hints.is_cooperative()};
  return with_parameters({make_launch(device, request)}, KernelCall{call.func, hints});
}

/// The command for new kernel parameters. The node keeps its device and its launch attributes.
Command replacement_kernel_node(hipGraphNode_t handle, const hipKernelNodeParams& call) {
  const Node& node = find_node(handle);
  return kernel_node(node.device(), call, parameters_of<KernelCall>(node.command()).hints);
}

hipKernelNodeParams describe_kernel_node(const Command& command) {
  const KernelCall& call = parameters_of<KernelCall>(command);
  const Launch& launch = std::get<Launch>(command.work);
  call.lent_arguments.clear();
  for (const ParameterInfo& parameter : launch.kernel->info().parameters)
    call.lent_arguments.push_back(const_cast<std::byte*>(launch.arguments.data()) + parameter.offset);
  const auto to_dim3 = [](const Dimensions& size) { return dim3(size[0], size[1], size[2]); };
  return {
      .blockDim = to_dim3(launch.shape.block),
      .func = const_cast<void*>(call.function),
      .gridDim = to_dim3(launch.shape.grid),
      .kernelParams = call.lent_arguments.data(),
      .sharedMemBytes = static_cast<unsigned>(launch.shape.shared_bytes),
  };
}

const LaunchHints& hints_of(hipGraphNode_t node) { return parameters_of<KernelCall>(find_node(node).command()).hints; }

void set_hints(hipGraphNode_t node, const LaunchHints& hints) {
  const Node& found = find_node(node);
  set_node(node, kernel_node(found.device(), describe_kernel_node(found.command()), hints));
}

Command host_node(const hipHostNodeParams& call) { return with_parameters(host_command(call), call); }

Command child_node(hipGraph_t child) { return {ChildGraph{find_graph(child)}}; }

/// `Work` is Signal or Wait.
template <class Work>
Command event_node(hipEvent_t event) {
  return with_parameters({Work{find_event(event, hipErrorInvalidValue)}}, event);
}

template <class Work>
hipEvent_t event_of(hipGraphNode_t node) {
  const Command& command = find_node(node).command();
  need(std::holds_alternative<Work>(command.work));
  return parameters_of<hipEvent_t>(command);
}

Command any_node(const hipGraphNodeParams& parameters) {
  switch (parameters.type) {
    case hipGraphNodeTypeKernel:
      return kernel_node(current_device(), parameters.kernel);
    case hipGraphNodeTypeMemcpy:
      return copy_node(to_request(parameters.memcpy.copyParams));
    case hipGraphNodeTypeMemset:
      return fill_node(parameters.memset);
    case hipGraphNodeTypeHost:
      return host_node(parameters.host);
    case hipGraphNodeTypeGraph:
      return child_node(parameters.graph.graph);
    case hipGraphNodeTypeEmpty:
      return {Marker{}};
    case hipGraphNodeTypeWaitEvent:
      return event_node<Wait>(parameters.eventWait.event);
    case hipGraphNodeTypeEventRecord:
      return event_node<Signal>(parameters.eventRecord.event);
    default:
      refuse(is_at_most(parameters.type, hipGraphNodeTypeBatchMemOp) ? hipErrorNotSupported : hipErrorInvalidValue);
  }
}

Command any_replacement(hipGraphNode_t node, const hipGraphNodeParams& parameters) {
  return parameters.type == hipGraphNodeTypeKernel ? replacement_kernel_node(node, parameters.kernel)
                                                   : any_node(parameters);
}

}  // namespace

hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
                           hipGraphNodeParams* parameters) {
  return api([&] {
    const hipGraphNodeType type = deref(parameters).type;
    if (type == hipGraphNodeTypeMemAlloc)
      return add_allocation_node(node, graph, after, after_count, parameters->alloc);
    add_node(node, graph, after, after_count,
             type == hipGraphNodeTypeMemFree ? free_node(parameters->free.dptr) : any_node(*parameters));
  });
}

hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* parameters) {
  return api([&] { set_node(node, any_replacement(node, deref(parameters))); });
}

hipError_t hipGraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraphNodeParams* parameters) {
  return api([&] { set_executable_node(executable, node, any_replacement(node, deref(parameters))); });
}

hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                size_t after_count) {
  return api([&] { add_node(node, graph, after, after_count, {Marker{}}); });
}

hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                 size_t after_count, const hipKernelNodeParams* parameters) {
  return api([&] { add_node(node, graph, after, after_count, kernel_node(current_device(), deref(parameters))); });
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* parameters) {
  return api([&] { deref(parameters) = describe_kernel_node(find_node(node).command()); });
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* parameters) {
  return api([&] { set_node(node, replacement_kernel_node(node, deref(parameters))); });
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* parameters) {
  return api([&] { set_executable_node(executable, node, replacement_kernel_node(node, deref(parameters))); });
}

hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          hipKernelNodeAttrValue* value) {
  return api([&] { deref(value) = hints_of(node).get(attribute); });
}

hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                          const hipKernelNodeAttrValue* value) {
  return api([&] {
    LaunchHints hints = hints_of(node);
    hints.set(attribute, deref(value));
    set_hints(node, hints);
  });
}

hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to) {
  return api([&] { set_hints(to, hints_of(from)); });
}

hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t after_count,
                               const hipHostNodeParams* call) {
  return api([&] { add_node(node, graph, after, after_count, host_node(deref(call))); });
}

hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams* call) {
  return api([&] { deref(call) = parameters_of<hipHostNodeParams>(find_node(node).command()); });
}

hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams* call) {
  return api([&] { set_node(node, host_node(deref(call))); });
}

hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                         const hipHostNodeParams* call) {
  return api([&] { set_executable_node(executable, node, host_node(deref(call))); });
}

hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                     size_t after_count, hipGraph_t child) {
  return api([&] { add_node(node, graph, after, after_count, child_node(child)); });
}

hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t* child) {
  return api([&] {
    const ChildGraph& work = deref(std::get_if<ChildGraph>(&find_node(node).command().work));
    deref(child) = to_opaque<hipGraph_t>(work.graph->id());
  });
}

hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child) {
  return api([&] { set_executable_node(executable, node, child_node(child)); });
}

hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                      size_t after_count, hipEvent_t event) {
  return api([&] { add_node(node, graph, after, after_count, event_node<Signal>(event)); });
}

hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return api([&] { deref(event) = event_of<Signal>(node); });
}

hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return api([&] { set_node(node, event_node<Signal>(event)); });
}

hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
  return api([&] { set_executable_node(executable, node, event_node<Signal>(event)); });
}

hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                    size_t after_count, hipEvent_t event) {
  return api([&] { add_node(node, graph, after, after_count, event_node<Wait>(event)); });
}

hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t* event) {
  return api([&] { deref(event) = event_of<Wait>(node); });
}

hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event) {
  return api([&] { set_node(node, event_node<Wait>(event)); });
}

hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event) {
  return api([&] { set_executable_node(executable, node, event_node<Wait>(event)); });
}
