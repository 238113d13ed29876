// Reading and changing single properties of sparse matrices' descriptors.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_csr_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::csr, offsets, columns, values); });
}

rocsparse_status rocsparse_csc_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* rows, void* values) {
  return api([&] { set_arrays(descr, Format::csc, offsets, rows, values); });
}

rocsparse_status rocsparse_coo_set_pointers(rocsparse_spmat_descr descr, void* rows, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::coo, rows, columns, values); });
}

rocsparse_status rocsparse_coo_aos_set_pointers(rocsparse_spmat_descr descr, void* pairs, void* values) {
  return api([&] { set_arrays(descr, Format::coo_pairs, pairs, nullptr, values); });
}

rocsparse_status rocsparse_bsr_set_pointers(rocsparse_spmat_descr descr, void* offsets, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::bsr, offsets, columns, values); });
}

rocsparse_status rocsparse_ell_set_pointers(rocsparse_spmat_descr descr, void* columns, void* values) {
  return api([&] { set_arrays(descr, Format::ell, nullptr, columns, values); });
}

rocsparse_status rocsparse_spmat_get_size(rocsparse_const_spmat_descr descr, int64_t* m, int64_t* n, int64_t* nnz) {
  return api([&] {
    const Matrix matrix = sparse_matrix_of(descr);
    store_all(std::tuple(m, n, nnz), matrix.rows, matrix.columns, matrix.entries);
  });
}

rocsparse_status rocsparse_spmat_get_format(rocsparse_const_spmat_descr descr, rocsparse_format* format) {
  return api([&] { deref(format) = format_of(sparse_matrix_of(descr)); });
}

rocsparse_status rocsparse_spmat_get_index_base(rocsparse_const_spmat_descr descr, rocsparse_index_base* base) {
  return api([&] { deref(base) = rocsparse_index_base(sparse_matrix_of(descr).traits.base); });
}

rocsparse_status rocsparse_spmat_get_nnz(rocsparse_const_spmat_descr descr, int64_t* nnz) {
  return api([&] { deref(nnz) = sparse_matrix_of(descr).entries; });
}

rocsparse_status rocsparse_spmat_get_strided_batch(rocsparse_const_spmat_descr descr, int* batch_count) {
  return api([&] { deref(batch_count) = int(sparse_matrix_of(descr).batches); });
}

rocsparse_status rocsparse_spmat_get_values(rocsparse_spmat_descr descr, void** values) {
  return api([&] { deref(values) = sparse_matrix_of(descr).values.data; });
}

rocsparse_status rocsparse_const_spmat_get_values(rocsparse_const_spmat_descr descr, const void** values) {
  return api([&] { deref(values) = sparse_matrix_of(descr).values.data; });
}

rocsparse_status rocsparse_spmat_set_values(rocsparse_spmat_descr descr, void* values) {
  return api([&] { set_values(*object<SparseMatrix>(descr), values); });
}

rocsparse_status rocsparse_spmat_set_nnz(rocsparse_spmat_descr descr, int64_t nnz) {
  return api([&] {
    Matrix& matrix = object<SparseMatrix>(descr)->matrix;
    need(!matrix.is_ell());
    need_sizes({nnz});
    need(nnz <= INT64_MAX / matrix.block_size(), Cause::invalid_size);
    matrix.entries = nnz;
  });
}

rocsparse_status rocsparse_spmat_set_strided_batch(rocsparse_spmat_descr descr, int batch_count) {
  return api([&] {
    const auto sparse = object<SparseMatrix>(descr);
    set_batch(*sparse, batch_count, sparse->matrix.offset_stride, sparse->matrix.stride);
  });
}

rocsparse_status rocsparse_coo_set_strided_batch(rocsparse_spmat_descr descr, int batch_count, int64_t batch_stride) {
  return api([&] { set_batch(*object<SparseMatrix>(descr), batch_count, 0, batch_stride); });
}

rocsparse_status rocsparse_csr_set_strided_batch(rocsparse_spmat_descr descr, int batch_count, int64_t offset_stride,
                                                 int64_t batch_stride) {
  return api([&] { set_batch(*object<SparseMatrix>(descr), batch_count, offset_stride, batch_stride); });
}

rocsparse_status rocsparse_csc_set_strided_batch(rocsparse_spmat_descr descr, int batch_count, int64_t offset_stride,
                                                 int64_t batch_stride) {
  return api([&] { set_batch(*object<SparseMatrix>(descr), batch_count, offset_stride, batch_stride); });
}

rocsparse_status rocsparse_spmat_get_attribute(rocsparse_const_spmat_descr descr, rocsparse_spmat_attribute attribute,
                                               void* data, size_t data_size) {
  return api([&] {
    need(data_size == sizeof(int), Cause::invalid_size);
    deref(static_cast<int*>(data)) = get_trait(sparse_matrix_of(descr).traits, Trait(index_in(attribute, 0, 3)));
  });
}

rocsparse_status rocsparse_spmat_set_attribute(rocsparse_spmat_descr descr, rocsparse_spmat_attribute attribute,
                                               const void* data, size_t data_size) {
  return api([&] {
    set_trait(object<SparseMatrix>(descr)->matrix.traits, Trait(index_in(attribute, 0, 3)), int_at(data, data_size));
  });
}
