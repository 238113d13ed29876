// Checks of a matrix's contents.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_check_matrix_hyb_buffer_size(
    rocsparse_handle handle, rocsparse_hyb_mat hyb, rocsparse_index_base base, rocsparse_matrix_type matrix_type,
    rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_check_matrix_hyb(rocsparse_handle handle, rocsparse_hyb_mat hyb,
                                                         rocsparse_index_base base, rocsparse_matrix_type matrix_type,
                                                         rocsparse_fill_mode uplo, rocsparse_storage_mode storage,
                                                         rocsparse_data_status* data_status, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_check_spmat(rocsparse_handle handle, rocsparse_const_spmat_descr a,
                                                    rocsparse_data_status* data_status,
                                                    rocsparse_check_spmat_stage stage, size_t* buffer_size,
                                                    void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_csr_buffer_size(                                       \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_index_base base,                       \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      size_t* buffer_size);                                                                                        \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_csc_buffer_size(                                       \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* rows, rocsparse_index_base base,                          \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      size_t* buffer_size);                                                                                        \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_coo_buffer_size(                                       \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* rows, const rocsparse_int* columns, rocsparse_index_base base,                          \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      size_t* buffer_size);                                                                                        \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_ell_buffer_size(                                       \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int ell_width, const T* values,         \
      const rocsparse_int* columns, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                  \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size);                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_gebsr_buffer_size(                                     \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,    \
      rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* values, const rocsparse_int* offsets,     \
      const rocsparse_int* columns, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                  \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size);                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_gebsc_buffer_size(                                     \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,    \
      rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* values, const rocsparse_int* offsets,     \
      const rocsparse_int* rows, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                     \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, size_t* buffer_size);                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_csr(                                                   \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_index_base base,                       \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      rocsparse_data_status* data_status, void* buffer);                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_csc(                                                   \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* rows, rocsparse_index_base base,                          \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      rocsparse_data_status* data_status, void* buffer);                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_coo(                                                   \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz, const T* values,               \
      const rocsparse_int* rows, const rocsparse_int* columns, rocsparse_index_base base,                          \
      rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo, rocsparse_storage_mode storage,                 \
      rocsparse_data_status* data_status, void* buffer);                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_ell(                                                   \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int ell_width, const T* values,         \
      const rocsparse_int* columns, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                  \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, rocsparse_data_status* data_status, void* buffer); \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_gebsr(                                                 \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,    \
      rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* values, const rocsparse_int* offsets,     \
      const rocsparse_int* columns, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                  \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, rocsparse_data_status* data_status, void* buffer); \
  __HEDDLE_API rocsparse_status rocsparse_##P##check_matrix_gebsc(                                                 \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nb, rocsparse_int nnzb,    \
      rocsparse_int row_block_dim, rocsparse_int col_block_dim, const T* values, const rocsparse_int* offsets,     \
      const rocsparse_int* rows, rocsparse_index_base base, rocsparse_matrix_type matrix_type,                     \
      rocsparse_fill_mode uplo, rocsparse_storage_mode storage, rocsparse_data_status* data_status, void* buffer);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
