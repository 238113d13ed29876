// The generic interface's descriptors of vectors and dense matrices.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_create_spvec_descr(rocsparse_spvec_descr* descr, int64_t size, int64_t nnz,
                                                           void* indices, void* values, rocsparse_indextype index_type,
                                                           rocsparse_index_base base, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_spvec_descr(rocsparse_const_spvec_descr* descr, int64_t size,
                                                                 int64_t nnz, const void* indices, const void* values,
                                                                 rocsparse_indextype index_type,
                                                                 rocsparse_index_base base,
                                                                 rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_destroy_spvec_descr(rocsparse_const_spvec_descr descr);
__HEDDLE_API rocsparse_status rocsparse_spvec_get(rocsparse_spvec_descr descr, int64_t* size, int64_t* nnz,
                                                  void** indices, void** values, rocsparse_indextype* index_type,
                                                  rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_spvec_get(rocsparse_const_spvec_descr descr, int64_t* size, int64_t* nnz,
                                                        const void** indices, const void** values,
                                                        rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                        rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_spvec_get_index_base(rocsparse_const_spvec_descr descr,
                                                             rocsparse_index_base* base);
__HEDDLE_API rocsparse_status rocsparse_spvec_get_values(rocsparse_spvec_descr descr, void** values);
__HEDDLE_API rocsparse_status rocsparse_const_spvec_get_values(rocsparse_const_spvec_descr descr, const void** values);
__HEDDLE_API rocsparse_status rocsparse_spvec_set_values(rocsparse_spvec_descr descr, void* values);
__HEDDLE_API rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr* descr, int64_t size, void* values,
                                                           rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr* descr, int64_t size,
                                                                 const void* values, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr);
__HEDDLE_API rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t* size, void** values,
                                                  rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr, int64_t* size,
                                                        const void** values, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_dnvec_get_values(rocsparse_dnvec_descr descr, void** values);
__HEDDLE_API rocsparse_status rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr, const void** values);
__HEDDLE_API rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr, void* values);
__HEDDLE_API rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr* descr, int64_t m, int64_t n,
                                                           int64_t ld, void* values, rocsparse_datatype data_type,
                                                           rocsparse_order order);
__HEDDLE_API rocsparse_status rocsparse_create_const_dnmat_descr(rocsparse_const_dnmat_descr* descr, int64_t m,
                                                                 int64_t n, int64_t ld, const void* values,
                                                                 rocsparse_datatype data_type, rocsparse_order order);
__HEDDLE_API rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_dnmat_get(rocsparse_dnmat_descr descr, int64_t* m, int64_t* n, int64_t* ld,
                                                  void** values, rocsparse_datatype* data_type, rocsparse_order* order);
__HEDDLE_API rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr, int64_t* m, int64_t* n,
                                                        int64_t* ld, const void** values, rocsparse_datatype* data_type,
                                                        rocsparse_order* order);
__HEDDLE_API rocsparse_status rocsparse_dnmat_get_values(rocsparse_dnmat_descr descr, void** values);
__HEDDLE_API rocsparse_status rocsparse_const_dnmat_get_values(rocsparse_const_dnmat_descr descr, const void** values);
__HEDDLE_API rocsparse_status rocsparse_dnmat_get_strided_batch(rocsparse_const_dnmat_descr descr,
                                                                rocsparse_int* batch_count, int64_t* batch_stride);
__HEDDLE_API rocsparse_status rocsparse_dnmat_set_values(rocsparse_dnmat_descr descr, void* values);
__HEDDLE_API rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr, rocsparse_int batch_count,
                                                                int64_t batch_stride);
