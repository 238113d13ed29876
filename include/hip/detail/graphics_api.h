// Buffers and images of a graphics API. They are declared so that programs that use them optionally still build and
// run. Registering one gives hipErrorNotSupported, so no handle is valid, and these calls give hipErrorInvalidValue.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/detail/handles.h>

typedef struct _hipGraphicsResource hipGraphicsResource;
typedef hipGraphicsResource* hipGraphicsResource_t;

typedef enum hipGraphicsRegisterFlags {
  hipGraphicsRegisterFlagsNone = 0,
  hipGraphicsRegisterFlagsReadOnly = 1,
  hipGraphicsRegisterFlagsWriteDiscard = 2,
  hipGraphicsRegisterFlagsSurfaceLoadStore = 4,
  hipGraphicsRegisterFlagsTextureGather = 8,
} hipGraphicsRegisterFlags;

__HEDDLE_API hipError_t hipGraphicsMapResources(int count, hipGraphicsResource_t* resources,
                                                hipStream_t stream __HEDDLE_DEFAULT(nullptr));
__HEDDLE_API hipError_t hipGraphicsUnmapResources(int count, hipGraphicsResource_t* resources,
                                                  hipStream_t stream __HEDDLE_DEFAULT(nullptr));
__HEDDLE_API hipError_t hipGraphicsResourceGetMappedPointer(void** address, size_t* bytes,
                                                            hipGraphicsResource_t resource);
__HEDDLE_API hipError_t hipGraphicsSubResourceGetMappedArray(hipArray_t* array, hipGraphicsResource_t resource,
                                                             unsigned int layer, unsigned int level);
__HEDDLE_API hipError_t hipGraphicsUnregisterResource(hipGraphicsResource_t resource);
