// Incomplete factorisations.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_dscsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info,
                                                                rocsparse_int enable_boost, const double* tol,
                                                                const float* boost);
__HEDDLE_API rocsparse_status rocsparse_dccsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info,
                                                                rocsparse_int enable_boost, const double* tol,
                                                                const rocsparse_float_complex* boost);
__HEDDLE_API rocsparse_status rocsparse_dsbsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info,
                                                                rocsparse_int enable_boost, const double* tol,
                                                                const float* boost);
__HEDDLE_API rocsparse_status rocsparse_dcbsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info,
                                                                rocsparse_int enable_boost, const double* tol,
                                                                const rocsparse_float_complex* boost);
__HEDDLE_API rocsparse_status rocsparse_csrilu0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                           rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csric0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                          rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_bsrilu0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                           rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_bsric0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                          rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csrilu0_singular_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                               rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csric0_singular_pivot(rocsparse_handle handle, rocsparse_mat_info info,
                                                              rocsparse_int* position);
__HEDDLE_API rocsparse_status rocsparse_csrilu0_set_tolerance(rocsparse_handle handle, rocsparse_mat_info info,
                                                              double tolerance);
__HEDDLE_API rocsparse_status rocsparse_csric0_set_tolerance(rocsparse_handle handle, rocsparse_mat_info info,
                                                             double tolerance);
__HEDDLE_API rocsparse_status rocsparse_csrilu0_get_tolerance(rocsparse_handle handle, rocsparse_mat_info info,
                                                              double* tolerance);
__HEDDLE_API rocsparse_status rocsparse_csric0_get_tolerance(rocsparse_handle handle, rocsparse_mat_info info,
                                                             double* tolerance);
__HEDDLE_API rocsparse_status rocsparse_csrilu0_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_csric0_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_bsrilu0_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_bsric0_clear(rocsparse_handle handle, rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_csritilu0_buffer_size(rocsparse_handle handle, rocsparse_itilu0_alg alg,
                                                              rocsparse_int option, rocsparse_int nmaxiter,
                                                              rocsparse_int m, rocsparse_int nnz,
                                                              const rocsparse_int* offsets,
                                                              const rocsparse_int* columns, rocsparse_index_base base,
                                                              rocsparse_datatype data_type, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_csritilu0_preprocess(rocsparse_handle handle, rocsparse_itilu0_alg alg,
                                                             rocsparse_int option, rocsparse_int nmaxiter,
                                                             rocsparse_int m, rocsparse_int nnz,
                                                             const rocsparse_int* offsets, const rocsparse_int* columns,
                                                             rocsparse_index_base base, rocsparse_datatype data_type,
                                                             size_t buffer_size, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                      \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrilu0_buffer_size(                                                    \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, const T* values,         \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info, size_t* buffer_size);       \
  __HEDDLE_API rocsparse_status rocsparse_##P##csric0_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, const T* values,         \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info, size_t* buffer_size);       \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrilu0_analysis(                                                       \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, const T* values,         \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info,                             \
      rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy, void* buffer);                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csric0_analysis(                                                        \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, const T* values,         \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info,                             \
      rocsparse_analysis_policy analysis_policy, rocsparse_solve_policy solve_policy, void* buffer);                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrilu0(                                                                \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info,                             \
      rocsparse_solve_policy policy, void* buffer);                                                                    \
  __HEDDLE_API rocsparse_status rocsparse_##P##csric0(                                                                 \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, T* values,               \
      const rocsparse_int* offsets, const rocsparse_int* columns, rocsparse_mat_info info,                             \
      rocsparse_solve_policy policy, void* buffer);                                                                    \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrilu0_buffer_size(                                                    \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int block_dim, rocsparse_mat_info info, size_t* buffer_size);                                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsric0_buffer_size(                                                     \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int block_dim, rocsparse_mat_info info, size_t* buffer_size);                                          \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrilu0_analysis(                                                       \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int block_dim, rocsparse_mat_info info, rocsparse_analysis_policy analysis_policy,                     \
      rocsparse_solve_policy solve_policy, void* buffer);                                                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsric0_analysis(                                                        \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, const T* values, const rocsparse_int* offsets, const rocsparse_int* columns,          \
      rocsparse_int block_dim, rocsparse_mat_info info, rocsparse_analysis_policy analysis_policy,                     \
      rocsparse_solve_policy solve_policy, void* buffer);                                                              \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrilu0(                                                                \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, T* values, const rocsparse_int* offsets, const rocsparse_int* columns,                \
      rocsparse_int block_dim, rocsparse_mat_info info, rocsparse_solve_policy policy, void* buffer);                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsric0(                                                                 \
      rocsparse_handle handle, rocsparse_direction dir, rocsparse_int mb, rocsparse_int nnzb,                          \
      rocsparse_mat_descr descr, T* values, const rocsparse_int* offsets, const rocsparse_int* columns,                \
      rocsparse_int block_dim, rocsparse_mat_info info, rocsparse_solve_policy policy, void* buffer);                  \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrilu0_numeric_boost(                                                  \
      rocsparse_handle handle, rocsparse_mat_info info, rocsparse_int enable_boost, const R* tol, const T* boost);     \
  __HEDDLE_API rocsparse_status rocsparse_##P##bsrilu0_numeric_boost(                                                  \
      rocsparse_handle handle, rocsparse_mat_info info, rocsparse_int enable_boost, const R* tol, const T* boost);     \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritilu0_compute(                                                      \
      rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int* nmaxiter, R tol,         \
      rocsparse_int m, rocsparse_int nnz, const rocsparse_int* offsets, const rocsparse_int* columns, const T* values, \
      T* ilu0, rocsparse_index_base base, size_t buffer_size, void* buffer);                                           \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritilu0_compute_ex(                                                   \
      rocsparse_handle handle, rocsparse_itilu0_alg alg, rocsparse_int option, rocsparse_int* nmaxiter,                \
      rocsparse_int nfreeiter, R tol, rocsparse_int m, rocsparse_int nnz, const rocsparse_int* offsets,                \
      const rocsparse_int* columns, const T* values, T* ilu0, rocsparse_index_base base, size_t buffer_size,           \
      void* buffer);                                                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##csritilu0_history(rocsparse_handle handle, rocsparse_itilu0_alg alg,    \
                                                                 rocsparse_int* niter, R* data, size_t buffer_size,    \
                                                                 void* buffer);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
