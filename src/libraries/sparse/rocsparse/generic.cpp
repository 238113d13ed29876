// The generic interface's routines that have a dense operand.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

namespace {

/// The stages of rocsparse_spsv and rocsparse_spsm, which are numbered alike.
void solve_in_stage(Handle& context, int stage, SparseMatrix& a, Operation on_a, Array alpha, const Matrix& b,
                    const Matrix& x, size_t* buffer_size) {
  const Matrix system = a.matrix.after(on_a);
  if (stage == rocsparse_spsv_stage_compute) return solve(context, a.analysis, alpha, system, b, x);
  if (stage == rocsparse_spsv_stage_preprocess) return analyze_solve(context, a.analysis, system, b, x);
  need(stage == rocsparse_spsv_stage_buffer_size, Cause::invalid_enum);
  check_system(system, b, x);
  report_buffer(buffer_size);
}

}  // namespace

rocsparse_status rocsparse_axpby(rocsparse_handle handle, const void* alpha, rocsparse_const_spvec_descr x,
                                 const void* beta, rocsparse_dnvec_descr y) {
  return with_handle(handle, [&](Handle& context) {
    const Vectors vectors = vectors_of(x, y);
    add_scaled(context, scalar_for(vectors, alpha), vectors, scalar_for(vectors, beta));
  });
}

rocsparse_status rocsparse_gather(rocsparse_handle handle, rocsparse_const_dnvec_descr y, rocsparse_spvec_descr x) {
  return with_handle(handle, [&](Handle& context) { gather(context, vectors_of(x, y)); });
}

rocsparse_status rocsparse_scatter(rocsparse_handle handle, rocsparse_const_spvec_descr x, rocsparse_dnvec_descr y) {
  return with_handle(handle, [&](Handle& context) { scatter(context, vectors_of(x, y)); });
}

rocsparse_status rocsparse_rot(rocsparse_handle handle, const void* c, const void* s, rocsparse_spvec_descr x,
                               rocsparse_dnvec_descr y) {
  return with_handle(handle, [&](Handle& context) {
    const Vectors vectors = vectors_of(x, y);
    rotate(context, vectors, scalar_for(vectors, c), scalar_for(vectors, s));
  });
}

rocsparse_status rocsparse_spvv(rocsparse_handle handle, rocsparse_operation trans, rocsparse_const_spvec_descr x,
                                rocsparse_const_dnvec_descr y, void* result, rocsparse_datatype compute_type,
                                size_t* buffer_size, void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    const Vectors vectors = vectors_of(x, y);
    if (buffer == nullptr) return report_buffer(buffer_size);
    dot(context, vectors, operation(trans), {result, element_type(compute_type)});
  });
}

