// Sorting, permutations and colouring.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle, int n, int* p);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz,
                                                               const int* offsets, const int* columns,
                                                               size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseXcscsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz,
                                                               const int* offsets, const int* rows,
                                                               size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz,
                                                               const int* rows, const int* columns,
                                                               size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrsort(hipsparseHandle_t handle, int m, int n, int nnz,
                                                 hipsparseMatDescr_t descr, const int* offsets, int* columns, int* p,
                                                 void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXcscsort(hipsparseHandle_t handle, int m, int n, int nnz,
                                                 hipsparseMatDescr_t descr, const int* offsets, int* rows, int* p,
                                                 void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int m, int n, int nnz, int* rows,
                                                      int* columns, int* p, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int m, int n, int nnz, int* rows,
                                                         int* columns, int* p, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csru2csr_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz, \
                                                                      T* values, const int* offsets, int* columns,     \
                                                                      csru2csrInfo_t info, size_t* buffer_size);       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csru2csr(hipsparseHandle_t handle, int m, int n, int nnz,               \
                                                        hipsparseMatDescr_t descr, T* values, const int* offsets,      \
                                                        int* columns, csru2csrInfo_t info, void* buffer);              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2csru(hipsparseHandle_t handle, int m, int n, int nnz,               \
                                                        hipsparseMatDescr_t descr, T* values, const int* offsets,      \
                                                        int* columns, csru2csrInfo_t info, void* buffer);              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrcolor(                                                               \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, const T* values, const int* offsets,        \
      const int* columns, const R* fraction_to_color, int* ncolors, int* coloring, int* reordering,                    \
      hipsparseColorInfo_t info);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
