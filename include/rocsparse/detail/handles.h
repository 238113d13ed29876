// Handles, and the descriptors of the older interface.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_create_handle(rocsparse_handle* handle);
__HEDDLE_API rocsparse_status rocsparse_destroy_handle(rocsparse_handle handle);
__HEDDLE_API rocsparse_status rocsparse_set_stream(rocsparse_handle handle, hipStream_t stream);
__HEDDLE_API rocsparse_status rocsparse_get_stream(rocsparse_handle handle, hipStream_t* stream);
__HEDDLE_API rocsparse_status rocsparse_set_pointer_mode(rocsparse_handle handle, rocsparse_pointer_mode mode);
__HEDDLE_API rocsparse_status rocsparse_get_pointer_mode(rocsparse_handle handle, rocsparse_pointer_mode* mode);
__HEDDLE_API rocsparse_status rocsparse_get_version(rocsparse_handle handle, rocsparse_int* version);
__HEDDLE_API rocsparse_status rocsparse_get_git_rev(rocsparse_handle handle, char* rev);
__HEDDLE_API rocsparse_status rocsparse_create_mat_descr(rocsparse_mat_descr* descr);
__HEDDLE_API rocsparse_status rocsparse_copy_mat_descr(rocsparse_mat_descr dest, rocsparse_mat_descr src);
__HEDDLE_API rocsparse_status rocsparse_destroy_mat_descr(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_set_mat_index_base(rocsparse_mat_descr descr, rocsparse_index_base base);
__HEDDLE_API rocsparse_index_base rocsparse_get_mat_index_base(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_set_mat_type(rocsparse_mat_descr descr, rocsparse_matrix_type type);
__HEDDLE_API rocsparse_matrix_type rocsparse_get_mat_type(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_set_mat_fill_mode(rocsparse_mat_descr descr, rocsparse_fill_mode fill_mode);
__HEDDLE_API rocsparse_fill_mode rocsparse_get_mat_fill_mode(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_set_mat_diag_type(rocsparse_mat_descr descr, rocsparse_diag_type diag_type);
__HEDDLE_API rocsparse_diag_type rocsparse_get_mat_diag_type(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_set_mat_storage_mode(rocsparse_mat_descr descr,
                                                             rocsparse_storage_mode storage_mode);
__HEDDLE_API rocsparse_storage_mode rocsparse_get_mat_storage_mode(rocsparse_mat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_create_hyb_mat(rocsparse_hyb_mat* hyb);
__HEDDLE_API rocsparse_status rocsparse_copy_hyb_mat(rocsparse_hyb_mat dest, rocsparse_hyb_mat src);
__HEDDLE_API rocsparse_status rocsparse_destroy_hyb_mat(rocsparse_hyb_mat hyb);
__HEDDLE_API rocsparse_status rocsparse_create_mat_info(rocsparse_mat_info* info);
__HEDDLE_API rocsparse_status rocsparse_create_color_info(rocsparse_color_info* info);
__HEDDLE_API rocsparse_status rocsparse_copy_mat_info(rocsparse_mat_info dest, rocsparse_mat_info src);
__HEDDLE_API rocsparse_status rocsparse_copy_color_info(rocsparse_color_info dest, rocsparse_color_info src);
__HEDDLE_API rocsparse_status rocsparse_destroy_mat_info(rocsparse_mat_info info);
__HEDDLE_API rocsparse_status rocsparse_destroy_color_info(rocsparse_color_info info);
