// Sums and products of sparse matrices, in the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_csrgeam_nnz(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                    rocsparse_mat_descr a_descr, rocsparse_int nnz_a,
                                                    const rocsparse_int* a_offsets, const rocsparse_int* a_columns,
                                                    rocsparse_mat_descr b_descr, rocsparse_int nnz_b,
                                                    const rocsparse_int* b_offsets, const rocsparse_int* b_columns,
                                                    rocsparse_mat_descr c_descr, rocsparse_int* c_offsets,
                                                    rocsparse_int* nnz_c);
__HEDDLE_API rocsparse_status rocsparse_bsrgeam_nnzb(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int block_dim,
    rocsparse_mat_descr a_descr, rocsparse_int nnzb_a, const rocsparse_int* a_offsets, const rocsparse_int* a_columns,
    rocsparse_mat_descr b_descr, rocsparse_int nnzb_b, const rocsparse_int* b_offsets, const rocsparse_int* b_columns,
    rocsparse_mat_descr c_descr, rocsparse_int* c_offsets, rocsparse_int* nnzb_c);
__HEDDLE_API rocsparse_status rocsparse_csrgemm_nnz(
    rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m, rocsparse_int n,
    rocsparse_int k, rocsparse_mat_descr a_descr, rocsparse_int nnz_a, const rocsparse_int* a_offsets,
    const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, rocsparse_int nnz_b, const rocsparse_int* b_offsets,
    const rocsparse_int* b_columns, rocsparse_mat_descr d_descr, rocsparse_int nnz_d, const rocsparse_int* d_offsets,
    const rocsparse_int* d_columns, rocsparse_mat_descr c_descr, rocsparse_int* c_offsets, rocsparse_int* nnz_c,
    rocsparse_mat_info info, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_csrgemm_symbolic(
    rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m, rocsparse_int n,
    rocsparse_int k, rocsparse_mat_descr a_descr, rocsparse_int nnz_a, const rocsparse_int* a_offsets,
    const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, rocsparse_int nnz_b, const rocsparse_int* b_offsets,
    const rocsparse_int* b_columns, rocsparse_mat_descr d_descr, rocsparse_int nnz_d, const rocsparse_int* d_offsets,
    const rocsparse_int* d_columns, rocsparse_mat_descr c_descr, rocsparse_int nnz_c, const rocsparse_int* c_offsets,
    rocsparse_int* c_columns, rocsparse_mat_info info, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_bsrgemm_nnzb(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_b,
    rocsparse_int mb, rocsparse_int nb, rocsparse_int kb, rocsparse_int block_dim, rocsparse_mat_descr a_descr,
    rocsparse_int nnzb_a, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, rocsparse_mat_descr b_descr,
    rocsparse_int nnzb_b, const rocsparse_int* b_offsets, const rocsparse_int* b_columns, rocsparse_mat_descr d_descr,
    rocsparse_int nnzb_d, const rocsparse_int* d_offsets, const rocsparse_int* d_columns, rocsparse_mat_descr c_descr,
    rocsparse_int* c_offsets, rocsparse_int* nnzb_c, rocsparse_mat_info info, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrgeam(                                                               \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* alpha, rocsparse_mat_descr a_descr,         \
      rocsparse_int nnz_a, const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns,         \
      const T* beta, rocsparse_mat_descr b_descr, rocsparse_int nnz_b, const T* b_values,                             \
      const rocsparse_int* b_offsets, const rocsparse_int* b_columns, rocsparse_mat_descr c_descr, T* c_values,       \
      const rocsparse_int* c_offsets, rocsparse_int* c_columns);                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrgeam(                                                               \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int block_dim,  \
      const T* alpha, rocsparse_mat_descr a_descr, rocsparse_int nnzb_a, const T* a_values,                           \
      const rocsparse_int* a_offsets, const rocsparse_int* a_columns, const T* beta, rocsparse_mat_descr b_descr,     \
      rocsparse_int nnzb_b, const T* b_values, const rocsparse_int* b_offsets, const rocsparse_int* b_columns,        \
      rocsparse_mat_descr c_descr, T* c_values, const rocsparse_int* c_offsets, rocsparse_int* c_columns);            \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrgemm_buffer_size(                                                   \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int n, rocsparse_int k, const T* alpha, rocsparse_mat_descr a_descr, rocsparse_int nnz_a,             \
      const rocsparse_int* a_offsets, const rocsparse_int* a_columns, rocsparse_mat_descr b_descr,                    \
      rocsparse_int nnz_b, const rocsparse_int* b_offsets, const rocsparse_int* b_columns, const T* beta,             \
      rocsparse_mat_descr d_descr, rocsparse_int nnz_d, const rocsparse_int* d_offsets,                               \
      const rocsparse_int* d_columns, rocsparse_mat_info info, size_t* buffer_size);                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrgemm(                                                               \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int n, rocsparse_int k, const T* alpha, rocsparse_mat_descr a_descr, rocsparse_int nnz_a,             \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, \
      rocsparse_int nnz_b, const T* b_values, const rocsparse_int* b_offsets, const rocsparse_int* b_columns,         \
      const T* beta, rocsparse_mat_descr d_descr, rocsparse_int nnz_d, const T* d_values,                             \
      const rocsparse_int* d_offsets, const rocsparse_int* d_columns, rocsparse_mat_descr c_descr, T* c_values,       \
      const rocsparse_int* c_offsets, rocsparse_int* c_columns, rocsparse_mat_info info, void* buffer);               \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrgemm_numeric(                                                       \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int n, rocsparse_int k, const T* alpha, rocsparse_mat_descr a_descr, rocsparse_int nnz_a,             \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, \
      rocsparse_int nnz_b, const T* b_values, const rocsparse_int* b_offsets, const rocsparse_int* b_columns,         \
      const T* beta, rocsparse_mat_descr d_descr, rocsparse_int nnz_d, const T* d_values,                             \
      const rocsparse_int* d_offsets, const rocsparse_int* d_columns, rocsparse_mat_descr c_descr,                    \
      rocsparse_int nnz_c, T* c_values, const rocsparse_int* c_offsets, const rocsparse_int* c_columns,               \
      rocsparse_mat_info info, void* buffer);                                                                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrgemm_buffer_size(                                                   \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_b,     \
      rocsparse_int mb, rocsparse_int nb, rocsparse_int kb, rocsparse_int block_dim, const T* alpha,                  \
      rocsparse_mat_descr a_descr, rocsparse_int nnzb_a, const rocsparse_int* a_offsets,                              \
      const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, rocsparse_int nnzb_b,                              \
      const rocsparse_int* b_offsets, const rocsparse_int* b_columns, const T* beta, rocsparse_mat_descr d_descr,     \
      rocsparse_int nnzb_d, const rocsparse_int* d_offsets, const rocsparse_int* d_columns, rocsparse_mat_info info,  \
      size_t* buffer_size);                                                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrgemm(                                                               \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_b,     \
      rocsparse_int mb, rocsparse_int nb, rocsparse_int kb, rocsparse_int block_dim, const T* alpha,                  \
      rocsparse_mat_descr a_descr, rocsparse_int nnzb_a, const T* a_values, const rocsparse_int* a_offsets,           \
      const rocsparse_int* a_columns, rocsparse_mat_descr b_descr, rocsparse_int nnzb_b, const T* b_values,           \
      const rocsparse_int* b_offsets, const rocsparse_int* b_columns, const T* beta, rocsparse_mat_descr d_descr,     \
      rocsparse_int nnzb_d, const T* d_values, const rocsparse_int* d_offsets, const rocsparse_int* d_columns,        \
      rocsparse_mat_descr c_descr, T* c_values, const rocsparse_int* c_offsets, rocsparse_int* c_columns,             \
      rocsparse_mat_info info, void* buffer);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
