// Resources that graphs own: the memory of allocation nodes, and user objects.
#pragma once

#include <hip/detail/graph_types.h>

typedef enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent = 0,
  hipGraphMemAttrUsedMemHigh,
  hipGraphMemAttrReservedMemCurrent,
  hipGraphMemAttrReservedMemHigh,
} hipGraphMemAttributeType;

typedef enum hipUserObjectFlags { hipUserObjectNoDestructorSync = 0x1 } hipUserObjectFlags;
typedef enum hipUserObjectRetainFlags { hipGraphUserObjectMove = 0x1 } hipUserObjectRetainFlags;

/// The allocation has the same address at every launch.
__HEDDLE_API hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                size_t after_count, hipMemAllocNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams* parameters);
__HEDDLE_API hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                               size_t after_count, void* address);
__HEDDLE_API hipError_t hipDrvGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                  size_t after_count, hipDeviceptr_t address);
/// `address` points to the void* that receives the result.
__HEDDLE_API hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void* address);
__HEDDLE_API hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value);
__HEDDLE_API hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void* value);
__HEDDLE_API hipError_t hipDeviceGraphMemTrim(int device);

/// `destroy(data)` runs when the program, all graphs and all pending launches have dropped their references. It must
/// not call HIP.
__HEDDLE_API hipError_t hipUserObjectCreate(hipUserObject_t* object, void* data, hipHostFn_t destroy,
                                            unsigned int count, unsigned int flags);
__HEDDLE_API hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned int count __HEDDLE_DEFAULT(1));
__HEDDLE_API hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned int count __HEDDLE_DEFAULT(1));
__HEDDLE_API hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object,
                                                 unsigned int count __HEDDLE_DEFAULT(1),
                                                 unsigned int flags __HEDDLE_DEFAULT(0));
__HEDDLE_API hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object,
                                                  unsigned int count __HEDDLE_DEFAULT(1));