rocsparse_status rocsparse_spmv(rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
                                rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x, const void* beta,
                                rocsparse_dnvec_descr y, rocsparse_datatype compute_type, rocsparse_spmv_alg alg,
                                rocsparse_spmv_stage stage, size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    index_in(alg, 0, 8);
    const Matrix left = sparse_matrix_of(a).after(operation(trans)), right = dense_vector_of(x),
                 result = dense_vector_of(y);
    if (stage == rocsparse_spmv_stage_compute)
      return multiply(context, {alpha, element_type(compute_type)}, left, right, {beta, element_type(compute_type)},
                      result);
    check_product(element_type(compute_type), left, right, result);
    if (index_in(stage, 1, 2) == 0) report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_spmm(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                const void* alpha, rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,
                                const void* beta, rocsparse_dnmat_descr c, rocsparse_datatype compute_type,
                                rocsparse_spmm_alg alg, rocsparse_spmm_stage stage, size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    index_in(alg, 0, 9);
    const Matrix left = sparse_matrix_of(a).after(operation(trans_a)),
                 right = dense_matrix_of(b).after(operation(trans_b)), result = dense_matrix_of(c);
    if (stage == rocsparse_spmm_stage_compute)
      return multiply(context, {alpha, element_type(compute_type)}, left, right, {beta, element_type(compute_type)},
                      result);
    check_product(element_type(compute_type), left, right, result);
    if (index_in(stage, 1, 2) == 0) report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_sddmm_buffer_size(rocsparse_handle handle, rocsparse_operation trans_a,
                                             rocsparse_operation trans_b, const void*, rocsparse_const_dnmat_descr a,
                                             rocsparse_const_dnmat_descr b, const void*, rocsparse_spmat_descr c,
                                             rocsparse_datatype compute_type, rocsparse_sddmm_alg,
                                             size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    check_product(element_type(compute_type), dense_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), sparse_matrix_of(c));
    report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_sddmm_preprocess(rocsparse_handle handle, rocsparse_operation trans_a,
                                            rocsparse_operation trans_b, const void*, rocsparse_const_dnmat_descr a,
                                            rocsparse_const_dnmat_descr b, const void*, rocsparse_spmat_descr c,
                                            rocsparse_datatype compute_type, rocsparse_sddmm_alg, void*) {
  return with_handle(handle, [&](Handle&) {
    check_product(element_type(compute_type), dense_matrix_of(a).after(operation(trans_a)),
                  dense_matrix_of(b).after(operation(trans_b)), sparse_matrix_of(c));
  });
}

rocsparse_status rocsparse_sddmm(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                 const void* alpha, rocsparse_const_dnmat_descr a, rocsparse_const_dnmat_descr b,
                                 const void* beta, rocsparse_spmat_descr c, rocsparse_datatype compute_type,
                                 rocsparse_sddmm_alg, void*) {
  return with_handle(handle, [&](Handle& context) {
    multiply_sampled(context, {alpha, element_type(compute_type)}, dense_matrix_of(a).after(operation(trans_a)),
                     dense_matrix_of(b).after(operation(trans_b)), {beta, element_type(compute_type)},
                     sparse_matrix_of(c));
  });
}

rocsparse_status rocsparse_spsv(rocsparse_handle handle, rocsparse_operation trans, const void* alpha,
                                rocsparse_const_spmat_descr a, rocsparse_const_dnvec_descr x, rocsparse_dnvec_descr y,
                                rocsparse_datatype compute_type, rocsparse_spsv_alg, rocsparse_spsv_stage stage,
                                size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_in_stage(context, stage, *object<SparseMatrix>(a), operation(trans), {alpha, element_type(compute_type)},
                   dense_vector_of(x), dense_vector_of(y), buffer_size);
  });
}

rocsparse_status rocsparse_spsm(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                const void* alpha, rocsparse_const_spmat_descr a, rocsparse_const_dnmat_descr b,
                                rocsparse_dnmat_descr c, rocsparse_datatype compute_type, rocsparse_spsm_alg,
                                rocsparse_spsm_stage stage, size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_in_stage(context, stage, *object<SparseMatrix>(a), operation(trans_a), {alpha, element_type(compute_type)},
                   dense_matrix_of(b).after(operation(trans_b)), dense_matrix_of(c), buffer_size);
  });
}

rocsparse_status rocsparse_spitsv(rocsparse_handle handle, int* host_nmaxiter, const void* host_tol, void* host_history,
                                  rocsparse_operation trans, const void* alpha, rocsparse_spmat_descr a,
                                  rocsparse_dnvec_descr x, rocsparse_dnvec_descr y, rocsparse_datatype compute_type,
                                  rocsparse_spitsv_alg, rocsparse_spitsv_stage stage, size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    const auto sparse = object<SparseMatrix>(a);
    const Matrix system = sparse->matrix.after(operation(trans)), right = dense_vector_of(x),
                 result = dense_vector_of(y);
    if (index_in(stage, 1, 3) == 0) return report_buffer(buffer_size);
    if (stage == rocsparse_spitsv_stage_preprocess) return check_system(system, right, result);
    solve_iteratively(context, sparse->analysis, {host_nmaxiter, host_tol, host_history},
                      {alpha, element_type(compute_type)}, system, right, result);
  });
}

rocsparse_status rocsparse_sparse_to_dense(rocsparse_handle handle, rocsparse_const_spmat_descr a,
                                           rocsparse_dnmat_descr b, rocsparse_sparse_to_dense_alg, size_t* buffer_size,
                                           void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = sparse_matrix_of(a), target = dense_matrix_of(b);
    if (buffer == nullptr) return report_buffer(buffer_size);
    make_dense(context, source, target);
  });
}

rocsparse_status rocsparse_dense_to_sparse(rocsparse_handle handle, rocsparse_const_dnmat_descr a,
                                           rocsparse_spmat_descr b, rocsparse_dense_to_sparse_alg, size_t* buffer_size,
                                           void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    // Which of the last two arguments is null tells the stages apart.
    const Matrix source = dense_matrix_of(a);
    const auto target = object<SparseMatrix>(b);
    if (buffer == nullptr) return report_buffer(buffer_size);
    if (buffer_size == nullptr) return resize_for(context, source, *target);
    convert(context, source, target->matrix);
  });
}
