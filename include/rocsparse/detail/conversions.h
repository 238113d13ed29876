// Conversions between formats, in the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_coo2csr(rocsparse_handle handle, const rocsparse_int* rows, rocsparse_int nnz,
                                                rocsparse_int m, rocsparse_int* offsets, rocsparse_index_base base);
__HEDDLE_API rocsparse_status rocsparse_csr2coo(rocsparse_handle handle, const rocsparse_int* offsets,
                                                rocsparse_int nnz, rocsparse_int m, rocsparse_int* rows,
                                                rocsparse_index_base base);
__HEDDLE_API rocsparse_status rocsparse_csr2csc_buffer_size(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                            rocsparse_int nnz, const rocsparse_int* offsets,
                                                            const rocsparse_int* columns, rocsparse_action copy_values,
                                                            size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_csr2bsr_nnz(rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m,
                                                    rocsparse_int n, rocsparse_mat_descr csr_descr,
                                                    const rocsparse_int* csr_offsets, const rocsparse_int* csr_columns,
                                                    rocsparse_int block_dim, rocsparse_mat_descr bsr_descr,
                                                    rocsparse_int* bsr_offsets, rocsparse_int* total);
__HEDDLE_API rocsparse_status rocsparse_csr2gebsr_nnz(rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m,
                                                      rocsparse_int n, rocsparse_mat_descr csr_descr,
                                                      const rocsparse_int* csr_offsets,
                                                      const rocsparse_int* csr_columns, rocsparse_mat_descr bsr_descr,
                                                      rocsparse_int* bsr_offsets, rocsparse_int row_block_dim,
                                                      rocsparse_int col_block_dim, rocsparse_int* total, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_gebsr2gebsr_nnz(
    rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,
    rocsparse_mat_descr a_descr, const rocsparse_int* a_offsets, const rocsparse_int* a_columns,
    rocsparse_int row_block_dim_a, rocsparse_int col_block_dim_a, rocsparse_mat_descr c_descr, rocsparse_int* c_offsets,
    rocsparse_int row_block_dim_c, rocsparse_int col_block_dim_c, rocsparse_int* total, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_csr2ell_width(rocsparse_handle handle, rocsparse_int m,
                                                      rocsparse_mat_descr csr_descr, const rocsparse_int* csr_offsets,
                                                      rocsparse_mat_descr ell_descr, rocsparse_int* ell_width);
__HEDDLE_API rocsparse_status rocsparse_ell2csr_nnz(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                    rocsparse_mat_descr ell_descr, rocsparse_int ell_width,
                                                    const rocsparse_int* ell_columns, rocsparse_mat_descr csr_descr,
                                                    rocsparse_int* csr_offsets, rocsparse_int* total);
__HEDDLE_API rocsparse_status rocsparse_hyb2csr_buffer_size(rocsparse_handle handle, rocsparse_mat_descr descr,
                                                            rocsparse_hyb_mat hyb, const rocsparse_int* offsets,
                                                            size_t* buffer_size);

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2csc(                                                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* csr_values,               \
      const rocsparse_int* csr_offsets, const rocsparse_int* csr_columns, T* csc_values, rocsparse_int* csc_rows,      \
      rocsparse_int* csc_offsets, rocsparse_action copy_values, rocsparse_index_base base, void* buffer);              \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsr2gebsc_buffer_size(                                                \
      rocsparse_handle handle, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, const T* values,                \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_int row_block_dim,                         \
      rocsparse_int col_block_dim, size_t* buffer_size);                                                               \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsr2gebsc(                                                            \
      rocsparse_handle handle, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb, const T* bsr_values,            \
      const rocsparse_int* bsr_offsets, const rocsparse_int* bsr_columns, rocsparse_int row_block_dim,                 \
      rocsparse_int col_block_dim, T* bsc_values, rocsparse_int* bsc_rows, rocsparse_int* bsc_offsets,                 \
      rocsparse_action copy_values, rocsparse_index_base base, void* buffer);                                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2gebsr_buffer_size(                                                  \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr,   \
      const T* values, const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_int row_block_dim,        \
      rocsparse_int col_block_dim, size_t* buffer_size);                                                               \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2bsr(                                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,                              \
      rocsparse_mat_descr csr_descr, const T* csr_values, const rocsparse_int* csr_offsets,                            \
      const rocsparse_int* csr_columns, rocsparse_int block_dim, rocsparse_mat_descr bsr_descr, T* bsr_values,         \
      rocsparse_int* bsr_offsets, rocsparse_int* bsr_columns);                                                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2gebsr(                                                              \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m, rocsparse_int n,                              \
      rocsparse_mat_descr csr_descr, const T* csr_values, const rocsparse_int* csr_offsets,                            \
      const rocsparse_int* csr_columns, rocsparse_mat_descr bsr_descr, T* bsr_values, rocsparse_int* bsr_offsets,      \
      rocsparse_int* bsr_columns, rocsparse_int row_block_dim, rocsparse_int col_block_dim, void* buffer);             \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsr2csr(                                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,                            \
      rocsparse_mat_descr bsr_descr, const T* bsr_values, const rocsparse_int* bsr_offsets,                            \
      const rocsparse_int* bsr_columns, rocsparse_int block_dim, rocsparse_mat_descr csr_descr, T* csr_values,         \
      rocsparse_int* csr_offsets, rocsparse_int* csr_columns);                                                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsr2csr(                                                              \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb,                            \
      rocsparse_mat_descr bsr_descr, const T* bsr_values, const rocsparse_int* bsr_offsets,                            \
      const rocsparse_int* bsr_columns, rocsparse_int row_block_dim, rocsparse_int col_block_dim,                      \
      rocsparse_mat_descr csr_descr, T* csr_values, rocsparse_int* csr_offsets, rocsparse_int* csr_columns);           \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsr2gebsr_buffer_size(                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,        \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int row_block_dim_a, rocsparse_int col_block_dim_a, rocsparse_int row_block_dim_c,                     \
      rocsparse_int col_block_dim_c, size_t* buffer_size);                                                             \
  __HEDDLE_API rocsparse_status rocsparse_##P##gebsr2gebsr(                                                            \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,        \
      rocsparse_mat_descr a_descr, const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns,  \
      rocsparse_int row_block_dim_a, rocsparse_int col_block_dim_a, rocsparse_mat_descr c_descr, T* c_values,          \
      rocsparse_int* c_offsets, rocsparse_int* c_columns, rocsparse_int row_block_dim_c,                               \
      rocsparse_int col_block_dim_c, void* buffer);                                                                    \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrpad_value(                                                           \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int mb, rocsparse_int nnzb, rocsparse_int block_dim,         \
      T value, rocsparse_mat_descr descr, T* values, const rocsparse_int* offsets, const rocsparse_int* columns);      \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2ell(                                                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_mat_descr csr_descr, const T* csr_values,                    \
      const rocsparse_int* csr_offsets, const rocsparse_int* csr_columns, rocsparse_mat_descr ell_descr,               \
      rocsparse_int ell_width, T* ell_values, rocsparse_int* ell_columns);                                             \
  __HEDDLE_API rocsparse_status rocsparse_##P##ell2csr(                                                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr ell_descr,                        \
      rocsparse_int ell_width, const T* ell_values, const rocsparse_int* ell_columns, rocsparse_mat_descr csr_descr,   \
      T* csr_values, const rocsparse_int* csr_offsets, rocsparse_int* csr_columns);                                    \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2hyb(                                                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* values,           \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_hyb_mat hyb, rocsparse_int user_ell_width, \
      rocsparse_hyb_partition partition_type);                                                                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##hyb2csr(rocsparse_handle handle, rocsparse_mat_descr descr,             \
                                                       rocsparse_hyb_mat hyb, T* values, rocsparse_int* offsets,       \
                                                       rocsparse_int* columns, void* buffer);                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##nnz(rocsparse_handle handle, rocsparse_direction dir, rocsparse_int m,  \
                                                   rocsparse_int n, rocsparse_mat_descr descr, const T* a,             \
                                                   rocsparse_int ld, rocsparse_int* counts, rocsparse_int* total);     \
  __HEDDLE_API rocsparse_status rocsparse_##P##dense2csr(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* a,                \
      rocsparse_int ld, const rocsparse_int* counts, T* values, rocsparse_int* offsets, rocsparse_int* columns);       \
  __HEDDLE_API rocsparse_status rocsparse_##P##dense2csc(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* a,                \
      rocsparse_int ld, const rocsparse_int* counts, T* values, rocsparse_int* offsets, rocsparse_int* rows);          \
  __HEDDLE_API rocsparse_status rocsparse_##P##dense2coo(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* a,                \
      rocsparse_int ld, const rocsparse_int* counts, T* values, rocsparse_int* rows, rocsparse_int* columns);          \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2dense(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* values,           \
      const rocsparse_int* offsets, const rocsparse_int* columns, T* a, rocsparse_int ld);                             \
  __HEDDLE_API rocsparse_status rocsparse_##P##csc2dense(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr descr, const T* values,           \
      const rocsparse_int* offsets, const rocsparse_int* rows, T* a, rocsparse_int ld);                                \
  __HEDDLE_API rocsparse_status rocsparse_##P##coo2dense(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, rocsparse_mat_descr descr,         \
      const T* values, const rocsparse_int* rows, const rocsparse_int* columns, T* a, rocsparse_int ld);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
