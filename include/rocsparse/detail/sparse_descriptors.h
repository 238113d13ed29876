// The generic interface's descriptors of sparse matrices.
#pragma once

#include <rocsparse/rocsparse-types.h>

__HEDDLE_API rocsparse_status rocsparse_create_csr_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                         int64_t nnz, void* offsets, void* columns, void* values,
                                                         rocsparse_indextype offset_type,
                                                         rocsparse_indextype index_type, rocsparse_index_base base,
                                                         rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_csr_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n,
                                                               int64_t nnz, const void* offsets, const void* columns,
                                                               const void* values, rocsparse_indextype offset_type,
                                                               rocsparse_indextype index_type,
                                                               rocsparse_index_base base, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_csc_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                         int64_t nnz, void* offsets, void* rows, void* values,
                                                         rocsparse_indextype offset_type,
                                                         rocsparse_indextype index_type, rocsparse_index_base base,
                                                         rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_csc_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n,
                                                               int64_t nnz, const void* offsets, const void* rows,
                                                               const void* values, rocsparse_indextype offset_type,
                                                               rocsparse_indextype index_type,
                                                               rocsparse_index_base base, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_coo_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                         int64_t nnz, void* rows, void* columns, void* values,
                                                         rocsparse_indextype index_type, rocsparse_index_base base,
                                                         rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_coo_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n,
                                                               int64_t nnz, const void* rows, const void* columns,
                                                               const void* values, rocsparse_indextype index_type,
                                                               rocsparse_index_base base, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_coo_aos_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                             int64_t nnz, void* pairs, void* values,
                                                             rocsparse_indextype index_type, rocsparse_index_base base,
                                                             rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_bsr_descr(rocsparse_spmat_descr* descr, int64_t mb, int64_t nb,
                                                         int64_t nnzb, rocsparse_direction dir, int64_t block_dim,
                                                         void* offsets, void* columns, void* values,
                                                         rocsparse_indextype offset_type,
                                                         rocsparse_indextype index_type, rocsparse_index_base base,
                                                         rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_ell_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                         void* columns, void* values, int64_t ell_width,
                                                         rocsparse_indextype index_type, rocsparse_index_base base,
                                                         rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_bell_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                                          rocsparse_direction dir, int64_t block_dim, int64_t ell_cols,
                                                          void* columns, void* values, rocsparse_indextype index_type,
                                                          rocsparse_index_base base, rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_create_const_bell_descr(rocsparse_const_spmat_descr* descr, int64_t m,
                                                                int64_t n, rocsparse_direction dir, int64_t block_dim,
                                                                int64_t ell_cols, const void* columns,
                                                                const void* values, rocsparse_indextype index_type,
                                                                rocsparse_index_base base,
                                                                rocsparse_datatype data_type);
__HEDDLE_API rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr);
__HEDDLE_API rocsparse_status rocsparse_csr_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                                void** offsets, void** columns, void** values,
                                                rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                                rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_csr_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                      int64_t* nnz, const void** offsets, const void** columns,
                                                      const void** values, rocsparse_indextype* offset_type,
                                                      rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                      rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_csc_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                                void** offsets, void** rows, void** values,
                                                rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                                rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_csc_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                      int64_t* nnz, const void** offsets, const void** rows,
                                                      const void** values, rocsparse_indextype* offset_type,
                                                      rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                      rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_coo_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                                void** rows, void** columns, void** values,
                                                rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_coo_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                      int64_t* nnz, const void** rows, const void** columns,
                                                      const void** values, rocsparse_indextype* index_type,
                                                      rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_coo_aos_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                                    void** pairs, void** values, rocsparse_indextype* index_type,
                                                    rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_coo_aos_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                          int64_t* nnz, const void** pairs, const void** values,
                                                          rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                          rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_bsr_get(rocsparse_spmat_descr descr, int64_t* mb, int64_t* nb, int64_t* nnzb,
                                                rocsparse_direction* dir, int64_t* block_dim, void** offsets,
                                                void** columns, void** values, rocsparse_indextype* offset_type,
                                                rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_bsr_get(rocsparse_const_spmat_descr descr, int64_t* mb, int64_t* nb,
                                                      int64_t* nnzb, rocsparse_direction* dir, int64_t* block_dim,
                                                      const void** offsets, const void** columns, const void** values,
                                                      rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                                      rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_ell_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, void** columns,
                                                void** values, int64_t* ell_width, rocsparse_indextype* index_type,
                                                rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_ell_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                      const void** columns, const void** values, int64_t* ell_width,
                                                      rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                      rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_bell_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n,
                                                 rocsparse_direction* dir, int64_t* block_dim, int64_t* ell_cols,
                                                 void** columns, void** values, rocsparse_indextype* index_type,
                                                 rocsparse_index_base* base, rocsparse_datatype* data_type);
__HEDDLE_API rocsparse_status rocsparse_const_bell_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                                       rocsparse_direction* dir, int64_t* block_dim, int64_t* ell_cols,
                                                       const void** columns, const void** values,
                                                       rocsparse_indextype* index_type, rocsparse_index_base* base,
                                                       rocsparse_datatype* data_type);
