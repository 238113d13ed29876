// Tridiagonal and pentadiagonal systems.
#pragma once

#include <rocsparse/rocsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_buffer_size(rocsparse_handle handle, rocsparse_int m,              \
                                                                rocsparse_int n, const T* dl, const T* d, const T* du, \
                                                                const T* b, rocsparse_int ldb, size_t* buffer_size);   \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_no_pivot_buffer_size(                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* dl, const T* d, const T* du, const T* b,     \
      rocsparse_int ldb, size_t* buffer_size);                                                                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,         \
                                                    const T* dl, const T* d, const T* du, T* b, rocsparse_int ldb,     \
                                                    void* buffer);                                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_no_pivot(rocsparse_handle handle, rocsparse_int m,                 \
                                                             rocsparse_int n, const T* dl, const T* d, const T* du,    \
                                                             T* b, rocsparse_int ldb, void* buffer);                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_no_pivot_strided_batch_buffer_size(                                \
      rocsparse_handle handle, rocsparse_int m, const T* dl, const T* d, const T* du, const T* x,                      \
      rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_no_pivot_strided_batch(                                            \
      rocsparse_handle handle, rocsparse_int m, const T* dl, const T* d, const T* du, T* x, rocsparse_int batch_count, \
      rocsparse_int batch_stride, void* buffer);                                                                       \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_interleaved_batch_buffer_size(                                     \
      rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, const T* dl, const T* d,           \
      const T* du, const T* x, rocsparse_int batch_count, rocsparse_int batch_stride, size_t* buffer_size);            \
  __HEDDLE_API rocsparse_status rocsparse_##P##gtsv_interleaved_batch(                                                 \
      rocsparse_handle handle, rocsparse_gtsv_interleaved_alg alg, rocsparse_int m, T* dl, T* d, T* du, T* x,          \
      rocsparse_int batch_count, rocsparse_int batch_stride, void* buffer);                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##gpsv_interleaved_batch_buffer_size(                                     \
      rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, const T* ds, const T* dl,          \
      const T* d, const T* du, const T* dw, const T* x, rocsparse_int batch_count, rocsparse_int batch_stride,         \
      size_t* buffer_size);                                                                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##gpsv_interleaved_batch(                                                 \
      rocsparse_handle handle, rocsparse_gpsv_interleaved_alg alg, rocsparse_int m, T* ds, T* dl, T* d, T* du, T* dw,  \
      T* x, rocsparse_int batch_count, rocsparse_int batch_stride, void* buffer);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
