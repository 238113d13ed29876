// Conversions between formats, in the older interface.
#pragma once

#include <hipsparse/hipsparse-types.h>

__HEDDLE_API hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int* rows, int nnz, int m,
                                                 int* offsets, hipsparseIndexBase_t base);
__HEDDLE_API hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int* offsets, int nnz, int m,
                                                 int* rows, hipsparseIndexBase_t base);
__HEDDLE_API hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(hipsparseHandle_t handle, int m, int n, int nnz,
                                                              const void* csr_values, const int* csr_offsets,
                                                              const int* csr_columns, void* csc_values,
                                                              int* csc_offsets, int* csc_rows, hipDataType data_type,
                                                              hipsparseAction_t copy_values, hipsparseIndexBase_t base,
                                                              hipsparseCsr2CscAlg_t alg, size_t* buffer_size);
__HEDDLE_API hipsparseStatus_t hipsparseCsr2cscEx2(hipsparseHandle_t handle, int m, int n, int nnz,
                                                   const void* csr_values, const int* csr_offsets,
                                                   const int* csr_columns, void* csc_values, int* csc_offsets,
                                                   int* csc_rows, hipDataType data_type, hipsparseAction_t copy_values,
                                                   hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t alg, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXcsr2bsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                                    hipsparseMatDescr_t a_descr, const int* a_offsets,
                                                    const int* a_columns, int block_dim, hipsparseMatDescr_t c_descr,
                                                    int* c_offsets, int* total);
__HEDDLE_API hipsparseStatus_t hipsparseXcsr2gebsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                                      hipsparseMatDescr_t csr_descr, const int* csr_offsets,
                                                      const int* csr_columns, hipsparseMatDescr_t bsr_descr,
                                                      int* bsr_offsets, int row_block_dim, int col_block_dim,
                                                      int* total, void* buffer);
__HEDDLE_API hipsparseStatus_t hipsparseXgebsr2gebsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb,
                                                        int nb, int nnzb, hipsparseMatDescr_t a_descr,
                                                        const int* a_offsets, const int* a_columns, int row_block_dim_a,
                                                        int col_block_dim_a, hipsparseMatDescr_t c_descr,
                                                        int* c_offsets, int row_block_dim_c, int col_block_dim_c,
                                                        int* total, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                     \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2csc(                                                               \
      hipsparseHandle_t handle, int m, int n, int nnz, const T* csr_values, const int* csr_offsets,                   \
      const int* csr_columns, T* csc_values, int* csc_rows, int* csc_offsets, hipsparseAction_t copy_values,          \
      hipsparseIndexBase_t base);                                                                                     \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gebsr2gebsc_bufferSize(                                                \
      hipsparseHandle_t handle, int mb, int nb, int nnzb, const T* values, const int* offsets, const int* columns,    \
      int row_block_dim, int col_block_dim, size_t* buffer_size);                                                     \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gebsr2gebsc(                                                           \
      hipsparseHandle_t handle, int mb, int nb, int nnzb, const T* bsr_values, const int* bsr_offsets,                \
      const int* bsr_columns, int row_block_dim, int col_block_dim, T* bsc_values, int* bsc_rows, int* bsc_offsets,   \
      hipsparseAction_t copy_values, hipsparseIndexBase_t base, void* buffer);                                        \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2gebsr_bufferSize(                                                  \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n, hipsparseMatDescr_t descr, const T* values,   \
      const int* offsets, const int* columns, int row_block_dim, int col_block_dim, size_t* buffer_size);             \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2bsr(                                                               \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n, hipsparseMatDescr_t a_descr,                  \
      const T* a_values, const int* a_offsets, const int* a_columns, int block_dim, hipsparseMatDescr_t c_descr,      \
      T* c_values, int* c_offsets, int* c_columns);                                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2gebsr(                                                             \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n, hipsparseMatDescr_t csr_descr,                \
      const T* csr_values, const int* csr_offsets, const int* csr_columns, hipsparseMatDescr_t bsr_descr,             \
      T* bsr_values, int* bsr_offsets, int* bsr_columns, int row_block_dim, int col_block_dim, void* buffer);         \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##bsr2csr(                                                               \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, hipsparseMatDescr_t a_descr,                \
      const T* a_values, const int* a_offsets, const int* a_columns, int block_dim, hipsparseMatDescr_t c_descr,      \
      T* c_values, int* c_offsets, int* c_columns);                                                                   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gebsr2csr(                                                             \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, hipsparseMatDescr_t a_descr,                \
      const T* a_values, const int* a_offsets, const int* a_columns, int row_block_dim, int col_block_dim,            \
      hipsparseMatDescr_t c_descr, T* c_values, int* c_offsets, int* c_columns);                                      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gebsr2gebsr_bufferSize(                                                \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, int nnzb, hipsparseMatDescr_t descr,        \
      const T* values, const int* offsets, const int* columns, int row_block_dim_a, int col_block_dim_a,              \
      int row_block_dim_c, int col_block_dim_c, int* buffer_size);                                                    \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##gebsr2gebsr(                                                           \
      hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, int nnzb, hipsparseMatDescr_t a_descr,      \
      const T* a_values, const int* a_offsets, const int* a_columns, int row_block_dim_a, int col_block_dim_a,        \
      hipsparseMatDescr_t c_descr, T* c_values, int* c_offsets, int* c_columns, int row_block_dim_c,                  \
      int col_block_dim_c, void* buffer);                                                                             \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2hyb(                                                               \
      hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* values, const int* offsets,         \
      const int* columns, hipsparseHybMat_t hyb, int user_ell_width, hipsparseHybPartition_t partition_type);         \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##hyb2csr(hipsparseHandle_t handle, hipsparseMatDescr_t descr,           \
                                                       hipsparseHybMat_t hyb, T* values, int* offsets, int* columns); \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##nnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,  \
                                                   hipsparseMatDescr_t descr, const T* a, int lda, int* counts,       \
                                                   int* total);                                                       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##dense2csr(hipsparseHandle_t handle, int m, int n,                      \
                                                         hipsparseMatDescr_t descr, const T* a, int ld,               \
                                                         const int* counts, T* values, int* offsets, int* columns);   \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##dense2csc(hipsparseHandle_t handle, int m, int n,                      \
                                                         hipsparseMatDescr_t descr, const T* a, int ld,               \
                                                         const int* counts, T* values, int* rows, int* offsets);      \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csr2dense(hipsparseHandle_t handle, int m, int n,                      \
                                                         hipsparseMatDescr_t descr, const T* values,                  \
                                                         const int* offsets, const int* columns, T* a, int ld);       \
  __HEDDLE_API hipsparseStatus_t hipsparse##P##csc2dense(hipsparseHandle_t handle, int m, int n,                      \
                                                         hipsparseMatDescr_t descr, const T* values, const int* rows, \
                                                         const int* offsets, T* a, int ld);
__HEDDLE_HIPSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
