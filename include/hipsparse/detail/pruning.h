// Dropping small entries.
#pragma once

#include <hipsparse/hipsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##nnz_compress(hipsparseHandle_t handle, int m,                        \
                                                            hipsparseMatDescr_t descr, const T* values,             \
                                                            const int* offsets, int* counts, int* nnz_c, T tol);    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2csr_compress(                                                    \
      hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t a_descr, const T* a_values, const int* a_columns, \
      const int* a_offsets, int nnz_a, const int* counts, T* c_values, int* c_columns, int* c_offsets, T tol);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csr_bufferSize(                                              \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, const T* threshold, hipsparseMatDescr_t descr,      \
      const T* values, const int* offsets, const int* columns, size_t* buffer_size);                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csr_bufferSizeExt(                                           \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, const T* threshold, hipsparseMatDescr_t descr,      \
      const T* values, const int* offsets, const int* columns, size_t* buffer_size);                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csrByPercentage_bufferSize(                                  \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, T percentage, hipsparseMatDescr_t descr,            \
      const T* values, const int* offsets, const int* columns, pruneInfo_t info, size_t* buffer_size);                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csrByPercentage_bufferSizeExt(                               \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, T percentage, hipsparseMatDescr_t descr,            \
      const T* values, const int* offsets, const int* columns, pruneInfo_t info, size_t* buffer_size);                 \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csrNnz(                                                      \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, const T* threshold, hipsparseMatDescr_t descr,      \
      int* offsets, int* total, void* buffer);                                                                         \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csrNnzByPercentage(                                          \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, T percentage, hipsparseMatDescr_t descr,            \
      int* offsets, int* total, pruneInfo_t info, void* buffer);                                                       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csr(                                                         \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, const T* threshold, hipsparseMatDescr_t descr,      \
      T* values, const int* offsets, int* columns, void* buffer);                                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneDense2csrByPercentage(                                             \
      hipsparseHandle_t handle, int m, int n, const T* a, int lda, T percentage, hipsparseMatDescr_t descr, T* values, \
      const int* offsets, int* columns, pruneInfo_t info, void* buffer);                                               \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csr_bufferSize(                                                \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, const T* threshold, hipsparseMatDescr_t c_descr, const T* c_values,  \
      const int* c_offsets, const int* c_columns, size_t* buffer_size);                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csr_bufferSizeExt(                                             \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, const T* threshold, hipsparseMatDescr_t c_descr, const T* c_values,  \
      const int* c_offsets, const int* c_columns, size_t* buffer_size);                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csrByPercentage_bufferSize(                                    \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, T percentage, hipsparseMatDescr_t c_descr, const T* c_values,        \
      const int* c_offsets, const int* c_columns, pruneInfo_t info, size_t* buffer_size);                              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csrByPercentage_bufferSizeExt(                                 \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, T percentage, hipsparseMatDescr_t c_descr, const T* c_values,        \
      const int* c_offsets, const int* c_columns, pruneInfo_t info, size_t* buffer_size);                              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csrNnz(                                                        \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, const T* threshold, hipsparseMatDescr_t c_descr, int* c_offsets,     \
      int* total, void* buffer);                                                                                       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csrNnzByPercentage(                                            \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, T percentage, hipsparseMatDescr_t c_descr, int* c_offsets,           \
      int* total, pruneInfo_t info, void* buffer);                                                                     \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csr(                                                           \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, const T* threshold, hipsparseMatDescr_t c_descr, T* c_values,        \
      const int* c_offsets, int* c_columns, void* buffer);                                                             \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##pruneCsr2csrByPercentage(                                               \
      hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr, const T* a_values,               \
      const int* a_offsets, const int* a_columns, T percentage, hipsparseMatDescr_t c_descr, T* c_values,              \
      const int* c_offsets, int* c_columns, pruneInfo_t info, void* buffer);
__HEDDLE_HIPSPARSE_REAL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
