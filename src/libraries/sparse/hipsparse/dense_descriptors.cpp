// The generic interface's descriptors of vectors and dense matrices.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseCreateSpVec(hipsparseSpVecDescr_t* descr, int64_t size, int64_t nnz, void* indices,
                                       void* values, hipsparseIndexType_t index_type, hipsparseIndexBase_t base,
                                       hipDataType data_type) {
  return api([&] {
    need(nnz <= size, Cause::invalid_size);
    create_descriptor<SparseVector>(
        descr, sparse_vector(size, nnz, based(base), {values, data_type}, indices_at(indices, index_type)));
  });
}

hipsparseStatus_t hipsparseCreateConstSpVec(hipsparseConstSpVecDescr_t* descr, int64_t size, int64_t nnz,
                                            const void* indices, const void* values, hipsparseIndexType_t index_type,
                                            hipsparseIndexBase_t base, hipDataType data_type) {
  return api([&] {
    need(nnz <= size, Cause::invalid_size);
    create_descriptor<SparseVector>(
        descr, sparse_vector(size, nnz, based(base), {values, data_type}, indices_at(indices, index_type)));
  });
}

hipsparseStatus_t hipsparseDestroySpVec(hipsparseConstSpVecDescr_t descr) {
  return api([&] { destroy<SparseVector>(descr, Cause::invalid_pointer); });
}

hipsparseStatus_t hipsparseSpVecGet(hipsparseSpVecDescr_t descr, int64_t* size, int64_t* nnz, void** indices,
                                    void** values, hipsparseIndexType_t* index_type, hipsparseIndexBase_t* base,
                                    hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_vector_of(descr);
    store_all(std::tuple(size, nnz, indices, values, index_type, base, data_type), matrix.columns, matrix.entries,
              matrix.minor.data, matrix.values.data, hipsparseIndexType_t(index_type_of(matrix.minor)),
              hipsparseIndexBase_t(matrix.traits.base), matrix.values.type);
  });
}

hipsparseStatus_t hipsparseConstSpVecGet(hipsparseConstSpVecDescr_t descr, int64_t* size, int64_t* nnz,
                                         const void** indices, const void** values, hipsparseIndexType_t* index_type,
                                         hipsparseIndexBase_t* base, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = sparse_vector_of(descr);
    store_all(std::tuple(size, nnz, indices, values, index_type, base, data_type), matrix.columns, matrix.entries,
              matrix.minor.data, matrix.values.data, hipsparseIndexType_t(index_type_of(matrix.minor)),
              hipsparseIndexBase_t(matrix.traits.base), matrix.values.type);
  });
}

hipsparseStatus_t hipsparseSpVecGetIndexBase(hipsparseConstSpVecDescr_t descr, hipsparseIndexBase_t* base) {
  return api([&] { deref(base) = hipsparseIndexBase_t(sparse_vector_of(descr).traits.base); });
}

hipsparseStatus_t hipsparseSpVecGetValues(hipsparseSpVecDescr_t descr, void** values) {
  return api([&] { deref(values) = sparse_vector_of(descr).values.data; });
}

hipsparseStatus_t hipsparseConstSpVecGetValues(hipsparseConstSpVecDescr_t descr, const void** values) {
  return api([&] { deref(values) = sparse_vector_of(descr).values.data; });
}

hipsparseStatus_t hipsparseSpVecSetValues(hipsparseSpVecDescr_t descr, void* values) {
  return api([&] { set_values(*object<SparseVector>(descr), values); });
}

hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t* descr, int64_t size, void* values,
                                       hipDataType data_type) {
  return api([&] { create_descriptor<DenseVector>(descr, dense_vector(size, {values, data_type})); });
}

hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t* descr, int64_t size, const void* values,
                                            hipDataType data_type) {
  return api([&] { create_descriptor<DenseVector>(descr, dense_vector(size, {values, data_type})); });
}

hipsparseStatus_t hipsparseDestroyDnVec(hipsparseConstDnVecDescr_t descr) {
  return api([&] { destroy<DenseVector>(descr, Cause::invalid_pointer); });
}

