// Writing a word of memory, and waiting for one, in a stream's order.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>

#define hipStreamWaitValueGte 0x0
#define hipStreamWaitValueEq 0x1
#define hipStreamWaitValueAnd 0x2
#define hipStreamWaitValueNor 0x3

typedef enum hipStreamBatchMemOpType {
  hipStreamMemOpWaitValue32 = 0x1,
  hipStreamMemOpWriteValue32 = 0x2,
  hipStreamMemOpFlushRemoteWrites = 0x3,
  hipStreamMemOpWaitValue64 = 0x4,
  hipStreamMemOpWriteValue64 = 0x5,
  hipStreamMemOpBarrier = 0x6,
} hipStreamBatchMemOpType;

typedef union hipStreamBatchMemOpParams_union {
  hipStreamBatchMemOpType operation;
  struct {
    hipStreamBatchMemOpType operation;
    hipDeviceptr_t address;
    union {
      uint32_t value;
      uint64_t value64;
    };
    unsigned int flags;
    hipDeviceptr_t alias;
  } waitValue, writeValue;
  struct {
    hipStreamBatchMemOpType operation;
    unsigned int flags;
  } flushRemoteWrites, memoryBarrier;
  uint64_t pad[6];
} hipStreamBatchMemOpParams;

typedef struct hipBatchMemOpNodeParams {
  hipCtx_t ctx;
  unsigned int count;
  hipStreamBatchMemOpParams* paramArray;
  unsigned int flags;
} hipBatchMemOpNodeParams;

__HEDDLE_API hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value, unsigned int flags)
    __HEDDLE_STREAMED(hipStreamWriteValue32);
__HEDDLE_API hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value, unsigned int flags)
    __HEDDLE_STREAMED(hipStreamWriteValue64);
__HEDDLE_API hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value, unsigned int flags,
                                             uint32_t mask __HEDDLE_DEFAULT(UINT32_MAX))
    __HEDDLE_STREAMED(hipStreamWaitValue32);
__HEDDLE_API hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned int flags,
                                             uint64_t mask __HEDDLE_DEFAULT(UINT64_MAX))
    __HEDDLE_STREAMED(hipStreamWaitValue64);
__HEDDLE_API hipError_t hipStreamBatchMemOp(hipStream_t stream, unsigned int count,
                                            hipStreamBatchMemOpParams* operations, unsigned int flags)
    __HEDDLE_STREAMED(hipStreamBatchMemOp);

__HEDDLE_API hipError_t hipGraphAddBatchMemOpNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                  size_t after_count, const hipBatchMemOpNodeParams* batch);
__HEDDLE_API hipError_t hipGraphBatchMemOpNodeGetParams(hipGraphNode_t node, hipBatchMemOpNodeParams* batch);
__HEDDLE_API hipError_t hipGraphBatchMemOpNodeSetParams(hipGraphNode_t node, const hipBatchMemOpNodeParams* batch);
__HEDDLE_API hipError_t hipGraphExecBatchMemOpNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                                            const hipBatchMemOpNodeParams* batch);
