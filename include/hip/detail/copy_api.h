// Copies. Offsets, pitches and widths count bytes, unless hipExtent or hipPos says otherwise.
#pragma once

#include <hip/detail/error_api.h>
#include <hip/driver_types.h>

// Linear memory.
__HEDDLE_API hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind)
    __HEDDLE_STREAMED(hipMemcpy);
__HEDDLE_API hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                                       hipStream_t stream __HEDDLE_DEFAULT(nullptr)) __HEDDLE_STREAMED(hipMemcpyAsync);
__HEDDLE_API hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                                            hipStream_t stream) __HEDDLE_STREAMED(hipMemcpyWithStream);
__HEDDLE_API hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyHtoD);
__HEDDLE_API hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t bytes, hipStream_t stream)
    __HEDDLE_STREAMED(hipMemcpyHtoDAsync);
__HEDDLE_API hipError_t hipMemcpyDtoH(void* to, hipDeviceptr_t from, size_t bytes) __HEDDLE_STREAMED(hipMemcpyDtoH);
__HEDDLE_API hipError_t hipMemcpyDtoHAsync(void* to, hipDeviceptr_t from, size_t bytes, hipStream_t stream)
    __HEDDLE_STREAMED(hipMemcpyDtoHAsync);
__HEDDLE_API hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyDtoD);
__HEDDLE_API hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t bytes, hipStream_t stream)
    __HEDDLE_STREAMED(hipMemcpyDtoDAsync);
__HEDDLE_API hipError_t hipMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyPeer);
__HEDDLE_API hipError_t hipMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device, size_t bytes,
                                           hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpyPeerAsync);

// __device__, __constant__ and __managed__ variables.
__HEDDLE_API hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes,
                                          size_t offset __HEDDLE_DEFAULT(0),
                                          hipMemcpyKind kind __HEDDLE_DEFAULT(hipMemcpyHostToDevice))
    __HEDDLE_STREAMED(hipMemcpyToSymbol);
__HEDDLE_API hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                               hipMemcpyKind kind, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpyToSymbolAsync);
__HEDDLE_API hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes,
                                            size_t offset __HEDDLE_DEFAULT(0),
                                            hipMemcpyKind kind __HEDDLE_DEFAULT(hipMemcpyDeviceToHost))
    __HEDDLE_STREAMED(hipMemcpyFromSymbol);
__HEDDLE_API hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                                 hipMemcpyKind kind, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpyFromSymbolAsync);

// 2D copies.
__HEDDLE_API hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                                    size_t height, hipMemcpyKind kind) __HEDDLE_STREAMED(hipMemcpy2D);
__HEDDLE_API hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                                         size_t height, hipMemcpyKind kind,
                                         hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy2DAsync);
__HEDDLE_API hipError_t hipMemcpyParam2D(const hip_Memcpy2D* copy) __HEDDLE_STREAMED(hipMemcpyParam2D);
__HEDDLE_API hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D* copy, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpyParam2DAsync);
__HEDDLE_API hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* copy) __HEDDLE_STREAMED(hipDrvMemcpy2DUnaligned);

// 3D copies.
__HEDDLE_API hipError_t hipMemcpy3D(const hipMemcpy3DParms* copy) __HEDDLE_STREAMED(hipMemcpy3D);
__HEDDLE_API hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy3DAsync);
__HEDDLE_API hipError_t hipMemcpy3DPeer(const hipMemcpy3DPeerParms* copy) __HEDDLE_STREAMED(hipMemcpy3DPeer);
__HEDDLE_API hipError_t hipMemcpy3DPeerAsync(const hipMemcpy3DPeerParms* copy,
                                             hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy3DPeerAsync);
__HEDDLE_API hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D* copy) __HEDDLE_STREAMED(hipDrvMemcpy3D);
__HEDDLE_API hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream)
    __HEDDLE_STREAMED(hipDrvMemcpy3DAsync);

// Arrays.
__HEDDLE_API hipError_t hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                                         hipMemcpyKind kind) __HEDDLE_STREAMED(hipMemcpyToArray);
__HEDDLE_API hipError_t hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                                           hipMemcpyKind kind) __HEDDLE_STREAMED(hipMemcpyFromArray);
__HEDDLE_API hipError_t hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                           size_t width, size_t height, hipMemcpyKind kind)
    __HEDDLE_STREAMED(hipMemcpy2DToArray);
__HEDDLE_API hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                                size_t width, size_t height, hipMemcpyKind kind,
                                                hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy2DToArrayAsync);
__HEDDLE_API hipError_t hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                             size_t width, size_t height, hipMemcpyKind kind)
    __HEDDLE_STREAMED(hipMemcpy2DFromArray);
__HEDDLE_API hipError_t hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                                  size_t width, size_t height, hipMemcpyKind kind,
                                                  hipStream_t stream __HEDDLE_DEFAULT(nullptr))
    __HEDDLE_STREAMED(hipMemcpy2DFromArrayAsync);
__HEDDLE_API hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from,
                                                size_t from_x, size_t from_y, size_t width, size_t height,
                                                hipMemcpyKind kind) __HEDDLE_STREAMED(hipMemcpy2DArrayToArray);
__HEDDLE_API hipError_t hipMemcpyHtoA(hipArray_t to, size_t offset, const void* from, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyHtoA);
__HEDDLE_API hipError_t hipMemcpyHtoAAsync(hipArray_t to, size_t offset, const void* from, size_t bytes,
                                           hipStream_t stream) __HEDDLE_STREAMED(hipMemcpyHtoAAsync);
__HEDDLE_API hipError_t hipMemcpyAtoH(void* to, hipArray_t from, size_t offset, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyAtoH);
__HEDDLE_API hipError_t hipMemcpyAtoHAsync(void* to, hipArray_t from, size_t offset, size_t bytes, hipStream_t stream)
    __HEDDLE_STREAMED(hipMemcpyAtoHAsync);
__HEDDLE_API hipError_t hipMemcpyDtoA(hipArray_t to, size_t offset, hipDeviceptr_t from, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyDtoA);
__HEDDLE_API hipError_t hipMemcpyAtoD(hipDeviceptr_t to, hipArray_t from, size_t offset, size_t bytes)
    __HEDDLE_STREAMED(hipMemcpyAtoD);
__HEDDLE_API hipError_t hipMemcpyAtoA(hipArray_t to, size_t to_offset, hipArray_t from, size_t from_offset,
                                      size_t bytes) __HEDDLE_STREAMED(hipMemcpyAtoA);
