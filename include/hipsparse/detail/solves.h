// Triangular solves, in the older interface.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseXcsrsv2_zeroPivot(hipsparseHandle_t handle, csrsv2Info_t info, int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXbsrsv2_zeroPivot(hipsparseHandle_t handle, bsrsv2Info_t info, int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrsm2_zeroPivot(hipsparseHandle_t handle, csrsm2Info_t info, int* position);
__HEDDLE_API hipsparseStatus_t hipsparseXbsrsm2_zeroPivot(hipsparseHandle_t handle, bsrsm2Info_t info, int* position);

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsv2_bufferSize(                                                      \
      hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz, hipsparseMatDescr_t descr, T* values,      \
      const int* offsets, const int* columns, csrsv2Info_t info, int* buffer_size);                                    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsv2_bufferSizeExt(                                                   \
      hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz, hipsparseMatDescr_t descr, T* values,      \
      const int* offsets, const int* columns, csrsv2Info_t info, size_t* buffer_size);                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsv2_analysis(                                                        \
      hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz, hipsparseMatDescr_t descr,                 \
      const T* values, const int* offsets, const int* columns, csrsv2Info_t info, hipsparseSolvePolicy_t policy,       \
      void* buffer);                                                                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsv2_solve(                                                           \
      hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz, const T* alpha, hipsparseMatDescr_t descr, \
      const T* values, const int* offsets, const int* columns, csrsv2Info_t info, const T* f, T* x,                    \
      hipsparseSolvePolicy_t policy, void* buffer);                                                                    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsv2_bufferSize(                                                      \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb, int nnzb,                \
      hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns, int block_dim, bsrsv2Info_t info,  \
      int* buffer_size);                                                                                               \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsv2_bufferSizeExt(                                                   \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb, int nnzb,                \
      hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns, int block_dim, bsrsv2Info_t info,  \
      size_t* buffer_size);                                                                                            \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsv2_analysis(                                                        \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb, int nnzb,                \
      hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns, int block_dim,               \
      bsrsv2Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsv2_solve(                                                           \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb, int nnzb,                \
      const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,              \
      int block_dim, bsrsv2Info_t info, const T* f, T* x, hipsparseSolvePolicy_t policy, void* buffer);                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsm2_bufferSizeExt(                                                   \
      hipsparseHandle_t handle, int algo, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, int m, int nrhs, \
      int nnz, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,     \
      const T* b, int ldb, csrsm2Info_t info, hipsparseSolvePolicy_t policy, size_t* buffer_size);                     \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsm2_analysis(                                                        \
      hipsparseHandle_t handle, int algo, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, int m, int nrhs, \
      int nnz, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,     \
      const T* b, int ldb, csrsm2Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                            \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrsm2_solve(                                                           \
      hipsparseHandle_t handle, int algo, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, int m, int nrhs, \
      int nnz, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,     \
      T* b, int ldb, csrsm2Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                                  \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsm2_bufferSize(                                                      \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a, hipsparseOperation_t trans_x,  \
      int mb, int nrhs, int nnzb, hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns,        \
      int block_dim, bsrsm2Info_t info, int* buffer_size);                                                             \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsm2_analysis(                                                        \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a, hipsparseOperation_t trans_x,  \
      int mb, int nrhs, int nnzb, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,  \
      int block_dim, bsrsm2Info_t info, hipsparseSolvePolicy_t policy, void* buffer);                                  \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrsm2_solve(                                                           \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a, hipsparseOperation_t trans_x,  \
      int mb, int nrhs, int nnzb, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets,      \
      const int* columns, int block_dim, bsrsm2Info_t info, const T* b, int ldb, T* x, int ldx,                        \
      hipsparseSolvePolicy_t policy, void* buffer);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
