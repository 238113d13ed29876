#include "frontends/hip/graph/transfer_nodes.h"

#include "frontends/hip/graph/executable.h"
#include "frontends/hip/graph/graph.h"
#include "frontends/hip/transfer/fill.h"

namespace heddle::hip {

Command copy_node(const CopyRequest& request) { return with_parameters(copy_command(request), request); }

Command fill_node(const hipMemsetParams& fill) { return with_parameters(fill_command(fill), fill); }

}  // namespace heddle::hip

using namespace heddle;
using namespace heddle::hip;

namespace {

/// The 1D and symbol calls check more when they update a node than when they add one: the copy may not be empty, its
/// ends may not overlap, and a device-to-device copy may not touch pageable memory.
Command changed_linear_node(const CopyRequest& request) {
  const Handle to = to_handle(request.to.memory.ptr);
  const Handle from = to_handle(request.from.memory.ptr);
  need(!request.extent.empty() && (to > from ? to - from : from - to) >= request.extent.width);
  Command command = copy_node(request);
  const Copy& copy = std::get<Copy>(command.work);
  const bool has_pageable_end = copy.to.kind == MemoryKind::pageable || copy.from.kind == MemoryKind::pageable;
  need(request.kind != hipMemcpyDeviceToDevice || !has_pageable_end);
  return command;
}

const CopyRequest& request_of(hipGraphNode_t node) { return parameters_of<CopyRequest>(find_node(node).command()); }

}  // namespace

hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                 size_t after_count, const hipMemcpy3DParms* copy) {
  return api([&] { add_node(node, graph, after, after_count, copy_node(to_request(deref(copy)))); });
}

hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms* copy) {
  return api([&] { deref(copy) = to_runtime_copy(request_of(node)); });
}

hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* copy) {
  return api([&] { set_node(node, copy_node(to_request(deref(copy)))); });
}

hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemcpy3DParms* copy) {
  return api([&] { set_executable_node(executable, node, copy_node(to_request(deref(copy)))); });
}

hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                   size_t after_count, void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return api([&] { add_node(node, graph, after, after_count, copy_node(linear_copy(to, from, bytes, kind))); });
}

hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void* to, const void* from, size_t bytes,
                                         hipMemcpyKind kind) {
  return api([&] { set_node(node, changed_linear_node(linear_copy(to, from, bytes, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void* to, const void* from,
                                             size_t bytes, hipMemcpyKind kind) {
  return api([&] { set_executable_node(executable, node, changed_linear_node(linear_copy(to, from, bytes, kind))); });
}

hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                         size_t after_count, const void* symbol, const void* from, size_t bytes,
                                         size_t offset, hipMemcpyKind kind) {
  return api(
      [&] { add_node(node, graph, after, after_count, copy_node(copy_to_symbol(symbol, from, bytes, offset, kind))); });
}

hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node, const void* symbol, const void* from, size_t bytes,
                                               size_t offset, hipMemcpyKind kind) {
  return api([&] { set_node(node, changed_linear_node(copy_to_symbol(symbol, from, bytes, offset, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node, const void* symbol,
                                                   const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return api([&] {
    set_executable_node(executable, node, changed_linear_node(copy_to_symbol(symbol, from, bytes, offset, kind)));
  });
}

hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                           size_t after_count, void* to, const void* symbol, size_t bytes,
                                           size_t offset, hipMemcpyKind kind) {
  return api(
      [&] { add_node(node, graph, after, after_count, copy_node(copy_from_symbol(to, symbol, bytes, offset, kind))); });
}

hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void* to, const void* symbol, size_t bytes,
                                                 size_t offset, hipMemcpyKind kind) {
  return api([&] { set_node(node, changed_linear_node(copy_from_symbol(to, symbol, bytes, offset, kind))); });
}

hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable, hipGraphNode_t node, void* to,
                                                     const void* symbol, size_t bytes, size_t offset,
                                                     hipMemcpyKind kind) {
  return api([&] {
    set_executable_node(executable, node, changed_linear_node(copy_from_symbol(to, symbol, bytes, offset, kind)));
  });
}

hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                    size_t after_count, const HIP_MEMCPY3D* copy, hipCtx_t) {
  return api([&] { add_node(node, graph, after, after_count, copy_node(to_request(deref(copy)))); });
}

hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D* copy) {
  return api([&] { deref(copy) = to_driver_copy(request_of(node)); });
}

hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D* copy) {
  return api([&] { set_node(node, copy_node(to_request(deref(copy)))); });
}

hipError_t hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const HIP_MEMCPY3D* copy,
                                              hipCtx_t) {
  return api([&] { set_executable_node(executable, node, copy_node(to_request(deref(copy)))); });
}

hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                 size_t after_count, const hipMemsetParams* fill) {
  return api([&] { add_node(node, graph, after, after_count, fill_node(deref(fill))); });
}

hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams* fill) {
  return api([&] { deref(fill) = parameters_of<hipMemsetParams>(find_node(node).command()); });
}

hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* fill) {
  return api([&] { set_node(node, fill_node(deref(fill))); });
}

hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams* fill) {
  return api([&] { set_executable_node(executable, node, fill_node(deref(fill))); });
}

hipError_t hipDrvGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                    size_t after_count, const hipMemsetParams* fill, hipCtx_t) {
  return hipGraphAddMemsetNode(node, graph, after, after_count, fill);
}

hipError_t hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                              const hipMemsetParams* fill, hipCtx_t) {
  return hipGraphExecMemsetNodeSetParams(executable, node, fill);
}
