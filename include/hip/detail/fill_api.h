// Fills. In the D8, D16 and D32 calls, counts and widths are in elements of that many bits. Pitches are always in
// bytes.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/driver_types.h>

__HEDDLE_API hipError_t hipMemset(void* to, int value, size_t bytes) __HEDDLE_STREAMED(hipMemset);
__HEDDLE_API hipError_t hipMemsetAsync(void* to, int value, size_t bytes, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetAsync);
__HEDDLE_API hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count)
    __HEDDLE_STREAMED(hipMemsetD8);
__HEDDLE_API hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count,
                                         hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD8Async);
__HEDDLE_API hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count)
    __HEDDLE_STREAMED(hipMemsetD16);
__HEDDLE_API hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                                          hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD16Async);
__HEDDLE_API hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count) __HEDDLE_STREAMED(hipMemsetD32);
__HEDDLE_API hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count,
                                          hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD32Async);

__HEDDLE_API hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height)
    __HEDDLE_STREAMED(hipMemset2D);
__HEDDLE_API hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                                         hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemset2DAsync);
__HEDDLE_API hipError_t hipMemsetD2D8(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width, size_t height)
    __HEDDLE_STREAMED(hipMemsetD2D8);
__HEDDLE_API hipError_t hipMemsetD2D8Async(hipDeviceptr_t to, size_t pitch, unsigned char value, size_t width,
                                           size_t height, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD2D8Async);
__HEDDLE_API hipError_t hipMemsetD2D16(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width,
                                       size_t height) __HEDDLE_STREAMED(hipMemsetD2D16);
__HEDDLE_API hipError_t hipMemsetD2D16Async(hipDeviceptr_t to, size_t pitch, unsigned short value, size_t width,
                                            size_t height, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD2D16Async);
__HEDDLE_API hipError_t hipMemsetD2D32(hipDeviceptr_t to, size_t pitch, unsigned int value, size_t width, size_t height)
    __HEDDLE_STREAMED(hipMemsetD2D32);
__HEDDLE_API hipError_t hipMemsetD2D32Async(hipDeviceptr_t to, size_t pitch, unsigned int value, size_t width,
                                            size_t height, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemsetD2D32Async);

__HEDDLE_API hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) __HEDDLE_STREAMED(hipMemset3D);
__HEDDLE_API hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent,
                                         hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemset3DAsync);
