// The generic interface's descriptors of vectors and dense matrices.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_create_spvec_descr(rocsparse_spvec_descr* descr, int64_t size, int64_t nnz, void* indices,
                                              void* values, rocsparse_indextype index_type, rocsparse_index_base base,
                                              rocsparse_datatype data_type) {
  return api([&] {
    need(nnz <= size, Cause::invalid_size);
    create_descriptor<SparseVector>(descr, sparse_vector(size, nnz, based(base), {values, element_type(data_type)},
                                                         indices_at(indices, index_type)));
  });
}

rocsparse_status rocsparse_create_const_spvec_descr(rocsparse_const_spvec_descr* descr, int64_t size, int64_t nnz,
                                                    const void* indices, const void* values,
                                                    rocsparse_indextype index_type, rocsparse_index_base base,
                                                    rocsparse_datatype data_type) {
  return api([&] {
    need(nnz <= size, Cause::invalid_size);
    create_descriptor<SparseVector>(descr, sparse_vector(size, nnz, based(base), {values, element_type(data_type)},
                                                         indices_at(indices, index_type)));
  });
}

rocsparse_status rocsparse_destroy_spvec_descr(rocsparse_const_spvec_descr descr) {
  return api([&] { destroy<SparseVector>(descr, Cause::invalid_pointer); });
}

