// Reading and changing single properties of sparse matrices' descriptors.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* columns,
                                                         void* values);
__HEDDLE_API rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* rows,
                                                         void* values);
__HEDDLE_API rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr, void* rows, void* columns,
                                                         void* values);
__HEDDLE_API rocsparse_status rocsparse_coo_aos_set_pointers(rocsparse_spmat_descr descr, void* pairs, void* values);
__HEDDLE_API rocsparse_status rocsparse_bsr_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* columns,
                                                         void* values);
__HEDDLE_API rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr, void* columns, void* values);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                       int64_t* nnz);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr, rocsparse_format* format);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr,
                                                             rocsparse_index_base* base);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr, int64_t* nnz);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr,
                                                                rocsparse_int* batch_count);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr, void** values);
__HEDDLE_API rocsparse_status rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr, const void** values);
__HEDDLE_API rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr, void* values);
__HEDDLE_API rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz);
__HEDDLE_API rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count);
__HEDDLE_API rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count,
                                                              int64_t batch_stride);
__HEDDLE_API rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count,
                                                              int64_t offset_stride, int64_t batch_stride);
__HEDDLE_API rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr, rocsparse_int batch_count,
                                                              int64_t offset_stride, int64_t batch_stride);
__HEDDLE_API rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr,
                                                            rocsparse_spmat_attribute attribute, void* data,
                                                            size_t data_size);
__HEDDLE_API rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr,
                                                            rocsparse_spmat_attribute attribute, const void* data,
                                                            size_t data_size);
