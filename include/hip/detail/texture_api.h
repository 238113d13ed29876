// Arrays, and the texture and surface objects through which kernels reach them.
#pragma once

#include <hip/detail/driver_texture_types.h>
#include <hip/detail/error_api.h>
#include <hip/surface_types.h>
#include <hip/texture_types.h>

#define hipArrayDefault 0x00
#define hipArrayLayered 0x01
#define hipArraySurfaceLoadStore 0x02
#define hipArrayCubemap 0x04
#define hipArrayTextureGather 0x08

__HEDDLE_API hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width,
                                       size_t height __HEDDLE_DEFAULT(0),
                                       unsigned int flags __HEDDLE_DEFAULT(hipArrayDefault));
__HEDDLE_API hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                                         unsigned int flags __HEDDLE_DEFAULT(hipArrayDefault));
__HEDDLE_API hipError_t hipArrayCreate(hipArray_t* array, const HIP_ARRAY_DESCRIPTOR* description);
__HEDDLE_API hipError_t hipArray3DCreate(hipArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* description);
__HEDDLE_API hipError_t hipFreeArray(hipArray_t array);
__HEDDLE_API hipError_t hipArrayDestroy(hipArray_t array);
__HEDDLE_API hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned int* flags,
                                        hipArray_t array);
__HEDDLE_API hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR* description, hipArray_t array);
__HEDDLE_API hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR* description, hipArray_t array);
__HEDDLE_API hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array);

/// The count of levels is clamped to what the size allows.
__HEDDLE_API hipError_t hipMallocMipmappedArray(hipMipmappedArray_t* mipmap, const hipChannelFormatDesc* format,
                                                hipExtent extent, unsigned int levels,
                                                unsigned int flags __HEDDLE_DEFAULT(hipArrayDefault));
__HEDDLE_API hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t* mipmap, const HIP_ARRAY3D_DESCRIPTOR* description,
                                                unsigned int levels);
__HEDDLE_API hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmap);
__HEDDLE_API hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t mipmap);
__HEDDLE_API hipError_t hipGetMipmappedArrayLevel(hipArray_t* array, hipMipmappedArray_const_t mipmap,
                                                  unsigned int level);
__HEDDLE_API hipError_t hipMipmappedArrayGetLevel(hipArray_t* array, hipMipmappedArray_t mipmap, unsigned int level);

__HEDDLE_API hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                               const hipTextureDesc* sampling, const hipResourceViewDesc* view);
__HEDDLE_API hipError_t hipDestroyTextureObject(hipTextureObject_t texture);
__HEDDLE_API hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture);
__HEDDLE_API hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture);
__HEDDLE_API hipError_t hipGetTextureObjectResourceViewDesc(hipResourceViewDesc* view, hipTextureObject_t texture);

__HEDDLE_API hipError_t hipTexObjectCreate(hipTextureObject_t* texture, const HIP_RESOURCE_DESC* resource,
                                           const HIP_TEXTURE_DESC* sampling, const HIP_RESOURCE_VIEW_DESC* view);
__HEDDLE_API hipError_t hipTexObjectDestroy(hipTextureObject_t texture);
__HEDDLE_API hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC* resource, hipTextureObject_t texture);
__HEDDLE_API hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC* sampling, hipTextureObject_t texture);
__HEDDLE_API hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC* view, hipTextureObject_t texture);

__HEDDLE_API hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource);
__HEDDLE_API hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface);
