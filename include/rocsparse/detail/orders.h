// Sorting, permutations and colouring.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_create_identity_permutation(rocsparse_handle handle, rocsparse_int n,
                                                                    rocsparse_int* p);
__HEDDLE_API rocsparse_status rocsparse_set_identity_permutation(rocsparse_handle handle, int64_t n, void* p,
                                                                 rocsparse_indextype indextype);
__HEDDLE_API rocsparse_status rocsparse_inverse_permutation(rocsparse_handle handle, rocsparse_int n,
                                                            const rocsparse_int* p, rocsparse_int* q,
                                                            rocsparse_index_base base);
__HEDDLE_API rocsparse_status rocsparse_csrsort_buffer_size(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                            rocsparse_int nnz, const rocsparse_int* offsets,
                                                            const rocsparse_int* columns, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_cscsort_buffer_size(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                            rocsparse_int nnz, const rocsparse_int* offsets,
                                                            const rocsparse_int* rows, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_coosort_buffer_size(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                            rocsparse_int nnz, const rocsparse_int* rows,
                                                            const rocsparse_int* columns, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_csrsort(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                rocsparse_int nnz, rocsparse_mat_descr descr,
                                                const rocsparse_int* offsets, rocsparse_int* columns, rocsparse_int* p,
                                                void* buffer);
__HEDDLE_API rocsparse_status rocsparse_cscsort(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                rocsparse_int nnz, rocsparse_mat_descr descr,
                                                const rocsparse_int* offsets, rocsparse_int* rows, rocsparse_int* p,
                                                void* buffer);
__HEDDLE_API rocsparse_status rocsparse_coosort_by_row(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                       rocsparse_int nnz, rocsparse_int* rows, rocsparse_int* columns,
                                                       rocsparse_int* p, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_coosort_by_column(rocsparse_handle handle, rocsparse_int m, rocsparse_int n,
                                                          rocsparse_int nnz, rocsparse_int* rows,
                                                          rocsparse_int* columns, rocsparse_int* p, void* buffer);

#define __HEDDLE_DECLARE(P, T, R)                                                                                     \
  __HEDDLE_API rocsparse_status rocsparse_##P##csrcolor(                                                              \
      rocsparse_handle handle, rocsparse_int m, rocsparse_int nnz, rocsparse_mat_descr descr, const T* values,        \
      const rocsparse_int* offsets, const rocsparse_int* columns, const R* fraction_to_color, rocsparse_int* ncolors, \
      rocsparse_int* coloring, rocsparse_int* reordering, rocsparse_mat_info info);
__HEDDLE_ROCSPARSE_ALL(__HEDDLE_DECLARE)
#undef __HEDDLE_DECLARE
