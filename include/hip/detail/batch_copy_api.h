// Many copies in one call. They run in the stream's order, whatever their attributes would allow.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/driver_types.h>

typedef enum hipMemcpySrcAccessOrder {
  hipMemcpySrcAccessOrderInvalid = 0x0,
  hipMemcpySrcAccessOrderStream = 0x1,
  hipMemcpySrcAccessOrderDuringApiCall = 0x2,
  hipMemcpySrcAccessOrderAny = 0x3,
  hipMemcpySrcAccessOrderMax = 0x7FFFFFFF,
} hipMemcpySrcAccessOrder;

typedef enum hipMemcpyFlags {
  hipMemcpyFlagDefault = 0x0,
  hipMemcpyFlagPreferOverlapWithCompute = 0x1,
} hipMemcpyFlags;

typedef struct hipMemcpyAttributes {
  hipMemcpySrcAccessOrder srcAccessOrder;
  hipMemLocation srcLocHint;
  hipMemLocation dstLocHint;
  unsigned int flags;
} hipMemcpyAttributes;

typedef enum hipMemcpy3DOperandType {
  hipMemcpyOperandTypePointer = 0x1,
  hipMemcpyOperandTypeArray = 0x2,
  hipMemcpyOperandTypeMax = 0x7FFFFFFF,
} hipMemcpy3DOperandType;

typedef struct hipOffset3D {
  size_t x;
  size_t y;
  size_t z;
} hipOffset3D;

/// Lengths are in texels if either end of the copy is an array, and otherwise in bytes. 0 means tightly packed.
typedef struct hipMemcpy3DOperand {
  hipMemcpy3DOperandType type;
  union {
    struct {
      void* ptr;
      size_t rowLength;
      size_t layerHeight;
      hipMemLocation locHint;
    } ptr;
    struct {
      hipArray_t array;
      hipOffset3D offset;
    } array;
  } op;
} hipMemcpy3DOperand;

typedef struct hipMemcpy3DBatchOp {
  hipMemcpy3DOperand src;
  hipMemcpy3DOperand dst;
  hipExtent extent;
  hipMemcpySrcAccessOrder srcAccessOrder;
  unsigned int flags;
} hipMemcpy3DBatchOp;

// If any copy is invalid, none is made, and `failed` is set to its index.
__HEDDLE_API hipError_t hipMemcpyBatchAsync(void** to, void** from, size_t* bytes, size_t count,
                                            hipMemcpyAttributes* attributes, size_t* first_indices,
                                            size_t attribute_count, size_t* failed,
                                            hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpyBatchAsync);
__HEDDLE_API hipError_t hipMemcpy3DBatchAsync(size_t count, hipMemcpy3DBatchOp* copies, size_t* failed,
                                              unsigned long long flags, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy3DBatchAsync);
