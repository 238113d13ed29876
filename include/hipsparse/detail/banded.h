// Tridiagonal and pentadiagonal systems.
#pragma once

#include <hipsparse/hipsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2_bufferSizeExt(hipsparseHandle_t handle, int m, int n,             \
                                                                   const T* dl, const T* d, const T* du, const T* b,   \
                                                                   int ldb, size_t* buffer_size);                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2_nopivot_bufferSizeExt(hipsparseHandle_t handle, int m, int n,     \
                                                                           const T* dl, const T* d, const T* du,       \
                                                                           const T* b, int ldb, size_t* buffer_size);  \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2(hipsparseHandle_t handle, int m, int n, const T* dl, const T* d,  \
                                                     const T* du, T* b, int ldb, void* buffer);                        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2_nopivot(hipsparseHandle_t handle, int m, int n, const T* dl,      \
                                                             const T* d, const T* du, T* b, int ldb, void* buffer);    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2StridedBatch_bufferSizeExt(                                        \
      hipsparseHandle_t handle, int m, const T* dl, const T* d, const T* du, const T* x, int batch_count,              \
      int batch_stride, size_t* buffer_size);                                                                          \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsv2StridedBatch(hipsparseHandle_t handle, int m, const T* dl,         \
                                                                 const T* d, const T* du, T* x, int batch_count,       \
                                                                 int batch_stride, void* buffer);                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsvInterleavedBatch_bufferSizeExt(                                     \
      hipsparseHandle_t handle, int algo, int m, const T* dl, const T* d, const T* du, const T* x, int batch_count,    \
      size_t* buffer_size);                                                                                            \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gtsvInterleavedBatch(hipsparseHandle_t handle, int algo, int m, T* dl,  \
                                                                    T* d, T* du, T* x, int batch_count, void* buffer); \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gpsvInterleavedBatch_bufferSizeExt(                                     \
      hipsparseHandle_t handle, int algo, int m, const T* ds, const T* dl, const T* d, const T* du, const T* dw,       \
      const T* x, int batch_count, size_t* buffer_size);                                                               \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gpsvInterleavedBatch(hipsparseHandle_t handle, int algo, int m, T* ds,  \
                                                                    T* dl, T* d, T* du, T* dw, T* x, int batch_count,  \
                                                                    void* buffer);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
