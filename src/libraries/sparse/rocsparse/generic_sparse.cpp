// The generic interface's routines whose operands are all sparse.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

namespace {

/// The stages of rocsparse_sparse_to_sparse and rocsparse_extract, which are numbered alike.
void convert_in_stage(Handle& context, int stage, Analysis& analysis, const Matrix& source, SparseMatrix& target,
                      const Selection& selection) {
  if (index_in(stage, 0, 1) == rocsparse_extract_stage_compute)
    return convert(context, source, target.matrix, selection);
  resize_for(context, source, target, selection);
  analysis.entries = target.matrix.entries;
}

}  // namespace

rocsparse_status rocsparse_spgemm(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                  const void* alpha, rocsparse_const_spmat_descr a, rocsparse_const_spmat_descr b,
                                  const void* beta, rocsparse_const_spmat_descr d, rocsparse_spmat_descr c,
                                  rocsparse_datatype compute_type, rocsparse_spgemm_alg, rocsparse_spgemm_stage stage,
                                  size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    Terms terms;
    if (alpha != nullptr)
      terms = {sparse_matrix_of(a).after(operation(trans_a)), sparse_matrix_of(b).after(operation(trans_b))};
    if (beta != nullptr && sparse_matrix_of(d).entries != 0) terms.d = sparse_matrix_of(d);
    const Array product_scale = Array(alpha, element_type(compute_type)).if_given();
    const Array addend_scale = terms.d.is_absent() ? Array() : Array(beta, element_type(compute_type));
    Matrix& result = object<SparseMatrix>(c)->matrix;
    check_terms(terms, result);
    switch (stage) {
      case rocsparse_spgemm_stage_buffer_size:
        return report_buffer(buffer_size);
      case rocsparse_spgemm_stage_nnz:
        result.entries = count_combined(context, terms, result);
        return;
      case rocsparse_spgemm_stage_symbolic:
        return combine(context, {}, terms, {}, result.without_values());
      case rocsparse_spgemm_stage_numeric:
        return combine(context, product_scale, terms, addend_scale, result.only_values());
      case rocsparse_spgemm_stage_compute:
        return combine(context, product_scale, terms, addend_scale, result);
    }
    refuse(Cause::invalid_enum);
  });
}

rocsparse_status rocsparse_create_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr* descr,
                                                         rocsparse_const_spmat_descr source,
                                                         rocsparse_spmat_descr target, rocsparse_sparse_to_sparse_alg) {
  return api([&] {
    sparse_matrix_of(source);
    sparse_matrix_of(target);
    create<Analysis>(descr);
  });
}

rocsparse_status rocsparse_create_extract_descr(rocsparse_extract_descr* descr, rocsparse_const_spmat_descr source,
                                                rocsparse_spmat_descr target, rocsparse_extract_alg) {
  return api([&] {
    sparse_matrix_of(source);
    sparse_matrix_of(target);
    create<Analysis>(descr);
  });
}

rocsparse_status rocsparse_destroy_sparse_to_sparse_descr(rocsparse_sparse_to_sparse_descr descr) {
  return api([&] { destroy_if_given<Analysis>(descr); });
}

rocsparse_status rocsparse_destroy_extract_descr(rocsparse_extract_descr descr) {
  return api([&] { destroy_if_given<Analysis>(descr); });
}

rocsparse_status rocsparse_sparse_to_sparse_permissive(rocsparse_sparse_to_sparse_descr descr) {
  return api([&] {
    // Every conversion is direct, so there is nothing to permit.
    analysis_of(descr);
  });
}

rocsparse_status rocsparse_sparse_to_sparse_buffer_size(rocsparse_handle handle, rocsparse_sparse_to_sparse_descr descr,
                                                        rocsparse_const_spmat_descr source,
                                                        rocsparse_spmat_descr target, rocsparse_sparse_to_sparse_stage,
                                                        size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    analysis_of(descr);
    sparse_matrix_of(source);
    sparse_matrix_of(target);
    report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_extract_buffer_size(rocsparse_handle handle, rocsparse_extract_descr descr,
                                               rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                               rocsparse_extract_stage, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    analysis_of(descr);
    sparse_matrix_of(source);
    sparse_matrix_of(target);
    report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_sparse_to_sparse(rocsparse_handle handle, rocsparse_sparse_to_sparse_descr descr,
                                            rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                            rocsparse_sparse_to_sparse_stage stage, size_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert_in_stage(context, stage, *analysis_of(descr), sparse_matrix_of(source), *object<SparseMatrix>(target), {});
  });
}

rocsparse_status rocsparse_extract(rocsparse_handle handle, rocsparse_extract_descr descr,
                                   rocsparse_const_spmat_descr source, rocsparse_spmat_descr target,
                                   rocsparse_extract_stage stage, size_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert_in_stage(context, stage, *analysis_of(descr), sparse_matrix_of(source), *object<SparseMatrix>(target),
                     {Selection::Rule::target_triangle});
  });
}

rocsparse_status rocsparse_extract_nnz(rocsparse_handle handle, rocsparse_extract_descr descr, int64_t* nnz) {
  return with_handle(handle, [&](Handle& context) {
    const int64_t entries = analysis_of(descr)->entries;
    need(entries != kUntold);
    copy_out(context, nnz, &entries, sizeof(entries));
  });
}
