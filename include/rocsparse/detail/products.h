// Products of sparse and dense operands, in the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_csrmv_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_bsrmv_clear(rocsparse_handle handle, rocsparse_mat_info info);

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrmv(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,         \
      const T* alpha, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,                        \
      const rocsparse_int* columns, rocsparse_mat_info info, const T* x, const T* beta, T* y);                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrmv_analysis(                                                         \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_mat_info info);                                                                                        \
  __HEDDLE_API rocsparse_status rocsparse_##P##coomv(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n, rocsparse_int nnz,         \
      const T* alpha, rocsparse_mat_descr descr, const T* values, const rocsparse_int* rows,                           \
      const rocsparse_int* columns, const T* x, const T* beta, T* y);                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##ellmv(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n, const T* alpha,            \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* columns, rocsparse_int ell_width, const T* x,   \
      const T* beta, T* y);                                                                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrmv(                                                                  \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb, rocsparse_int nb, \
      rocsparse_int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,    \
      const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info, const T* x, const T* beta,       \
      T* y);                                                                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsrmv(                                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb, rocsparse_int nb, \
      rocsparse_int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,    \
      const rocsparse_int* columns, rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* x,              \
      const T* beta, T* y);                                                                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrmv_analysis(                                                         \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb, rocsparse_int nb, \
      rocsparse_int nnzb, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,                    \
      const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info);                                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrxmv(                                                                 \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int size_of_mask,         \
      rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, const T* alpha, rocsparse_mat_descr descr,               \
      const T* values, const rocsparse_int* mask, const rocsparse_int* offsets, const rocsparse_int* ends,             \
      const rocsparse_int* columns, rocsparse_int block_dim, const T* x, const T* beta, T* y);                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##hybmv(rocsparse_handle handle, rocsparse_operation trans,               \
                                                     const T* alpha, rocsparse_mat_descr descr, rocsparse_hyb_mat hyb, \
                                                     const T* x, const T* beta, T* y);                                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##gemvi_buffer_size(rocsparse_handle handle, rocsparse_operation trans,   \
                                                                 rocsparse_int m, rocsparse_int n, rocsparse_int nnz,  \
                                                                 size_t* buffer_size);                                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##gemvi(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int n, const T* alpha,            \
      const T* a, rocsparse_int lda, rocsparse_int nnz, const T* x_values, const rocsparse_int* x_indices,             \
      const T* beta, T* y, rocsparse_index_base base, void* buffer);                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrmm(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,              \
      rocsparse_int n, rocsparse_int k, rocsparse_int nnz, const T* alpha, rocsparse_mat_descr descr, const T* values, \
      const rocsparse_int* offsets, const rocsparse_int* columns, const T* b, rocsparse_int ldb, const T* beta, T* c,  \
      rocsparse_int ldc);                                                                                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrmm(                                                                  \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_b,      \
      rocsparse_int mb, rocsparse_int n, rocsparse_int kb, rocsparse_int nnzb, const T* alpha,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int block_dim, const T* b, rocsparse_int ldb, const T* beta, T* c, rocsparse_int ldc);                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsrmm(                                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_b,      \
      rocsparse_int mb, rocsparse_int n, rocsparse_int kb, rocsparse_int nnzb, const T* alpha,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* b, rocsparse_int ldb, const T* beta, T* c,    \
      rocsparse_int ldc);                                                                                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##gemmi(                                                                  \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,              \
      rocsparse_int n, rocsparse_int k, rocsparse_int nnz, const T* alpha, const T* a, rocsparse_int lda,              \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      const T* beta, T* c, rocsparse_int ldc);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
