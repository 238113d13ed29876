// The generic interface's routines whose operands are all sparse.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

namespace {

/// The factors of a product into `c`. Refuses descriptors that do not agree.
Terms checked_factors(hipsparseOperation_t on_a, hipsparseOperation_t on_b, const void* a, const void* b,
                      const void* c) {
  const Terms terms{sparse_matrix_of(a).after(operation(on_a)), sparse_matrix_of(b).after(operation(on_b))};
  check_terms(terms, sparse_matrix_of(c));
  return terms;
}

}  // namespace

hipsparseStatus_t hipsparseSpGEMM_createDescr(hipsparseSpGEMMDescr_t* descr) {
  return api([&] { create<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpGEMM_destroyDescr(hipsparseSpGEMMDescr_t descr) {
  return api([&] { destroy_if_given<Analysis>(descr); });
}

hipsparseStatus_t hipsparseSpGEMM_workEstimation(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                 hipsparseOperation_t trans_b, const void*,
                                                 hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                                                 const void*, hipsparseSpMatDescr_t c, hipDataType,
                                                 hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t info,
                                                 size_t* buffer_size1, void* external_buffer1) {
  return with_handle(handle, [&](Handle& context) {
    // As on ROCm, C's size is known from here on. Its arrays are needed only when the result is copied.
    const auto analysis = analysis_of(info);
    const Terms terms = checked_factors(trans_a, trans_b, a, b, c);
    if (external_buffer1 == nullptr) return report_buffer(buffer_size1);
    Matrix& result = object<SparseMatrix>(c)->matrix;
    result.entries = analysis->entries = count_combined(context, terms, result.without_offsets());
  });
}

hipsparseStatus_t hipsparseSpGEMMreuse_workEstimation(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                                      hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
                                                      hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c,
                                                      hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t info,
                                                      size_t* buffer_size1, void* external_buffer1) {
  return with_handle(handle, [&](Handle& context) {
    // As on ROCm, C's size is known from here on. Its arrays are needed only when the result is copied.
    const auto analysis = analysis_of(info);
    const Terms terms = checked_factors(trans_a, trans_b, a, b, c);
    if (external_buffer1 == nullptr) return report_buffer(buffer_size1);
    Matrix& result = object<SparseMatrix>(c)->matrix;
    result.entries = analysis->entries = count_combined(context, terms, result.without_offsets());
  });
}

hipsparseStatus_t hipsparseSpGEMM_compute(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                          hipsparseOperation_t trans_b, const void* alpha, hipsparseConstSpMatDescr_t a,
                                          hipsparseConstSpMatDescr_t b, const void*, hipsparseSpMatDescr_t c,
                                          hipDataType compute_type, hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t info,
                                          size_t* buffer_size2, void* external_buffer2) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    const Terms terms = checked_factors(trans_a, trans_b, a, b, c);
    need(analysis->entries != kUntold);
    Matrix& result = object<SparseMatrix>(c)->matrix;
    result.entries = analysis->entries;
    if (external_buffer2 == nullptr) {
      deref(buffer_size2) = bytes_to_hold(result);
      return;
    }
    const Matrix held = held_in(external_buffer2, result);
    combine(context, {alpha, compute_type}, terms, {}, held);
    analysis->product = held;
  });
}

hipsparseStatus_t hipsparseSpGEMM_copy(hipsparseHandle_t handle, hipsparseOperation_t, hipsparseOperation_t,
                                       const void*, hipsparseConstSpMatDescr_t, hipsparseConstSpMatDescr_t,
                                       const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                                       hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t info) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    need(analysis->product.has_value());
    copy_held(context, *analysis->product, {beta, compute_type}, sparse_matrix_of(c));
  });
}

hipsparseStatus_t hipsparseSpGEMMreuse_nnz(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                           hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
                                           hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c, hipsparseSpGEMMAlg_t,
                                           hipsparseSpGEMMDescr_t info, size_t* buffer_size2, void* external_buffer2,
                                           size_t* buffer_size3, void* external_buffer3, size_t* buffer_size4,
                                           void* external_buffer4) {
  return with_handle(handle, [&](Handle&) {
    const auto analysis = analysis_of(info);
    checked_factors(trans_a, trans_b, a, b, c);
    need_pointers({buffer_size2, buffer_size3, buffer_size4});
    const bool is_query = external_buffer2 == nullptr;
    need((external_buffer3 == nullptr) == is_query && (external_buffer4 == nullptr) == is_query);
    need(is_query || analysis->entries != kUntold);
    if (is_query) *buffer_size2 = *buffer_size3 = *buffer_size4 = kBufferBytes;
  });
}

hipsparseStatus_t hipsparseSpGEMMreuse_copy(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                            hipsparseOperation_t trans_b, hipsparseConstSpMatDescr_t a,
                                            hipsparseConstSpMatDescr_t b, hipsparseSpMatDescr_t c, hipsparseSpGEMMAlg_t,
                                            hipsparseSpGEMMDescr_t info, size_t* buffer_size5, void* external_buffer5) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    const Terms terms = checked_factors(trans_a, trans_b, a, b, c);
    if (external_buffer5 == nullptr) return report_buffer(buffer_size5);
    combine(context, {}, terms, {}, sparse_matrix_of(c).without_values());
  });
}

hipsparseStatus_t hipsparseSpGEMMreuse_compute(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                               hipsparseOperation_t trans_b, const void* alpha,
                                               hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b,
                                               const void* beta, hipsparseSpMatDescr_t c, hipDataType compute_type,
                                               hipsparseSpGEMMAlg_t, hipsparseSpGEMMDescr_t info) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    const Terms terms = checked_factors(trans_a, trans_b, a, b, c);
    combine(context, {alpha, compute_type}, terms, {beta, compute_type}, sparse_matrix_of(c).only_values());
  });
}
