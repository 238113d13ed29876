// Reading and changing single properties of sparse matrices' descriptors.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t descr, void* offsets, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::csr, offsets, columns, values); });
}

hipsparseStatus_t hipsparseCscSetPointers(hipsparseSpMatDescr_t descr, void* offsets, void* rows, void* values) {
  return api([&] { set_arrays(descr, Format::csc, offsets, rows, values); });
}

hipsparseStatus_t hipsparseCooSetPointers(hipsparseSpMatDescr_t descr, void* rows, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::coo, rows, columns, values); });
}

hipsparseStatus_t hipsparseSpMatGetSize(hipsparseConstSpMatDescr_t descr, int64_t* m, int64_t* n, int64_t* nnz) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr);
    store_all(std::tuple(m, n, nnz), matrix.rows, matrix.columns, matrix.entries);
  });
}

hipsparseStatus_t hipsparseSpMatGetFormat(hipsparseConstSpMatDescr_t descr, hipsparseFormat_t* format) {
  return api([&] { deref(format) = format_of(sparse_matrix_of(descr)); });
}

hipsparseStatus_t hipsparseSpMatGetIndexBase(hipsparseConstSpMatDescr_t descr, hipsparseIndexBase_t* base) {
  return api([&] { deref(base) = hipsparseIndexBase_t(sparse_matrix_of(descr).traits.base); });
}

hipsparseStatus_t hipsparseSpMatGetStridedBatch(hipsparseConstSpMatDescr_t descr, int* batch_count) {
  return api([&] { deref(batch_count) = int(sparse_matrix_of(descr).batches); });
}

hipsparseStatus_t hipsparseSpMatGetValues(hipsparseSpMatDescr_t descr, void** values) {
  return api([&] { deref(values) = sparse_matrix_of(descr).values.data; });
}

hipsparseStatus_t hipsparseConstSpMatGetValues(hipsparseConstSpMatDescr_t descr, const void** values) {
  return api([&] { deref(values) = sparse_matrix_of(descr).values.data; });
}

hipsparseStatus_t hipsparseSpMatSetValues(hipsparseSpMatDescr_t descr, void* values) {
  return api([&] { set_values(*object<SparseMatrix>(descr), values); });
}

hipsparseStatus_t hipsparseSpMatSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count) {
  return api([&] {
    const auto sparse = object<SparseMatrix>(descr);
    set_batch(*sparse, batch_count, sparse->matrix.offset_stride, sparse->matrix.stride);
  });
}

hipsparseStatus_t hipsparseCooSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count, int64_t batch_stride) {
  return api([&] { set_batch(*object<SparseMatrix>(descr), batch_count, 0, batch_stride); });
}

hipsparseStatus_t hipsparseCsrSetStridedBatch(hipsparseSpMatDescr_t descr, int batch_count, int64_t offset_stride,
                                              int64_t batch_stride) {
  return api([&] { set_batch(*object<SparseMatrix>(descr), batch_count, offset_stride, batch_stride); });
}

hipsparseStatus_t hipsparseSpMatGetAttribute(hipsparseConstSpMatDescr_t descr, hipsparseSpMatAttribute_t attribute,
                                             void* data, size_t data_size) {
  return api([&] {
    need(data_size == sizeof(int), Cause::invalid_size);
    deref(static_cast<int*>(data)) = get_trait(sparse_matrix_of(descr).traits, Trait(index_in(attribute, 0, 1)));
  });
}

hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t descr, hipsparseSpMatAttribute_t attribute,
                                             const void* data, size_t data_size) {
  return api([&] {
    set_trait(object<SparseMatrix>(descr)->matrix.traits, Trait(index_in(attribute, 0, 1)), int_at(data, data_size));
  });
}
