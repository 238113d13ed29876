// Sparse vectors, in the older interface.
#pragma once

#include <hipsparse/hipsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                               \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##axpyi(hipsparseHandle_t handle, int nnz, const T* alpha,         \
                                                     const T* x_values, const int* x_indices, T* y,             \
                                                     hipsparseIndexBase_t base);                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##doti(hipsparseHandle_t handle, int nnz, const T* x_values,       \
                                                    const int* x_indices, const T* y, T* result,                \
                                                    hipsparseIndexBase_t base);                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gthr(hipsparseHandle_t handle, int nnz, const T* y, T* x_values, \
                                                    const int* x_indices, hipsparseIndexBase_t base);           \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gthrz(hipsparseHandle_t handle, int nnz, T* y, T* x_values,      \
                                                     const int* x_indices, hipsparseIndexBase_t base);          \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##sctr(hipsparseHandle_t handle, int nnz, const T* x_values,       \
                                                    const int* x_indices, T* y, hipsparseIndexBase_t base);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##roti(hipsparseHandle_t handle, int nnz, T* x_values,     \
                                                    const int* x_indices, T* y, const T* c, const T* s, \
                                                    hipsparseIndexBase_t base);
__HEDDLE_HIPSPARSE_REAL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                          \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##dotci(hipsparseHandle_t handle, int nnz, const T* x_values, \
                                                     const int* x_indices, const T* y, T* result,          \
                                                     hipsparseIndexBase_t base);
__HEDDLE_HIPSPARSE_COMPLEX(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
