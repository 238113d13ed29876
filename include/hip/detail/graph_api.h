// Building graphs, capturing them from streams, and running them.
#pragma once

#include <hip/detail/graph_types.h>

__HEDDLE_API hipError_t hipGraphCreate(hipGraph_t* graph, unsigned int flags);
__HEDDLE_API hipError_t hipGraphDestroy(hipGraph_t graph);
__HEDDLE_API hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t original);
__HEDDLE_API hipError_t hipGraphNodeFindInClone(hipGraphNode_t* node, hipGraphNode_t original, hipGraph_t clone);
__HEDDLE_API hipError_t hipGraphDestroyNode(hipGraphNode_t node);
__HEDDLE_API hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type);
/// Writes the graph for Graphviz.
__HEDDLE_API hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char* path, unsigned int flags);

// These are all or nothing: if one edge is invalid, none is changed.
__HEDDLE_API hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                                size_t count);
__HEDDLE_API hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from,
                                                   const hipGraphNode_t* to, size_t count);

// With a null list, these only set `*count`. Otherwise `*count` is the list's capacity on entry, and the number of
// entries written on return.
__HEDDLE_API hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count);
__HEDDLE_API hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count);
__HEDDLE_API hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count);
__HEDDLE_API hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count);
__HEDDLE_API hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count);

__HEDDLE_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode)
    __HEDDLE_STREAMED(hipStreamBeginCapture);
__HEDDLE_API hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph, const hipGraphNode_t* after,
                                                     const hipGraphEdgeData* edge_data, size_t count,
                                                     hipStreamCaptureMode mode)
    __HEDDLE_STREAMED(hipStreamBeginCaptureToGraph);
__HEDDLE_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph)
    __HEDDLE_STREAMED(hipStreamEndCapture);
__HEDDLE_API hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status)
    __HEDDLE_STREAMED(hipStreamIsCapturing);
__HEDDLE_API hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status,
                                                unsigned long long* id) __HEDDLE_STREAMED(hipStreamGetCaptureInfo);
__HEDDLE_API hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status,
                                                   unsigned long long* id __HEDDLE_DEFAULT(nullptr),
                                                   hipGraph_t* graph __HEDDLE_DEFAULT(nullptr),
                                                   const hipGraphNode_t** after __HEDDLE_DEFAULT(nullptr),
                                                   size_t* count __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipStreamGetCaptureInfo_v2);
__HEDDLE_API hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* after, size_t count,
                                                           unsigned int flags __HEDDLE_DEFAULT(0))
    __HEDDLE_STREAMED(hipStreamUpdateCaptureDependencies);
__HEDDLE_API hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode);

__HEDDLE_API hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t* error_node,
                                            char* log, size_t log_bytes);
__HEDDLE_API hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                                     unsigned long long flags);
__HEDDLE_API hipError_t hipGraphInstantiateWithParams(hipGraphExec_t* executable, hipGraph_t graph,
                                                      hipGraphInstantiateParams* parameters)
    __HEDDLE_STREAMED(hipGraphInstantiateWithParams);
__HEDDLE_API hipError_t hipGraphExecDestroy(hipGraphExec_t executable);
__HEDDLE_API hipError_t hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long* flags);
/// Copies the parameters of a graph with the same topology into the executable, for later launches.
__HEDDLE_API hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* error_node,
                                           hipGraphExecUpdateResult* result);
__HEDDLE_API hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int* enabled);
__HEDDLE_API hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned int enabled);
__HEDDLE_API hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) __HEDDLE_STREAMED(hipGraphUpload);
__HEDDLE_API hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) __HEDDLE_STREAMED(hipGraphLaunch);
