// The older interface's untyped routines for products, solves and factorisations.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_isctr(rocsparse_handle handle, int nnz, const int* x_values, const int* x_indices, int* y,
                                 rocsparse_index_base base) {
  return with_handle(handle,
                     [&](Handle& context) { scatter(context, level1(nnz, x_values, x_indices, based(base), y)); });
}

rocsparse_status rocsparse_csrmv_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_bsrmv_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_csrsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_descr, rocsparse_mat_info info,
                                            int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

rocsparse_status rocsparse_bsrsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

rocsparse_status rocsparse_csrsm_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

rocsparse_status rocsparse_bsrsm_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

rocsparse_status rocsparse_csritsv_zero_pivot(rocsparse_handle handle, rocsparse_mat_descr, rocsparse_mat_info info,
                                              int* position) {
  return zero_pivot(handle, info, Pivot::of_solve, position);
}

rocsparse_status rocsparse_csrsv_clear(rocsparse_handle handle, rocsparse_mat_descr, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info)->plans.clear(); });
}

rocsparse_status rocsparse_bsrsv_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info)->plans.clear(); });
}

rocsparse_status rocsparse_csrsm_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info)->plans.clear(); });
}

rocsparse_status rocsparse_bsrsm_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info)->plans.clear(); });
}

rocsparse_status rocsparse_csritsv_clear(rocsparse_handle handle, rocsparse_mat_descr, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info)->plans.clear(); });
}

rocsparse_status rocsparse_dscsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                                   const double* tol, const float* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status rocsparse_dccsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                                   const double* tol, const rocsparse_float_complex* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status rocsparse_dsbsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                                   const double* tol, const float* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status rocsparse_dcbsrilu0_numeric_boost(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                                   const double* tol, const rocsparse_float_complex* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status rocsparse_csrilu0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

rocsparse_status rocsparse_csric0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

rocsparse_status rocsparse_bsrilu0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

rocsparse_status rocsparse_bsric0_zero_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return zero_pivot(handle, info, Pivot::of_factors, position);
}

rocsparse_status rocsparse_csrilu0_singular_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return with_handle(handle,
                     [&](Handle& context) { find_pivot(context, *analysis_of(info), Pivot::singular, position); });
}

rocsparse_status rocsparse_csric0_singular_pivot(rocsparse_handle handle, rocsparse_mat_info info, int* position) {
  return with_handle(handle,
                     [&](Handle& context) { find_pivot(context, *analysis_of(info), Pivot::singular, position); });
}

rocsparse_status rocsparse_csrilu0_set_tolerance(rocsparse_handle handle, rocsparse_mat_info info, double tolerance) {
  return with_handle(handle, [&](Handle&) {
    need(tolerance >= 0);
    analysis_of(info)->pivot_rules.singular = tolerance;
  });
}

rocsparse_status rocsparse_csric0_set_tolerance(rocsparse_handle handle, rocsparse_mat_info info, double tolerance) {
  return with_handle(handle, [&](Handle&) {
    need(tolerance >= 0);
    analysis_of(info)->pivot_rules.singular = tolerance;
  });
}

rocsparse_status rocsparse_csrilu0_get_tolerance(rocsparse_handle handle, rocsparse_mat_info info, double* tolerance) {
  return with_handle(handle, [&](Handle&) { deref(tolerance) = analysis_of(info)->pivot_rules.singular; });
}

rocsparse_status rocsparse_csric0_get_tolerance(rocsparse_handle handle, rocsparse_mat_info info, double* tolerance) {
  return with_handle(handle, [&](Handle&) { deref(tolerance) = analysis_of(info)->pivot_rules.singular; });
}

rocsparse_status rocsparse_csrilu0_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_csric0_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_bsrilu0_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_bsric0_clear(rocsparse_handle handle, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) { analysis_of(info); });
}

rocsparse_status rocsparse_csritilu0_buffer_size(rocsparse_handle handle, rocsparse_itilu0_alg, int, int, int m,
                                                 int nnz, const int*, const int*, rocsparse_index_base,
                                                 rocsparse_datatype, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, nnz}); });
}

rocsparse_status rocsparse_csritilu0_preprocess(rocsparse_handle handle, rocsparse_itilu0_alg, int, int, int m, int nnz,
                                                const int* offsets, const int* columns, rocsparse_index_base base,
                                                rocsparse_datatype, size_t, void* buffer) {
  return with_handle(handle, [&](Handle&) {
    csr(m, m, nnz, based(base), {}, offsets, columns);
    need_pointers({buffer});
  });
}
