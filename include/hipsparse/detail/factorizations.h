// Incomplete factorisations.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseXcsrilu02_zeroPivot(hipsparseHandle_t handle, csrilu02Info_t info,
                                                            int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXcsric02_zeroPivot(hipsparseHandle_t handle, csric02Info_t info, int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXbsrilu02_zeroPivot(hipsparseHandle_t handle, bsrilu02Info_t info,
                                                            int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXbsric02_zeroPivot(hipsparseHandle_t handle, bsric02Info_t info, int* position);

#define __HEDDLE_DECLARE(P, T, R)                                                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrilu02_bufferSize(                                                 \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csrilu02Info_t info, int* buffer_size);                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrilu02_bufferSizeExt(                                              \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csrilu02Info_t info, size_t* buffer_size);                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csric02_bufferSize(                                                  \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csric02Info_t info, int* buffer_size);                                                    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csric02_bufferSizeExt(                                               \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csric02Info_t info, size_t* buffer_size);                                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrilu02_analysis(                                                   \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, const T* values, const int* offsets,     \
      const int* columns, csrilu02Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csric02_analysis(                                                    \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, const T* values, const int* offsets,     \
      const int* columns, csric02Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                         \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrilu02(                                                            \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csrilu02Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csric02(                                                             \
      hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values, const int* offsets,           \
      const int* columns, csric02Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                         \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrilu02_bufferSize(                                                 \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr, T* values,   \
      const int* offsets, const int* columns, int block_dim, bsrilu02Info_t info, int* buffer_size);                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsric02_bufferSize(                                                  \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr, T* values,   \
      const int* offsets, const int* columns, int block_dim, bsric02Info_t info, int* buffer_size);                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrilu02_analysis(                                                   \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr, T* values,   \
      const int* offsets, const int* columns, int block_dim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,    \
      void* buffer);                                                                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsric02_analysis(                                                    \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr,              \
      const T* values, const int* offsets, const int* columns, int block_dim, bsric02Info_t info,                   \
      hipsparseSolvePolicy_t policy, void* buffer);                                                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrilu02(                                                            \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr, T* values,   \
      const int* offsets, const int* columns, int block_dim, bsrilu02Info_t info, hipsparseSolvePolicy_t policy,    \
      void* buffer);                                                                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsric02(                                                             \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb, hipsparseMatDescr_t descr, T* values,   \
      const int* offsets, const int* columns, int block_dim, bsric02Info_t info, hipsparseSolvePolicy_t policy,     \
      void* buffer);                                                                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrilu02_numericBoost(hipsparseHandle_t handle, csrilu02Info_t info, \
                                                                     int enable_boost, double* tol, T* boost);      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrilu02_numericBoost(hipsparseHandle_t handle, bsrilu02Info_t info, \
                                                                     int enable_boost, double* tol, T* boost);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
