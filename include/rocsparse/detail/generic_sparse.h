// The generic interface's routines whose operands are all sparse.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_spgemm(rocsparse_handle handle, rocsparse_operation trans_a,
                                               rocsparse_operation trans_b, const void* alpha,
                                               rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr b,
                                               const void* beta, rocsparse_const_spmat_descr d, rocsparse_spmat_descr c,
                                               rocsparse_datatype compute_type, rocsparse_spgemm_alg alg,
                                               rocsparse_spgemm_stage stage, size_t* buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_create_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr* descr,
                                                                      rocsparse_const_spmat_descr source,
                                                                      rocsparse_spmat_descr target,
                                                                      rocsparse_sparse_to_sparse_alg alg);
__HEDDLE_API rocsparse_status rocsparse_create_extract_descr(rocsparse_extract_descr* descr,
                                                             rocsparse_const_spmat_descr source,
                                                             rocsparse_spmat_descr target, rocsparse_extract_alg alg);
__HEDDLE_API rocsparse_status rocsparse_destroy_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr descr);
__HEDDLE_API rocsparse_status rocsparse_destroy_extract_descr(rocsparse_extract_descr descr);
__HEDDLE_API rocsparse_status rocsparse_sparse_to_sparse_permissive(rocsparse_sparse_to_sparse_descr descr);
__HEDDLE_API rocsparse_status rocsparse_sparse_to_sparse_buffer_size(
    rocsparse_handle handle, rocsparse_sparse_to_sparse_descr descr, rocsparse_const_spmat_descr source,
    rocsparse_spmat_descr target, rocsparse_sparse_to_sparse_stage stage, size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_extract_buffer_size(rocsparse_handle handle, rocsparse_extract_descr descr,
                                                            rocsparse_const_spmat_descr source,
                                                            rocsparse_spmat_descr target, rocsparse_extract_stage stage,
                                                            size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_sparse_to_sparse(
    rocsparse_handle handle, rocsparse_sparse_to_sparse_descr descr, rocsparse_const_spmat_descr source,
    rocsparse_spmat_descr target, rocsparse_sparse_to_sparse_stage stage, size_t buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_extract(rocsparse_handle handle, rocsparse_extract_descr descr,
                                                rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                                rocsparse_extract_stage stage, size_t buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_extract_nnz(rocsparse_handle handle, rocsparse_extract_descr descr,
                                                    int64_t* nnz);
