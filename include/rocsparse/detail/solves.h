// Triangular solves, in the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_csrsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_descr descr,
                                                         rocsparse_mat_info info, rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_bsrsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                         rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csrsm_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                         rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_bsrsm_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                         rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csritsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_descr descr,
                                                           rocsparse_mat_info info, rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csrsv_clear(rocsparse_handle handle, rocsparse_mat_descr descr,
                                                    rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_bsrsv_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_csrsm_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_bsrsm_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_csritsv_clear(rocsparse_handle handle, rocsparse_mat_descr descr,
                                                      rocsparse_mat_info info);

#define __HEDDLE_DECLARE(P, T, R)                                                                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsv_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, size_t* buffer_size);                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsv_analysis(                                                        \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy,        \
      void* buffer);                                                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsv_solve(                                                           \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz, const T* alpha,         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, const T* x, T* y, rocsparse_solve_policy policy, void* buffer);                        \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsv_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,                  \
      rocsparse_int nnzb, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,                   \
      const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info, size_t* buffer_size);           \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsv_analysis(                                                        \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,                  \
      rocsparse_int nnzb, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,                   \
      const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info,                                 \
      rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy, void* buffer);                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsv_solve(                                                           \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, rocsparse_int mb,                  \
      rocsparse_int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets,   \
      const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info, const T* x, T* y,               \
      rocsparse_solve_policy policy, void* buffer);                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsm_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int nrhs, rocsparse_int nnz, const T* alpha, rocsparse_mat_descr descr, const T* values,              \
      const rocsparse_int* offsets, const rocsparse_int* columns, const T* b, rocsparse_int ldb,                      \
      rocsparse_mat_info info, rocsparse_solve_policy policy, size_t* buffer_size);                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsm_analysis(                                                        \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int nrhs, rocsparse_int nnz, const T* alpha, rocsparse_mat_descr descr, const T* values,              \
      const rocsparse_int* offsets, const rocsparse_int* columns, const T* b, rocsparse_int ldb,                      \
      rocsparse_mat_info info, rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy,        \
      void* buffer);                                                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrsm_solve(                                                           \
      rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, rocsparse_int m,             \
      rocsparse_int nrhs, rocsparse_int nnz, const T* alpha, rocsparse_mat_descr descr, const T* values,              \
      const rocsparse_int* offsets, const rocsparse_int* columns, T* b, rocsparse_int ldb, rocsparse_mat_info info,   \
      rocsparse_solve_policy policy, void* buffer);                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsm_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_x,     \
      rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb, rocsparse_mat_descr descr, const T* values,           \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info,   \
      size_t* buffer_size);                                                                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsm_analysis(                                                        \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_x,     \
      rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb, rocsparse_mat_descr descr, const T* values,           \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_int block_dim, rocsparse_mat_info info,   \
      rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy, void* buffer);                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrsm_solve(                                                           \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a, rocsparse_operation trans_x,     \
      rocsparse_int mb, rocsparse_int nrhs, rocsparse_int nnzb, const T* alpha, rocsparse_mat_descr descr,            \
      const T* values, const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_int block_dim,           \
      rocsparse_mat_info info, const T* b, rocsparse_int ldb, T* x, rocsparse_int ldx, rocsparse_solve_policy policy, \
      void* buffer);                                                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritsv_buffer_size(                                                   \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, size_t* buffer_size);                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritsv_analysis(                                                      \
      rocsparse_handle handle, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz,                         \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy,        \
      void* buffer);                                                                                                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritsv_solve(                                                         \
      rocsparse_handle handle, rocsparse_int* host_nmaxiter, const R* host_tol, R* host_history,                      \
      rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz, const T* alpha, rocsparse_mat_descr descr,       \
      const T* values, const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info,           \
      const T* x, T* y, rocsparse_solve_policy policy, void* buffer);                                                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritsv_solve_ex(                                                      \
      rocsparse_handle handle, rocsparse_int* host_nmaxiter, rocsparse_int host_nfreeiter, const R* host_tol,         \
      R* host_history, rocsparse_operation trans, rocsparse_int m, rocsparse_int nnz, const T* alpha,                 \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,         \
      rocsparse_mat_info info, const T* x, T* y, rocsparse_solve_policy policy, void* buffer);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
