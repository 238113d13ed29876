// The generic interface's descriptors of sparse matrices.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_create_csr_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                            void* offsets, void* columns, void* values, rocsparse_indextype offset_type,
                                            rocsparse_indextype index_type, rocsparse_index_base base,
                                            rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csr(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(offsets, offset_type), indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_const_csr_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                                  const void* offsets, const void* columns, const void* values,
                                                  rocsparse_indextype offset_type, rocsparse_indextype index_type,
                                                  rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csr(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(offsets, offset_type), indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_csc_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                            void* offsets, void* rows, void* values, rocsparse_indextype offset_type,
                                            rocsparse_indextype index_type, rocsparse_index_base base,
                                            rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csc(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(offsets, offset_type), indices_at(rows, index_type)));
  });
}

rocsparse_status rocsparse_create_const_csc_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                                  const void* offsets, const void* rows, const void* values,
                                                  rocsparse_indextype offset_type, rocsparse_indextype index_type,
                                                  rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csc(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(offsets, offset_type), indices_at(rows, index_type)));
  });
}

rocsparse_status rocsparse_create_coo_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz, void* rows,
                                            void* columns, void* values, rocsparse_indextype index_type,
                                            rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, coo(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(rows, index_type), indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_const_coo_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                                  const void* rows, const void* columns, const void* values,
                                                  rocsparse_indextype index_type, rocsparse_index_base base,
                                                  rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, coo(m, n, nnz, based(base), {values, element_type(data_type)},
                                               indices_at(rows, index_type), indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_coo_aos_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n, int64_t nnz,
                                                void* pairs, void* values, rocsparse_indextype index_type,
                                                rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(
        descr, coo_pairs(m, n, nnz, based(base), {values, element_type(data_type)}, indices_at(pairs, index_type)));
  });
}

rocsparse_status rocsparse_create_bsr_descr(rocsparse_spmat_descr* descr, int64_t mb, int64_t nb, int64_t nnzb,
                                            rocsparse_direction dir, int64_t block_dim, void* offsets, void* columns,
                                            void* values, rocsparse_indextype offset_type,
                                            rocsparse_indextype index_type, rocsparse_index_base base,
                                            rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr,
                                    blocked(csr(mb, nb, nnzb, based(base), {values, element_type(data_type)},
                                                indices_at(offsets, offset_type), indices_at(columns, index_type)),
                                            {by_columns(dir), block_dim}));
  });
}

rocsparse_status rocsparse_create_ell_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n, void* columns,
                                            void* values, int64_t ell_width, rocsparse_indextype index_type,
                                            rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(
        descr, ell(m, n, ell_width, based(base), {values, element_type(data_type)}, indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_bell_descr(rocsparse_spmat_descr* descr, int64_t m, int64_t n,
                                             rocsparse_direction dir, int64_t block_dim, int64_t ell_cols,
                                             void* columns, void* values, rocsparse_indextype index_type,
                                             rocsparse_index_base base, rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(
        descr, blocked_ell(m, n, ell_cols, {by_columns(dir), block_dim}, based(base), {values, element_type(data_type)},
                           indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_create_const_bell_descr(rocsparse_const_spmat_descr* descr, int64_t m, int64_t n,
                                                   rocsparse_direction dir, int64_t block_dim, int64_t ell_cols,
                                                   const void* columns, const void* values,
                                                   rocsparse_indextype index_type, rocsparse_index_base base,
                                                   rocsparse_datatype data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(
        descr, blocked_ell(m, n, ell_cols, {by_columns(dir), block_dim}, based(base), {values, element_type(data_type)},
                           indices_at(columns, index_type)));
  });
}

rocsparse_status rocsparse_destroy_spmat_descr(rocsparse_const_spmat_descr descr) {
  return api([&] { destroy<SparseMatrix>(descr, Cause::invalid_pointer); });
}

rocsparse_status rocsparse_csr_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz, void** offsets,
                                   void** columns, void** values, rocsparse_indextype* offset_type,
                                   rocsparse_indextype* index_type, rocsparse_index_base* base,
                                   rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csr);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, offsets, columns, values, offset_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_const_csr_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                         const void** offsets, const void** columns, const void** values,
                                         rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                         rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csr);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, offsets, columns, values, offset_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_csc_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz, void** offsets,
                                   void** rows, void** values, rocsparse_indextype* offset_type,
                                   rocsparse_indextype* index_type, rocsparse_index_base* base,
                                   rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csc);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, offsets, rows, values, offset_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_const_csc_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                         const void** offsets, const void** rows, const void** values,
                                         rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                         rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csc);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, offsets, rows, values, offset_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_coo_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz, void** rows,
                                   void** columns, void** values, rocsparse_indextype* index_type,
                                   rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, rows, columns, values, index_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_const_coo_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                         const void** rows, const void** columns, const void** values,
                                         rocsparse_indextype* index_type, rocsparse_index_base* base,
                                         rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo);
    get_arrays(matrix, data_type_of(matrix.values), m, n, nnz, rows, columns, values, index_type, index_type, base,
               data_type);
  });
}