hipsparseStatus_t hipsparseDnVecGet(hipsparseDnVecDescr_t descr, int64_t* size, void** values, hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = dense_vector_of(descr);
    store_all(std::tuple(size, values, data_type), matrix.rows, matrix.values.data, matrix.values.type);
  });
}

hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t descr, int64_t* size, const void** values,
                                         hipDataType* data_type) {
  return api([&] {
    const Matrix matrix = dense_vector_of(descr);
    store_all(std::tuple(size, values, data_type), matrix.rows, matrix.values.data, matrix.values.type);
  });
}

hipsparseStatus_t hipsparseDnVecGetValues(hipsparseDnVecDescr_t descr, void** values) {
  return api([&] { deref(values) = dense_vector_of(descr).values.data; });
}

hipsparseStatus_t hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t descr, const void** values) {
  return api([&] { deref(values) = dense_vector_of(descr).values.data; });
}

hipsparseStatus_t hipsparseDnVecSetValues(hipsparseDnVecDescr_t descr, void* values) {
  return api([&] { set_values(*object<DenseVector>(descr), values); });
}

hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t* descr, int64_t m, int64_t n, int64_t ld, void* values,
                                       hipDataType data_type, hipsparseOrder_t order) {
  return api([&] { create_descriptor<DenseMatrix>(descr, dense(m, n, {values, data_type}, ld, by_columns(order))); });
}

hipsparseStatus_t hipsparseCreateConstDnMat(hipsparseConstDnMatDescr_t* descr, int64_t m, int64_t n, int64_t ld,
                                            const void* values, hipDataType data_type, hipsparseOrder_t order) {
  return api([&] { create_descriptor<DenseMatrix>(descr, dense(m, n, {values, data_type}, ld, by_columns(order))); });
}

hipsparseStatus_t hipsparseDestroyDnMat(hipsparseConstDnMatDescr_t descr) {
  return api([&] { destroy<DenseMatrix>(descr, Cause::invalid_pointer); });
}

hipsparseStatus_t hipsparseDnMatGet(hipsparseDnMatDescr_t descr, int64_t* m, int64_t* n, int64_t* ld, void** values,
                                    hipDataType* data_type, hipsparseOrder_t* order) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(m, n, ld, values, data_type, order), matrix.rows, matrix.columns, matrix.leading,
              matrix.values.data, matrix.values.type, order_of(matrix));
  });
}

hipsparseStatus_t hipsparseConstDnMatGet(hipsparseConstDnMatDescr_t descr, int64_t* m, int64_t* n, int64_t* ld,
                                         const void** values, hipDataType* data_type, hipsparseOrder_t* order) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(m, n, ld, values, data_type, order), matrix.rows, matrix.columns, matrix.leading,
              matrix.values.data, matrix.values.type, order_of(matrix));
  });
}

hipsparseStatus_t hipsparseDnMatGetValues(hipsparseDnMatDescr_t descr, void** values) {
  return api([&] { deref(values) = dense_matrix_of(descr).values.data; });
}

hipsparseStatus_t hipsparseConstDnMatGetValues(hipsparseConstDnMatDescr_t descr, const void** values) {
  return api([&] { deref(values) = dense_matrix_of(descr).values.data; });
}

hipsparseStatus_t hipsparseDnMatGetStridedBatch(hipsparseConstDnMatDescr_t descr, int* batch_count,
                                                int64_t* batch_stride) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(batch_count, batch_stride), int(matrix.batches), matrix.stride);
  });
}

hipsparseStatus_t hipsparseDnMatSetValues(hipsparseDnMatDescr_t descr, void* values) {
  return api([&] { set_values(*object<DenseMatrix>(descr), values); });
}

hipsparseStatus_t hipsparseDnMatSetStridedBatch(hipsparseDnMatDescr_t descr, int batch_count, int64_t batch_stride) {
  return api([&] { set_batch(*object<DenseMatrix>(descr), batch_count, 0, batch_stride); });
}
