// Products of sparse and dense operands, in the older interface.
#pragma once

#include <hipsparse/hipsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrmv(hipsparseHandle_t handle, hipsparseOperation_t trans, int m,      \
                                                     int n, int nnz, const T* alpha, hipsparseMatDescr_t descr,        \
                                                     const T* values, const int* offsets, const int* columns,          \
                                                     const T* x, const T* beta, T* y);                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrmv(                                                                  \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb, int nb, int nnzb,        \
      const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,              \
      int block_dim, const T* x, const T* beta, T* y);                                                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrxmv(                                                                 \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int size_of_mask, int mb,        \
      int nb, int nnzb, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* mask,                   \
      const int* offsets, const int* ends, const int* columns, int block_dim, const T* x, const T* beta, T* y);        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##hybmv(hipsparseHandle_t handle, hipsparseOperation_t trans,             \
                                                     const T* alpha, hipsparseMatDescr_t descr, hipsparseHybMat_t hyb, \
                                                     const T* x, const T* beta, T* y);                                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gemvi_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans,  \
                                                                int m, int n, int nnz, int* buffer_size);              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gemvi(                                                                  \
      hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int n, const T* alpha, const T* a, int lda,         \
      int nnz, const T* x, const int* x_indices, const T* beta, T* y, hipsparseIndexBase_t base, void* buffer);        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrmm(hipsparseHandle_t handle, hipsparseOperation_t trans, int m,      \
                                                     int n, int k, int nnz, const T* alpha, hipsparseMatDescr_t descr, \
                                                     const T* values, const int* offsets, const int* columns,          \
                                                     const T* b, int ldb, const T* beta, T* c, int ldc);               \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrmm2(                                                                 \
      hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, int m, int n, int k,       \
      int nnz, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,     \
      const T* b, int ldb, const T* beta, T* c, int ldc);                                                              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsrmm(                                                                  \
      hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b,  \
      int mb, int n, int kb, int nnzb, const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets, \
      const int* columns, int block_dim, const T* b, int ldb, const T* beta, T* c, int ldc);                           \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gemmi(                                                                  \
      hipsparseHandle_t handle, int m, int n, int k, int nnz, const T* alpha, const T* a, int lda, const T* values,    \
      const int* offsets, const int* rows, const T* beta, T* c, int ldc);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
