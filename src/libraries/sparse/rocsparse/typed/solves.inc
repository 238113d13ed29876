// Triangular solves, in the older interface.

rocsparse_status TYPED(csrsv_buffer_size)(rocsparse_handle handle, rocsparse_operation, int m, int nnz,
                                          rocsparse_mat_descr descr, const T*, const int*, const int*,
                                          rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

rocsparse_status TYPED(csrsv_analysis)(rocsparse_handle handle, rocsparse_operation trans, int m, int nnz,
                                       rocsparse_mat_descr descr, const T* values, const int* offsets,
                                       const int* columns, rocsparse_mat_info info, rocsparse_analysis_policy,
                                       rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info),
                  csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)));
  });
}

rocsparse_status TYPED(csrsv_solve)(rocsparse_handle handle, rocsparse_operation trans, int m, int nnz, const T* alpha,
                                    rocsparse_mat_descr descr, const T* values, const int* offsets, const int* columns,
                                    rocsparse_mat_info info, const T* x, T* y, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_vector(context, *analysis_of(info), alpha,
                 csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)), x, y);
  });
}

rocsparse_status TYPED(bsrsv_buffer_size)(rocsparse_handle handle, rocsparse_direction, rocsparse_operation, int mb,
                                          int nnzb, rocsparse_mat_descr descr, const T*, const int*, const int*,
                                          int block_dim, rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

rocsparse_status TYPED(bsrsv_analysis)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans,
                                       int mb, int nnzb, rocsparse_mat_descr descr, const T* values, const int* offsets,
                                       const int* columns, int block_dim, rocsparse_mat_info info,
                                       rocsparse_analysis_policy, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info),
                  blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                      .after(operation(trans)));
  });
}

rocsparse_status TYPED(bsrsv_solve)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, int mb,
                                    int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values,
                                    const int* offsets, const int* columns, int block_dim, rocsparse_mat_info info,
                                    const T* x, T* y, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_vector(context, *analysis_of(info), alpha,
                 blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                     .after(operation(trans)),
                 x, y);
  });
}

rocsparse_status TYPED(csrsm_buffer_size)(rocsparse_handle handle, rocsparse_operation, rocsparse_operation, int m,
                                          int nrhs, int nnz, const T*, rocsparse_mat_descr descr, const T*, const int*,
                                          const int*, const T*, int, rocsparse_mat_info, rocsparse_solve_policy,
                                          size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nrhs, nnz});
  });
}

rocsparse_status TYPED(csrsm_analysis)(rocsparse_handle handle, rocsparse_operation trans_a,
                                       rocsparse_operation trans_b, int m, int nrhs, int nnz, const T*,
                                       rocsparse_mat_descr descr, const T* values, const int* offsets,
                                       const int* columns, const T* b, int ldb, rocsparse_mat_info info,
                                       rocsparse_analysis_policy, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix sides = dense_after(operation(trans_b), m, nrhs, b, ldb);
    analyze_solve(context, *analysis_of(info),
                  csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), sides, sides);
  });
}

rocsparse_status TYPED(csrsm_solve)(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                    int m, int nrhs, int nnz, const T* alpha, rocsparse_mat_descr descr,
                                    const T* values, const int* offsets, const int* columns, T* b, int ldb,
                                    rocsparse_mat_info info, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix sides = dense_after(operation(trans_b), m, nrhs, b, ldb);
    solve(context, *analysis_of(info), alpha,
          csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), sides, sides);
  });
}

rocsparse_status TYPED(bsrsm_buffer_size)(rocsparse_handle handle, rocsparse_direction, rocsparse_operation,
                                          rocsparse_operation, int mb, int nrhs, int nnzb, rocsparse_mat_descr descr,
                                          const T*, const int*, const int*, int block_dim, rocsparse_mat_info,
                                          size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nrhs, nnzb, block_dim});
  });
}

rocsparse_status TYPED(bsrsm_analysis)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a,
                                       rocsparse_operation, int mb, int nrhs, int nnzb, rocsparse_mat_descr descr,
                                       const T* values, const int* offsets, const int* columns, int block_dim,
                                       rocsparse_mat_info info, rocsparse_analysis_policy, rocsparse_solve_policy,
                                       void*) {
  return with_handle(handle, [&](Handle& context) {
    need_sizes({nrhs});
    analyze_solve(context, *analysis_of(info),
                  blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                      .after(operation(trans_a)));
  });
}

rocsparse_status TYPED(bsrsm_solve)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a,
                                    rocsparse_operation trans_x, int mb, int nrhs, int nnzb, const T* alpha,
                                    rocsparse_mat_descr descr, const T* values, const int* offsets, const int* columns,
                                    int block_dim, rocsparse_mat_info info, const T* b, int ldb, T* x, int ldx,
                                    rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix a =
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
            .after(operation(trans_a));
    solve(context, *analysis_of(info), alpha, a, dense_after(operation(trans_x), a.height(), nrhs, b, ldb),
          dense_after(operation(trans_x), a.height(), nrhs, x, ldx));
  });
}

rocsparse_status TYPED(csritsv_buffer_size)(rocsparse_handle handle, rocsparse_operation, int m, int nnz,
                                            rocsparse_mat_descr descr, const T*, const int*, const int*,
                                            rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

rocsparse_status TYPED(csritsv_analysis)(rocsparse_handle handle, rocsparse_operation trans, int m, int nnz,
                                         rocsparse_mat_descr descr, const T* values, const int* offsets,
                                         const int* columns, rocsparse_mat_info info, rocsparse_analysis_policy,
                                         rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info),
                  csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)));
  });
}

rocsparse_status TYPED(csritsv_solve)(rocsparse_handle handle, int* host_nmaxiter, const R* host_tol, R* host_history,
                                      rocsparse_operation trans, int m, int nnz, const T* alpha,
                                      rocsparse_mat_descr descr, const T* values, const int* offsets,
                                      const int* columns, rocsparse_mat_info info, const T* x, T* y,
                                      rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_iteratively(context, *analysis_of(info), {host_nmaxiter, host_tol, host_history}, alpha,
                      csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)),
                      dense_vector(m, x), dense_vector(m, y));
  });
}

rocsparse_status TYPED(csritsv_solve_ex)(rocsparse_handle handle, int* host_nmaxiter, int, const R* host_tol,
                                         R* host_history, rocsparse_operation trans, int m, int nnz, const T* alpha,
                                         rocsparse_mat_descr descr, const T* values, const int* offsets,
                                         const int* columns, rocsparse_mat_info info, const T* x, T* y,
                                         rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_iteratively(context, *analysis_of(info), {host_nmaxiter, host_tol, host_history}, alpha,
                      csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)),
                      dense_vector(m, x), dense_vector(m, y));
  });
}
