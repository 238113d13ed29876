// Sums and products of sparse matrices, in the older interface.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseXcsrgeamNnz(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t a_descr,
                                                    int nnz_a, const int* a_offsets, const int* a_columns,
                                                    hipsparseMatDescr_t b_descr, int nnz_b, const int* b_offsets,
                                                    const int* b_columns, hipsparseMatDescr_t c_descr, int* c_offsets,
                                                    int* total);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrgeam2Nnz(hipsparseHandle_t handle, int m, int n,
                                                     hipsparseMatDescr_t a_descr, int nnz_a, const int* a_offsets,
                                                     const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b,
                                                     const int* b_offsets, const int* b_columns,
                                                     hipsparseMatDescr_t c_descr, int* c_offsets, int* total,
                                                     void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrgemmNnz(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                    hipsparseOperation_t trans_b, int m, int n, int k,
                                                    hipsparseMatDescr_t a_descr, int nnz_a, const int* a_offsets,
                                                    const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b,
                                                    const int* b_offsets, const int* b_columns,
                                                    hipsparseMatDescr_t c_descr, int* c_offsets, int* total);
__HEDDLE_API hipsparseStatus_t hipsparseXcsrgemm2Nnz(hipsparseHandle_t handle, int m, int n, int k,
                                                     hipsparseMatDescr_t a_descr, int nnz_a, const int* a_offsets,
                                                     const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b,
                                                     const int* b_offsets, const int* b_columns,
                                                     hipsparseMatDescr_t d_descr, int nnz_d, const int* d_offsets,
                                                     const int* d_columns, hipsparseMatDescr_t c_descr, int* c_offsets,
                                                     int* total, csrgemm2Info_t info, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgeam2_bufferSizeExt(                                           \
      hipsparseHandle_t handle, int m, int n, const T* alpha, hipsparseMatDescr_t a_descr, int nnz_a,            \
      const T* a_values, const int* a_offsets, const int* a_columns, const T* beta, hipsparseMatDescr_t b_descr, \
      int nnz_b, const T* b_values, const int* b_offsets, const int* b_columns, hipsparseMatDescr_t c_descr,     \
      const T* c_values, const int* c_offsets, const int* c_columns, size_t* buffer_size);                       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgeam(                                                          \
      hipsparseHandle_t handle, int m, int n, const T* alpha, hipsparseMatDescr_t a_descr, int nnz_a,            \
      const T* a_values, const int* a_offsets, const int* a_columns, const T* beta, hipsparseMatDescr_t b_descr, \
      int nnz_b, const T* b_values, const int* b_offsets, const int* b_columns, hipsparseMatDescr_t c_descr,     \
      T* c_values, int* c_offsets, int* c_columns);                                                              \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgeam2(                                                         \
      hipsparseHandle_t handle, int m, int n, const T* alpha, hipsparseMatDescr_t a_descr, int nnz_a,            \
      const T* a_values, const int* a_offsets, const int* a_columns, const T* beta, hipsparseMatDescr_t b_descr, \
      int nnz_b, const T* b_values, const int* b_offsets, const int* b_columns, hipsparseMatDescr_t c_descr,     \
      T* c_values, int* c_offsets, int* c_columns, void* buffer);                                                \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgemm(                                                          \
      hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b, int m, int n, int k, \
      hipsparseMatDescr_t a_descr, int nnz_a, const T* a_values, const int* a_offsets, const int* a_columns,     \
      hipsparseMatDescr_t b_descr, int nnz_b, const T* b_values, const int* b_offsets, const int* b_columns,     \
      hipsparseMatDescr_t c_descr, T* c_values, const int* c_offsets, int* c_columns);                           \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgemm2_bufferSizeExt(                                           \
      hipsparseHandle_t handle, int m, int n, int k, const T* alpha, hipsparseMatDescr_t a_descr, int nnz_a,     \
      const int* a_offsets, const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b, const int* b_offsets,  \
      const int* b_columns, const T* beta, hipsparseMatDescr_t d_descr, int nnz_d, const int* d_offsets,         \
      const int* d_columns, csrgemm2Info_t info, size_t* buffer_size);                                           \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csrgemm2(                                                         \
      hipsparseHandle_t handle, int m, int n, int k, const T* alpha, hipsparseMatDescr_t a_descr, int nnz_a,     \
      const T* a_values, const int* a_offsets, const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b,     \
      const T* b_values, const int* b_offsets, const int* b_columns, const T* beta, hipsparseMatDescr_t d_descr, \
      int nnz_d, const T* d_values, const int* d_offsets, const int* d_columns, hipsparseMatDescr_t c_descr,     \
      T* c_values, const int* c_offsets, int* c_columns, csrgemm2Info_t info, void* buffer);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
