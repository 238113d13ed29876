// The generic interface's descriptors of sparse matrices.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz, void* offsets,
                                     void* columns, void* values, hipsparseIndexType_t offset_type,
                                     hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                     hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csr(m, n, nnz, based(base), {values, data_type},
                                               indices_at(offsets, offset_type), indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateConstCsr(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                          const void* offsets, const void* columns, const void* values,
                                          hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,
                                          hipsparseIndexBase_t base, hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csr(m, n, nnz, based(base), {values, data_type},
                                               indices_at(offsets, offset_type), indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateCsc(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz, void* offsets,
                                     void* rows, void* values, hipsparseIndexType_t offset_type,
                                     hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                     hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csc(m, n, nnz, based(base), {values, data_type},
                                               indices_at(offsets, offset_type), indices_at(rows, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateConstCsc(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                          const void* offsets, const void* rows, const void* values,
                                          hipsparseIndexType_t offset_type, hipsparseIndexType_t index_type,
                                          hipsparseIndexBase_t base, hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, csc(m, n, nnz, based(base), {values, data_type},
                                               indices_at(offsets, offset_type), indices_at(rows, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateCoo(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz, void* rows,
                                     void* columns, void* values, hipsparseIndexType_t index_type,
                                     hipsparseIndexBase_t base, hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, coo(m, n, nnz, based(base), {values, data_type},
                                               indices_at(rows, index_type), indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateConstCoo(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz,
                                          const void* rows, const void* columns, const void* values,
                                          hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                          hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, coo(m, n, nnz, based(base), {values, data_type},
                                               indices_at(rows, index_type), indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateCooAoS(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t nnz, void* pairs,
                                        void* values, hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                        hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(
        descr, coo_pairs(m, n, nnz, based(base), {values, data_type}, indices_at(pairs, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateBlockedEll(hipsparseSpMatDescr_t* descr, int64_t m, int64_t n, int64_t block_dim,
                                            int64_t ell_cols, void* columns, void* values,
                                            hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                            hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, blocked_ell(m, n, ell_cols, {true, block_dim}, based(base),
                                                       {values, data_type}, indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateConstBlockedEll(hipsparseConstSpMatDescr_t* descr, int64_t m, int64_t n,
                                                 int64_t block_dim, int64_t ell_cols, const void* columns,
                                                 const void* values, hipsparseIndexType_t index_type,
                                                 hipsparseIndexBase_t base, hipDataType data_type) {
  return api([&] {
    create_descriptor<SparseMatrix>(descr, blocked_ell(m, n, ell_cols, {true, block_dim}, based(base),
                                                       {values, data_type}, indices_at(columns, index_type)));
  });
}

hipsparseStatus_t hipsparseDestroySpMat(hipsparseConstSpMatDescr_t descr) {
  return api([&] { destroy<SparseMatrix>(descr, Cause::invalid_pointer); });
}

hipsparseStatus_t hipsparseCsrGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz, void** offsets,
                                  void** columns, void** values, hipsparseIndexType_t* offset_type,
                                  hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                  hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csr);
    get_arrays(matrix, matrix.values.type, m, n, nnz, offsets, columns, values, offset_type, index_type, base,
               data_type);
  });
}

hipsparseStatus_t hipsparseConstCsrGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                       const void** offsets, const void** columns, const void** values,
                                       hipsparseIndexType_t* offset_type, hipsparseIndexType_t* index_type,
                                       hipsparseIndexBase_t* base, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csr);
    get_arrays(matrix, matrix.values.type, m, n, nnz, offsets, columns, values, offset_type, index_type, base,
               data_type);
  });
}

hipsparseStatus_t hipsparseCscGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz, void** offsets,
                                  void** rows, void** values, hipsparseIndexType_t* offset_type,
                                  hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                  hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csc);
    get_arrays(matrix, matrix.values.type, m, n, nnz, offsets, rows, values, offset_type, index_type, base, data_type);
  });
}

hipsparseStatus_t hipsparseConstCscGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                       const void** offsets, const void** rows, const void** values,
                                       hipsparseIndexType_t* offset_type, hipsparseIndexType_t* index_type,
                                       hipsparseIndexBase_t* base, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::csc);
    get_arrays(matrix, matrix.values.type, m, n, nnz, offsets, rows, values, offset_type, index_type, base, data_type);
  });
}

hipsparseStatus_t hipsparseCooGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz, void** rows,
                                  void** columns, void** values, hipsparseIndexType_t* index_type,
                                  hipsparseIndexBase_t* base, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo);
    get_arrays(matrix, matrix.values.type, m, n, nnz, rows, columns, values, index_type, index_type, base, data_type);
  });
}

hipsparseStatus_t hipsparseConstCooGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz,
                                       const void** rows, const void** columns, const void** values,
                                       hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                       hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo);
    get_arrays(matrix, matrix.values.type, m, n, nnz, rows, columns, values, index_type, index_type, base, data_type);
  });
}

hipsparseStatus_t hipsparseCooAoSGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz, void** pairs,
                                     void** values, hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                     hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::coo_pairs);
    store_all(std::tuple(m, n, nnz, pairs, values, index_type, base, data_type), matrix.rows, matrix.columns,
              matrix.entries, matrix.major.data, matrix.values.data, hipsparseIndexType_t(index_type_of(matrix.major)),
              hipsparseIndexBase_t(matrix.traits.base), matrix.values.type);
  });
}

hipsparseStatus_t hipsparseBlockedEllGet(hipsparseSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* block_dim,
                                         int64_t* ell_cols, void** columns, void** values,
                                         hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                         hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::blocked_ell);
    store_all(std::tuple(m, n, block_dim, ell_cols, columns, values, index_type, base, data_type), matrix.height(),
              matrix.width(), matrix.block_rows, ell_width_of(matrix), matrix.minor.data, matrix.values.data,
              hipsparseIndexType_t(index_type_of(matrix.minor)), hipsparseIndexBase_t(matrix.traits.base),
              matrix.values.type);
  });
}

hipsparseStatus_t hipsparseConstBlockedEllGet(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n,
                                              int64_t* block_dim, int64_t* ell_cols, const void** columns,
                                              const void** values, hipsparseIndexType_t* index_type,
                                              hipsparseIndexBase_t* base, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr, Format::blocked_ell);
    store_all(std::tuple(m, n, block_dim, ell_cols, columns, values, index_type, base, data_type), matrix.height(),
              matrix.width(), matrix.block_rows, ell_width_of(matrix), matrix.minor.data, matrix.values.data,
              hipsparseIndexType_t(index_type_of(matrix.minor)), hipsparseIndexBase_t(matrix.traits.base),
              matrix.values.type);
  });
}
