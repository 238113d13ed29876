// For each kind of graph node, the calls that add one, read its parameters, and change them in a graph or an
// executable.
#pragma once

#include <hip/detail/graph_types.h>

__HEDDLE_API hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                        size_t after_count, hipGraphNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphNodeSetParams(hipGraphNode_t node, hipGraphNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExecNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                  hipGraphNodeParams* parameters);

__HEDDLE_API hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                             size_t after_count);

__HEDDLE_API hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                              size_t after_count, const hipKernelNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                        const hipKernelNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphKernelNodeGetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                                       hipKernelNodeAttrValue* value);
__HEDDLE_API hipError_t hipGraphKernelNodeSetAttribute(hipGraphNode_t node, hipKernelNodeAttrID attribute,
                                                       const hipKernelNodeAttrValue* value);
__HEDDLE_API hipError_t hipGraphKernelNodeCopyAttributes(hipGraphNode_t from, hipGraphNode_t to);

__HEDDLE_API hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                              size_t after_count, const hipMemcpy3DParms* copy);
__HEDDLE_API hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms* copy);
__HEDDLE_API hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* copy);
__HEDDLE_API hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                        const hipMemcpy3DParms* copy);

__HEDDLE_API hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                size_t after_count, void* to, const void* from, size_t bytes,
                                                hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void* to, const void* from, size_t bytes,
                                                      hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void* to,
                                                          const void* from, size_t bytes, hipMemcpyKind kind);

__HEDDLE_API hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t* node, hipGraph_t graph,
                                                      const hipGraphNode_t* after, size_t after_count,
                                                      const void* symbol, const void* from, size_t bytes, size_t offset,
                                                      hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphMemcpyNodeSetParamsToSymbol(hipGraphNode_t node, const void* symbol, const void* from,
                                                            size_t bytes, size_t offset, hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphExecMemcpyNodeSetParamsToSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                                                const void* symbol, const void* from, size_t bytes,
                                                                size_t offset, hipMemcpyKind kind);

__HEDDLE_API hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t* node, hipGraph_t graph,
                                                        const hipGraphNode_t* after, size_t after_count, void* to,
                                                        const void* symbol, size_t bytes, size_t offset,
                                                        hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphMemcpyNodeSetParamsFromSymbol(hipGraphNode_t node, void* to, const void* symbol,
                                                              size_t bytes, size_t offset, hipMemcpyKind kind);
__HEDDLE_API hipError_t hipGraphExecMemcpyNodeSetParamsFromSymbol(hipGraphExec_t executable, hipGraphNode_t node,
                                                                  void* to, const void* symbol, size_t bytes,
                                                                  size_t offset, hipMemcpyKind kind);

__HEDDLE_API hipError_t hipDrvGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                 size_t after_count, const HIP_MEMCPY3D* copy, hipCtx_t context);
__HEDDLE_API hipError_t hipDrvGraphMemcpyNodeGetParams(hipGraphNode_t node, HIP_MEMCPY3D* copy);
__HEDDLE_API hipError_t hipDrvGraphMemcpyNodeSetParams(hipGraphNode_t node, const HIP_MEMCPY3D* copy);
__HEDDLE_API hipError_t hipDrvGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                           const HIP_MEMCPY3D* copy, hipCtx_t context);

__HEDDLE_API hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                              size_t after_count, const hipMemsetParams* fill);
__HEDDLE_API hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams* fill);
__HEDDLE_API hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* fill);
__HEDDLE_API hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                        const hipMemsetParams* fill);
__HEDDLE_API hipError_t hipDrvGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                 size_t after_count, const hipMemsetParams* fill, hipCtx_t context);
__HEDDLE_API hipError_t hipDrvGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                           const hipMemsetParams* fill, hipCtx_t context);

__HEDDLE_API hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                            size_t after_count, const hipHostNodeParams* call);
__HEDDLE_API hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams* call);
__HEDDLE_API hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams* call);
__HEDDLE_API hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                      const hipHostNodeParams* call);

/// The node owns a copy of `child`. hipGraphChildGraphNodeGetGraph returns that copy, which must not be destroyed.
__HEDDLE_API hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                  size_t after_count, hipGraph_t child);
__HEDDLE_API hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t* child);
__HEDDLE_API hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                            hipGraph_t child);

__HEDDLE_API hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                   size_t after_count, hipEvent_t event);
__HEDDLE_API hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t* event);
__HEDDLE_API hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event);
__HEDDLE_API hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                                            hipEvent_t event);

__HEDDLE_API hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                 size_t after_count, hipEvent_t event);
__HEDDLE_API hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t* event);
__HEDDLE_API hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event);
__HEDDLE_API hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node,
                                                          hipEvent_t event);
