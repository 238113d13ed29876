// The generic interface's routines that have a dense operand.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_axpby(rocsparse_handle handle, const void* alpha, rocsparse_const_spvec_descr x,
                                              const void* beta, rocsparse_dnvec_descr y);
__HEDDLE_API rocsparse_status rocsparse_gather(rocsparse_handle handle, rocsparse_const_dnvec_descr y,
                                               rocsparse_spvec_descr x);
__HEDDLE_API rocsparse_status rocsparse_scatter(rocsparse_handle handle, rocsparse_const_spvec_descr x,
                                                rocsparse_dnvec_descr y);
__HEDDLE_API rocsparse_status rocsparse_rot(rocsparse_handle handle, const void* c, const void* s,
                                            rocsparse_spvec_descr x, rocsparse_dnvec_descr y);
__HEDDLE_API rocsparse_status rocsparse_spvv(rocsparse_handle handle, rocsparse_operation trans,
                                             rocsparse_const_spvec_descr x, rocsparse_const_dnvec_descr y, void* result,
                                             rocsparse_datatype compute_type, size_t* buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_spmv(rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
                                             rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
                                             const void* beta, rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                             rocsparse_spmv_alg alg, rocsparse_spmv_stage stage, size_t* buffer_size,
                                             void* buffer);
__HEDDLE_API rocsparse_status rocsparse_spmm(rocsparse_handle handle, rocsparse_operation trans_a,
                                             rocsparse_operation trans_b, const void* alpha,
                                             rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,
                                             const void* beta, rocsparse_dnmat_descr c, rocsparse_datatype compute_type,
                                             rocsparse_spmm_alg alg, rocsparse_spmm_stage stage, size_t* buffer_size,
                                             void* buffer);
__HEDDLE_API rocsparse_status rocsparse_sddmm_buffer_size(rocsparse_handle handle, rocsparse_operation trans_a,
                                                          rocsparse_operation trans_b, const void* alpha,
                                                          rocsparse_const_dnmat_descr a, rocsparse_const_dnmat_descr b,
                                                          const void* beta, rocsparse_spmat_descr c,
                                                          rocsparse_datatype compute_type, rocsparse_sddmm_alg alg,
                                                          size_t* buffer_size);
__HEDDLE_API rocsparse_status rocsparse_sddmm_preprocess(rocsparse_handle handle, rocsparse_operation trans_a,
                                                         rocsparse_operation trans_b, const void* alpha,
                                                         rocsparse_const_dnmat_descr a, rocsparse_const_dnmat_descr b,
                                                         const void* beta, rocsparse_spmat_descr c,
                                                         rocsparse_datatype compute_type, rocsparse_sddmm_alg alg,
                                                         void* buffer);
__HEDDLE_API rocsparse_status rocsparse_sddmm(rocsparse_handle handle, rocsparse_operation trans_a,
                                              rocsparse_operation trans_b, const void* alpha,
                                              rocsparse_const_dnmat_descr a, rocsparse_const_dnmat_descr b,
                                              const void* beta, rocsparse_spmat_descr c,
                                              rocsparse_datatype compute_type, rocsparse_sddmm_alg alg, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
                                             rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
                                             rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                             rocsparse_spsv_alg alg, rocsparse_spsv_stage stage, size_t* buffer_size,
                                             void* buffer);
__HEDDLE_API rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_a,
                                             rocsparse_operation trans_b, const void* alpha,
                                             rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,
                                             rocsparse_dnmat_descr c, rocsparse_datatype compute_type,
                                             rocsparse_spsm_alg alg, rocsparse_spsm_stage stage, size_t* buffer_size,
                                             void* buffer);
__HEDDLE_API rocsparse_status rocsparse_spitsv(rocsparse_handle handle, rocsparse_int* host_nmaxiter,
                                               const void* host_tol, void* host_history, rocsparse_operation trans,
                                               const void* alpha, rocsparse_spmat_descr a, rocsparse_dnvec_descr x,
                                               rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                               rocsparse_spitsv_alg alg, rocsparse_spitsv_stage stage,
                                               size_t* buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_sparse_to_dense(rocsparse_handle handle, rocsparse_const_spmat_descr a,
                                                        rocsparse_dnmat_descr b, rocsparse_sparse_to_dense_alg alg,
                                                        size_t* buffer_size, void* buffer);
__HEDDLE_API rocsparse_status rocsparse_dense_to_sparse(rocsparse_handle handle, rocsparse_const_dnmat_descr a,
                                                        rocsparse_spmat_descr b, rocsparse_dense_to_sparse_alg alg,
                                                        size_t* buffer_size, void* buffer);
