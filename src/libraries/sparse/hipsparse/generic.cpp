// The generic interface's routines that have a dense operand.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseAxpby(hipsparseHandle_t handle, const void* alpha, hipsparseConstSpVecDescr_t x,
                                 const void* beta, hipsparseDnVecDescr_t y) {
  return with_handle(handle, [&](Handle& context) {
    const Vectors vectors = vectors_of(x, y);
    add_scaled(context, scalar_for(vectors, alpha), vectors, scalar_for(vectors, beta));
  });
}

hipsparseStatus_t hipsparseGather(hipsparseHandle_t handle, hipsparseConstDnVecDescr_t y, hipsparseSpVecDescr_t x) {
  return with_handle(handle, [&](Handle& context) { gather(context, vectors_of(x, y)); });
}

hipsparseStatus_t hipsparseScatter(hipsparseHandle_t handle, hipsparseConstSpVecDescr_t x, hipsparseDnVecDescr_t y) {
  return with_handle(handle, [&](Handle& context) { scatter(context, vectors_of(x, y)); });
}

hipsparseStatus_t hipsparseRot(hipsparseHandle_t handle, const void* c, const void* s, hipsparseSpVecDescr_t x,
                               hipsparseDnVecDescr_t y) {
  return with_handle(handle, [&](Handle& context) {
    const Vectors vectors = vectors_of(x, y);
    rotate(context, vectors, scalar_for(vectors, c), scalar_for(vectors, s));
  });
}

hipsparseStatus_t hipsparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t, hipsparseConstSpVecDescr_t x,
                                           hipsparseConstDnVecDescr_t y, void*, hipDataType, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    vectors_of(x, y);
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSpVV(hipsparseHandle_t handle, hipsparseOperation_t trans, hipsparseConstSpVecDescr_t x,
                                hipsparseConstDnVecDescr_t y, void* result, hipDataType compute_type, void*) {
  return with_handle(
      handle, [&](Handle& context) { dot(context, vectors_of(x, y), operation(trans), {result, compute_type}); });
}

hipsparseStatus_t hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans, const void*,
                                           hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void*,
                                           hipsparseDnVecDescr_t y, hipDataType compute_type, hipsparseSpMVAlg_t,
                                           size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, sparse_matrix_of(a).after(operation(trans)), dense_vector_of(x), dense_vector_of(y));
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans, const void*,
                                           hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void*,
                                           hipsparseDnVecDescr_t y, hipDataType compute_type, hipsparseSpMVAlg_t,
                                           void*) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, sparse_matrix_of(a).after(operation(trans)), dense_vector_of(x), dense_vector_of(y));
  });
}

hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t trans, const void* alpha,
                                hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void* beta,
                                hipsparseDnVecDescr_t y, hipDataType compute_type, hipsparseSpMVAlg_t alg, void*) {
  return with_handle(handle, [&](Handle& context) {
    index_in(alg, 0, 4);
    multiply(context, {alpha, compute_type}, sparse_matrix_of(a).after(operation(trans)), dense_vector_of(x),
             {beta, compute_type}, dense_vector_of(y));
  });
}

