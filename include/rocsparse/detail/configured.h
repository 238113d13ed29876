// Routines whose settings are given one at a time, through a descriptor.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_create_spmv_descr(rocsparse_spmv_descr* descr);
__HEDDLE_API rocsparse_status rocsparse_create_spgeam_descr(rocsparse_spgeam_descr* descr);
__HEDDLE_API rocsparse_status rocsparse_destroy_spmv_descr(rocsparse_spmv_descr descr);
__HEDDLE_API rocsparse_status rocsparse_destroy_spgeam_descr(rocsparse_spgeam_descr descr);
__HEDDLE_API rocsparse_status rocsparse_spmv_set_input(rocsparse_handle handle, rocsparse_spmv_descr descr,
                                                       rocsparse_spmv_input input, const void* data, size_t data_size,
                                                       rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_v2_spmv_buffer_size(
    rocsparse_handle handle, rocsparse_spmv_descr descr, rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
    rocsparse_const_dnvec_descr y, rocsparse_v2_spmv_stage stage, size_t* buffer_size, rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_v2_spmv(rocsparse_handle handle, rocsparse_spmv_descr descr, const void* alpha,
                                                rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x,
                                                const void* beta, rocsparse_dnvec_descr y,
                                                rocsparse_v2_spmv_stage stage, size_t buffer_size, void* buffer,
                                                rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_spgeam_set_input(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                                         rocsparse_spgeam_input input, const void* data,
                                                         size_t data_size, rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_spgeam_get_output(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                                          rocsparse_spgeam_output output, void* data, size_t data_size,
                                                          rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_spgeam_buffer_size(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                                           rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr b,
                                                           rocsparse_const_spmat_descr c, rocsparse_spgeam_stage stage,
                                                           size_t* buffer_size, rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_spgeam(rocsparse_handle handle, rocsparse_spgeam_descr descr,
                                               rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr b,
                                               rocsparse_spmat_descr c, rocsparse_spgeam_stage stage,
                                               size_t buffer_size, void* buffer, rocsparse_error* error);
__HEDDLE_API rocsparse_status rocsparse_destroy_error(rocsparse_error error);
__HEDDLE_API const char* rocsparse_error_get_message(rocsparse_error error);
