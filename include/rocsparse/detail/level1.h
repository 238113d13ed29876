// Sparse vectors, in the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_isctr(rocsparse_handle handle, rocsparse_int nnz, const rocsparse_int* x_values,
                                              const rocsparse_int* x_indices, rocsparse_int* y,
                                              rocsparse_index_base base);

#define __HEDDLE_DECLARE(P, T, R)                                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##axpyi(rocsparse_handle handle, rocsparse_int nnz, const T* alpha,    \
                                                     const T* x_values, const rocsparse_int* x_indices, T* y,       \
                                                     rocsparse_index_base base);                                    \
  __HEDDLE_API rocsparse_status rocsparse_##P##doti(rocsparse_handle handle, rocsparse_int nnz, const T* x_values,  \
                                                    const rocsparse_int* x_indices, const T* y, T* result,          \
                                                    rocsparse_index_base base);                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##gthr(rocsparse_handle handle, rocsparse_int nnz, const T* y,         \
                                                    T* x_values, const rocsparse_int* x_indices,                    \
                                                    rocsparse_index_base base);                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##gthrz(rocsparse_handle handle, rocsparse_int nnz, T* y, T* x_values, \
                                                     const rocsparse_int* x_indices, rocsparse_index_base base);    \
  __HEDDLE_API rocsparse_status rocsparse_##P##sctr(rocsparse_handle handle, rocsparse_int nnz, const T* x_values,  \
                                                    const rocsparse_int* x_indices, T* y, rocsparse_index_base base);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                                 \
  __HEDDLE_API rocsparse_status rocsparse_##P##roti(rocsparse_handle handle, rocsparse_int nnz, T* x_values,      \
                                                    const rocsparse_int* x_indices, T* y, const T* c, const T* s, \
                                                    rocsparse_index_base base);
__HEDDLE_ROCSPARSE_REAL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE

#define __HEDDLE_DECLARE(P, T, R)                                                                                   \
  __HEDDLE_API rocsparse_status rocsparse_##P##dotci(rocsparse_handle handle, rocsparse_int nnz, const T* x_values, \
                                                     const rocsparse_int* x_indices, const T* y, T* result,         \
                                                     rocsparse_index_base base);
__HEDDLE_ROCSPARSE_COMPLEX(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