hipsparseStatus_t hipsparseSpMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                           hipsparseOperation_t trans_b, const void*, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnMatDescr_t b, const void*, hipsparseDnMatDescr_t c,
                                           hipDataType compute_type, hipsparseSpMMAlg_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, sparse_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), dense_matrix_of(c));
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSpMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                           hipsparseOperation_t trans_b, const void*, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnMatDescr_t b, const void*, hipsparseDnMatDescr_t c,
                                           hipDataType compute_type, hipsparseSpMMAlg_t, void*) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, sparse_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), dense_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b,
                                const void* alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                const void* beta, hipsparseDnMatDescr_t c, hipDataType compute_type,
                                hipsparseSpMMAlg_t alg, void*) {
  return with_handle(handle, [&](Handle& context) {
    index_in(alg, 0, 13);
    multiply(context, {alpha, compute_type}, sparse_matrix_of(a).after(operation(trans_a)),
             dense_matrix_of(b).after(operation(trans_b)), {beta, compute_type}, dense_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSDDMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                            hipsparseOperation_t trans_b, const void*, hipsparseConstDnMatDescr_t a,
                                            hipsparseConstDnMatDescr_t b, const void*, hipsparseSpMatDescr_t c,
                                            hipDataType compute_type, hipsparseSDDMMAlg_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, dense_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), sparse_matrix_of(c));
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSDDMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                            hipsparseOperation_t trans_b, const void*, hipsparseConstDnMatDescr_t a,
                                            hipsparseConstDnMatDescr_t b, const void*, hipsparseSpMatDescr_t c,
                                            hipDataType compute_type, hipsparseSDDMMAlg_t, void*) {
  return with_handle(handle, [&](Handle&) {
    check_product(compute_type, dense_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), sparse_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSDDMM(hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b,
                                 const void* alpha, hipsparseConstDnMatDescr_t a, hipsparseConstDnMatDescr_t b,
                                 const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                                 hipsparseSDDMMAlg_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    multiply_sampled(context, {alpha, compute_type}, dense_matrix_of(a).after(operation(trans_a)),
                     dense_matrix_of(b).after(operation(trans_b)), {beta, compute_type}, sparse_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t* descr) {
  return api([&] { create<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t* descr) {
  return api([&] { create<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t descr) {
  return api([&] { destroy_if_given<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t descr) {
  return api([&] { destroy_if_given<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpSV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans, const void*,
                                           hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                                           hipsparseDnVecDescr_t y, hipDataType, hipsparseSpSVAlg_t,
                                           hipsparseSpSVDescr_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_system(sparse_matrix_of(a).after(operation(trans)), dense_vector_of(x), dense_vector_of(y));
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSpSV_analysis(hipsparseHandle_t handle, hipsparseOperation_t trans, const void*,
                                         hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                                         hipsparseDnVecDescr_t y, hipDataType, hipsparseSpSVAlg_t,
                                         hipsparseSpSVDescr_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info), sparse_matrix_of(a).after(operation(trans)), dense_vector_of(x),
                  dense_vector_of(y));
  });
}

hipsparseStatus_t hipsparseSpSV_solve(hipsparseHandle_t handle, hipsparseOperation_t trans, const void* alpha,
                                      hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x,
                                      hipsparseDnVecDescr_t y, hipDataType compute_type, hipsparseSpSVAlg_t,
                                      hipsparseSpSVDescr_t info) {
  return with_handle(handle, [&](Handle& context) {
    solve(context, *analysis_of(info), {alpha, compute_type}, sparse_matrix_of(a).after(operation(trans)),
          dense_vector_of(x), dense_vector_of(y));
  });
}

hipsparseStatus_t hipsparseSpSM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                           hipsparseOperation_t trans_b, const void*, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType,
                                           hipsparseSpSMAlg_t, hipsparseSpSMDescr_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_system(sparse_matrix_of(a).after(operation(trans_a)), dense_matrix_of(b).after(operation(trans_b)),
                 dense_matrix_of(c));
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSpSM_analysis(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                         hipsparseOperation_t trans_b, const void*, hipsparseConstSpMatDescr_t a,
                                         hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType,
                                         hipsparseSpSMAlg_t, hipsparseSpSMDescr_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info), sparse_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), dense_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                      hipsparseOperation_t trans_b, const void* alpha, hipsparseConstSpMatDescr_t a,
                                      hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType compute_type,
                                      hipsparseSpSMAlg_t, hipsparseSpSMDescr_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve(context, *analysis_of(info), {alpha, compute_type}, sparse_matrix_of(a).after(operation(trans_a)),
          dense_matrix_of(b).after(operation(trans_b)), dense_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSparseToDense_bufferSize(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t a,
                                                    hipsparseDnMatDescr_t b, hipsparseSparseToDenseAlg_t,
                                                    size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    sparse_matrix_of(a);
    dense_matrix_of(b);
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseSparseToDense(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t a,
                                         hipsparseDnMatDescr_t b, hipsparseSparseToDenseAlg_t, void*) {
  return with_handle(handle, [&](Handle& context) { make_dense(context, sparse_matrix_of(a), dense_matrix_of(b)); });
}

hipsparseStatus_t hipsparseDenseToSparse_bufferSize(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                    hipsparseSpMatDescr_t b, hipsparseDenseToSparseAlg_t,
                                                    size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    dense_matrix_of(a);
    sparse_matrix_of(b);
    report_buffer(buffer_size);
  });
}

hipsparseStatus_t hipsparseDenseToSparse_analysis(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                  hipsparseSpMatDescr_t b, hipsparseDenseToSparseAlg_t, void*) {
  return with_handle(handle,
                     [&](Handle& context) { resize_for(context, dense_matrix_of(a), *object<SparseMatrix>(b)); });
}

hipsparseStatus_t hipsparseDenseToSparse_convert(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t a,
                                                 hipsparseSpMatDescr_t b, hipsparseDenseToSparseAlg_t, void*) {
  return with_handle(handle, [&](Handle& context) { convert(context, dense_matrix_of(a), sparse_matrix_of(b)); });
}