rocsparse_status rocsparse_coo_aos_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz, void** pairs,
                                       void** values, rocsparse_indextype* index_type, rocsparse_index_base* base,
                                       rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo_pairs);
    store_all(std::tuple(m, n, nnz, pairs, values, index_type, base, data_type), matrix.rows, matrix.columns,
              matrix.entries, matrix.major.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.major)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_coo_aos_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz,
                                             const void** pairs, const void** values, rocsparse_indextype* index_type,
                                             rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo_pairs);
    store_all(std::tuple(m, n, nnz, pairs, values, index_type, base, data_type), matrix.rows, matrix.columns,
              matrix.entries, matrix.major.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.major)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_bsr_get(rocsparse_spmat_descr descr, int64_t* mb, int64_t* nb, int64_t* nnzb,
                                   rocsparse_direction* dir, int64_t* block_dim, void** offsets, void** columns,
                                   void** values, rocsparse_indextype* offset_type, rocsparse_indextype* index_type,
                                   rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::bsr);
    store_all(
        std::tuple(mb, nb, nnzb, dir, block_dim, offsets, columns, values, offset_type, index_type, base, data_type),
        matrix.rows, matrix.columns, matrix.entries, rocsparse_direction(matrix.is_by_columns), matrix.block_rows,
        matrix.major.data, matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.major)),
        rocsparse_indextype(index_type_of(matrix.minor)), rocsparse_index_base(matrix.traits.base),
        data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_bsr_get(rocsparse_const_spmat_descr descr, int64_t* mb, int64_t* nb, int64_t* nnzb,
                                         rocsparse_direction* dir, int64_t* block_dim, const void** offsets,
                                         const void** columns, const void** values, rocsparse_indextype* offset_type,
                                         rocsparse_indextype* index_type, rocsparse_index_base* base,
                                         rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::bsr);
    store_all(
        std::tuple(mb, nb, nnzb, dir, block_dim, offsets, columns, values, offset_type, index_type, base, data_type),
        matrix.rows, matrix.columns, matrix.entries, rocsparse_direction(matrix.is_by_columns), matrix.block_rows,
        matrix.major.data, matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.major)),
        rocsparse_indextype(index_type_of(matrix.minor)), rocsparse_index_base(matrix.traits.base),
        data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_ell_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, void** columns, void** values,
                                   int64_t* ell_width, rocsparse_indextype* index_type, rocsparse_index_base* base,
                                   rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::ell);
    store_all(std::tuple(m, n, columns, values, ell_width, index_type, base, data_type), matrix.rows, matrix.columns,
              matrix.minor.data, matrix.values.data, ell_width_of(matrix),
              rocsparse_indextype(index_type_of(matrix.minor)), rocsparse_index_base(matrix.traits.base),
              data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_ell_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                         const void** columns, const void** values, int64_t* ell_width,
                                         rocsparse_indextype* index_type, rocsparse_index_base* base,
                                         rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::ell);
    store_all(std::tuple(m, n, columns, values, ell_width, index_type, base, data_type), matrix.rows, matrix.columns,
              matrix.minor.data, matrix.values.data, ell_width_of(matrix),
              rocsparse_indextype(index_type_of(matrix.minor)), rocsparse_index_base(matrix.traits.base),
              data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_bell_get(rocsparse_spmat_descr descr, int64_t* m, int64_t* n, rocsparse_direction* dir,
                                    int64_t* block_dim, int64_t* ell_cols, void** columns, void** values,
                                    rocsparse_indextype* index_type, rocsparse_index_base* base,
                                    rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::blocked_ell);
    store_all(std::tuple(m, n, dir, block_dim, ell_cols, columns, values, index_type, base, data_type), matrix.height(),
              matrix.width(), rocsparse_direction(matrix.is_by_columns), matrix.block_rows, ell_width_of(matrix),
              matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.minor)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_bell_get(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n,
                                          rocsparse_direction* dir, int64_t* block_dim, int64_t* ell_cols,
                                          const void** columns, const void** values, rocsparse_indextype* index_type,
                                          rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::blocked_ell);
    store_all(std::tuple(m, n, dir, block_dim, ell_cols, columns, values, index_type, base, data_type), matrix.height(),
              matrix.width(), rocsparse_direction(matrix.is_by_columns), matrix.block_rows, ell_width_of(matrix),
              matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.minor)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}