rocsparse_status rocsparse_spvec_get(rocsparse_spvec_descr descr, int64_t* size, int64_t* nnz, void** indices,
                                     void** values, rocsparse_indextype* index_type, rocsparse_index_base* base,
                                     rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_vector_of(descr);
    store_all(std::tuple(size, nnz, indices, values, index_type, base, data_type), matrix.columns, matrix.entries,
              matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.minor)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_spvec_get(rocsparse_const_spvec_descr descr, int64_t* size, int64_t* nnz,
                                           const void** indices, const void** values, rocsparse_indextype* index_type,
                                           rocsparse_index_base* base, rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = sparse_vector_of(descr);
    store_all(std::tuple(size, nnz, indices, values, index_type, base, data_type), matrix.columns, matrix.entries,
              matrix.minor.data, matrix.values.data, rocsparse_indextype(index_type_of(matrix.minor)),
              rocsparse_index_base(matrix.traits.base), data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_spvec_get_index_base(rocsparse_const_spvec_descr descr, rocsparse_index_base* base) {
  return api([&] { deref(base) = rocsparse_index_base(sparse_vector_of(descr).traits.base); });
}

rocsparse_status rocsparse_spvec_get_values(rocsparse_spvec_descr descr, void** values) {
  return api([&] { deref(values) = sparse_vector_of(descr).values.data; });
}

rocsparse_status rocsparse_const_spvec_get_values(rocsparse_const_spvec_descr descr, const void** values) {
  return api([&] { deref(values) = sparse_vector_of(descr).values.data; });
}

rocsparse_status rocsparse_spvec_set_values(rocsparse_spvec_descr descr, void* values) {
  return api([&] { set_values(*object<SparseVector>(descr), values); });
}

rocsparse_status rocsparse_create_dnvec_descr(rocsparse_dnvec_descr* descr, int64_t size, void* values,
                                              rocsparse_datatype data_type) {
  return api([&] { create_descriptor<DenseVector>(descr, dense_vector(size, {values, element_type(data_type)})); });
}

rocsparse_status rocsparse_create_const_dnvec_descr(rocsparse_const_dnvec_descr* descr, int64_t size,
                                                    const void* values, rocsparse_datatype data_type) {
  return api([&] { create_descriptor<DenseVector>(descr, dense_vector(size, {values, element_type(data_type)})); });
}

rocsparse_status rocsparse_destroy_dnvec_descr(rocsparse_const_dnvec_descr descr) {
  return api([&] { destroy<DenseVector>(descr, Cause::invalid_pointer); });
}

rocsparse_status rocsparse_dnvec_get(rocsparse_dnvec_descr descr, int64_t* size, void** values,
                                     rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = dense_vector_of(descr);
    store_all(std::tuple(size, values, data_type), matrix.rows, matrix.values.data, data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_const_dnvec_get(rocsparse_const_dnvec_descr descr, int64_t* size, const void** values,
                                           rocsparse_datatype* data_type) {
  return api([&] {
    const Matrix matrix = dense_vector_of(descr);
    store_all(std::tuple(size, values, data_type), matrix.rows, matrix.values.data, data_type_of(matrix.values));
  });
}

rocsparse_status rocsparse_dnvec_get_values(rocsparse_dnvec_descr descr, void** values) {
  return api([&] { deref(values) = dense_vector_of(descr).values.data; });
}

rocsparse_status rocsparse_const_dnvec_get_values(rocsparse_const_dnvec_descr descr, const void** values) {
  return api([&] { deref(values) = dense_vector_of(descr).values.data; });
}

rocsparse_status rocsparse_dnvec_set_values(rocsparse_dnvec_descr descr, void* values) {
  return api([&] { set_values(*object<DenseVector>(descr), values); });
}

rocsparse_status rocsparse_create_dnmat_descr(rocsparse_dnmat_descr* descr, int64_t m, int64_t n, int64_t ld,
                                              void* values, rocsparse_datatype data_type, rocsparse_order order) {
  return api([&] {
    create_descriptor<DenseMatrix>(descr, dense(m, n, {values, element_type(data_type)}, ld, by_columns(order)));
  });
}

rocsparse_status rocsparse_create_const_dnmat_descr(rocsparse_const_dnmat_descr* descr, int64_t m, int64_t n,
                                                    int64_t ld, const void* values, rocsparse_datatype data_type,
                                                    rocsparse_order order) {
  return api([&] {
    create_descriptor<DenseMatrix>(descr, dense(m, n, {values, element_type(data_type)}, ld, by_columns(order)));
  });
}

rocsparse_status rocsparse_destroy_dnmat_descr(rocsparse_const_dnmat_descr descr) {
  return api([&] { destroy<DenseMatrix>(descr, Cause::invalid_pointer); });
}

rocsparse_status rocsparse_dnmat_get(rocsparse_dnmat_descr descr, int64_t* m, int64_t* n, int64_t* ld, void** values,
                                     rocsparse_datatype* data_type, rocsparse_order* order) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(m, n, ld, values, data_type, order), matrix.rows, matrix.columns, matrix.leading,
              matrix.values.data, data_type_of(matrix.values), order_of(matrix));
  });
}

rocsparse_status rocsparse_const_dnmat_get(rocsparse_const_dnmat_descr descr, int64_t* m, int64_t* n, int64_t* ld,
                                           const void** values, rocsparse_datatype* data_type, rocsparse_order* order) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(m, n, ld, values, data_type, order), matrix.rows, matrix.columns, matrix.leading,
              matrix.values.data, data_type_of(matrix.values), order_of(matrix));
  });
}

rocsparse_status rocsparse_dnmat_get_values(rocsparse_dnmat_descr descr, void** values) {
  return api([&] { deref(values) = dense_matrix_of(descr).values.data; });
}

rocsparse_status rocsparse_const_dnmat_get_values(rocsparse_const_dnmat_descr descr, const void** values) {
  return api([&] { deref(values) = dense_matrix_of(descr).values.data; });
}

rocsparse_status rocsparse_dnmat_get_strided_batch(rocsparse_const_dnmat_descr descr, int* batch_count,
                                                   int64_t* batch_stride) {
  return api([&] {
    const Matrix matrix = dense_matrix_of(descr);
    store_all(std::tuple(batch_count, batch_stride), int(matrix.batches), matrix.stride);
  });
}

rocsparse_status rocsparse_dnmat_set_values(rocsparse_dnmat_descr descr, void* values) {
  return api([&] { set_values(*object<DenseMatrix>(descr), values); });
}

rocsparse_status rocsparse_dnmat_set_strided_batch(rocsparse_dnmat_descr descr, int batch_count, int64_t batch_stride) {
  return api([&] { set_batch(*object<DenseMatrix>(descr), batch_count, 0, batch_stride); });
}
