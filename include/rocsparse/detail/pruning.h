// Dropping small entries.
#pragma once

#include <rocsparse/rocsparse-types.h>

#define __HEDDLE_DECLARE(P, T, R)                                                                                \
  __HEDDLE_API rocsparse_status rocsparse_##P##nnz_compress(                                                     \
      rocsparse_handle handle, rocsparse_int m, rocsparse_mat_descr descr, const T* values,                      \
      const rocsparse_int* offsets, rocsparse_int* counts, rocsparse_int* nnz_c, T tol);                         \
  __HEDDLE_API rocsparse_status rocsparse_##P##csr2csr_compress(                                                 \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_mat_descr a_descr, const T* a_values, \
      const rocsparse_int* a_offsets, const rocsparse_int* a_columns, rocsparse_int nnz_a,                       \
      const rocsparse_int* counts, T* c_values, rocsparse_int* c_offsets, rocsparse_int* c_columns, T tol);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr_buffer_size(                                            \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, const T* threshold,    \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      size_t* buffer_size);                                                                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr_by_percentage_buffer_size(                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, T percentage,          \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_mat_info info, size_t* buffer_size);                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr_nnz(                                                    \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, const T* threshold,    \
      rocsparse_mat_descr descr, rocsparse_int* offsets, rocsparse_int* total, void* buffer);                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr_nnz_by_percentage(                                      \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, T percentage,          \
      rocsparse_mat_descr descr, rocsparse_int* offsets, rocsparse_int* total, rocsparse_mat_info info, void* buffer); \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr(                                                        \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, const T* threshold,    \
      rocsparse_mat_descr descr, T* values, const rocsparse_int* offsets, rocsparse_int* columns, void* buffer);       \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_dense2csr_by_percentage(                                          \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, const T* a, rocsparse_int lda, T percentage,          \
      rocsparse_mat_descr descr, T* values, const rocsparse_int* offsets, rocsparse_int* columns,                      \
      rocsparse_mat_info info, void* buffer);                                                                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr_buffer_size(                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, const T* threshold,           \
      rocsparse_mat_descr c_descr, const T* c_values, const rocsparse_int* c_offsets, const rocsparse_int* c_columns,  \
      size_t* buffer_size);                                                                                            \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr_by_percentage_buffer_size(                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, T percentage,                 \
      rocsparse_mat_descr c_descr, const T* c_values, const rocsparse_int* c_offsets, const rocsparse_int* c_columns,  \
      rocsparse_mat_info info, size_t* buffer_size);                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr_nnz(                                                      \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, const T* threshold,           \
      rocsparse_mat_descr c_descr, rocsparse_int* c_offsets, rocsparse_int* total, void* buffer);                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr_nnz_by_percentage(                                        \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, T percentage,                 \
      rocsparse_mat_descr c_descr, rocsparse_int* c_offsets, rocsparse_int* total, rocsparse_mat_info info,            \
      void* buffer);                                                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr(                                                          \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, const T* threshold,           \
      rocsparse_mat_descr c_descr, T* c_values, const rocsparse_int* c_offsets, rocsparse_int* c_columns,              \
      void* buffer);                                                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##prune_csr2csr_by_percentage(                                            \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int n, rocsparse_int nnz_a, rocsparse_mat_descr a_descr,     \
      const T* a_values, const rocsparse_int* a_offsets, const rocsparse_int* a_columns, T percentage,                 \
      rocsparse_mat_descr c_descr, T* c_values, const rocsparse_int* c_offsets, rocsparse_int* c_columns,              \
      rocsparse_mat_info info, void* buffer);
__HEDDLE_ROCSPARSE_REAL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
