// Incomplete factorisations.

rocsparse_status TYPED(csrilu0_buffer_size)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr,
                                            const T*, const int*, const int*, rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

rocsparse_status TYPED(csric0_buffer_size)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr, const T*,
                                           const int*, const int*, rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

rocsparse_status TYPED(csrilu0_analysis)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr,
                                         const T* values, const int* offsets, const int* columns,
                                         rocsparse_mat_info info, rocsparse_analysis_policy, rocsparse_solve_policy,
                                         void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(context, *analysis_of(info), csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

rocsparse_status TYPED(csric0_analysis)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr,
                                        const T* values, const int* offsets, const int* columns,
                                        rocsparse_mat_info info, rocsparse_analysis_policy, rocsparse_solve_policy,
                                        void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(context, *analysis_of(info), csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

rocsparse_status TYPED(csrilu0)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr, T* values,
                                const int* offsets, const int* columns, rocsparse_mat_info info, rocsparse_solve_policy,
                                void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::lu, csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

rocsparse_status TYPED(csric0)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr, T* values,
                               const int* offsets, const int* columns, rocsparse_mat_info info, rocsparse_solve_policy,
                               void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::cholesky,
              csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

rocsparse_status TYPED(bsrilu0_buffer_size)(rocsparse_handle handle, rocsparse_direction, int mb, int nnzb,
                                            rocsparse_mat_descr descr, const T*, const int*, const int*, int block_dim,
                                            rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

rocsparse_status TYPED(bsric0_buffer_size)(rocsparse_handle handle, rocsparse_direction, int mb, int nnzb,
                                           rocsparse_mat_descr descr, const T*, const int*, const int*, int block_dim,
                                           rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

rocsparse_status TYPED(bsrilu0_analysis)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nnzb,
                                         rocsparse_mat_descr descr, const T* values, const int* offsets,
                                         const int* columns, int block_dim, rocsparse_mat_info info,
                                         rocsparse_analysis_policy, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(
        context, *analysis_of(info),
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(bsric0_analysis)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nnzb,
                                        rocsparse_mat_descr descr, const T* values, const int* offsets,
                                        const int* columns, int block_dim, rocsparse_mat_info info,
                                        rocsparse_analysis_policy, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(
        context, *analysis_of(info),
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(bsrilu0)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nnzb,
                                rocsparse_mat_descr descr, T* values, const int* offsets, const int* columns,
                                int block_dim, rocsparse_mat_info info, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::lu,
              blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(bsric0)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nnzb,
                               rocsparse_mat_descr descr, T* values, const int* offsets, const int* columns,
                               int block_dim, rocsparse_mat_info info, rocsparse_solve_policy, void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::cholesky,
              blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(csrilu0_numeric_boost)(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                              const R* tol, const T* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status TYPED(bsrilu0_numeric_boost)(rocsparse_handle handle, rocsparse_mat_info info, int enable_boost,
                                              const R* tol, const T* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

rocsparse_status TYPED(csritilu0_compute)(rocsparse_handle handle, rocsparse_itilu0_alg, int, int* nmaxiter, R, int m,
                                          int nnz, const int* offsets, const int* columns, const T* values, T* ilu0,
                                          rocsparse_index_base base, size_t, void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    if (factorize_iteratively(context, deref(nmaxiter), csr(m, m, nnz, based(base), values, offsets, columns), ilu0,
                              buffer))
      refuse_with(rocsparse_status_zero_pivot);
  });
}

rocsparse_status TYPED(csritilu0_compute_ex)(rocsparse_handle handle, rocsparse_itilu0_alg, int, int* nmaxiter, int, R,
                                             int m, int nnz, const int* offsets, const int* columns, const T* values,
                                             T* ilu0, rocsparse_index_base base, size_t, void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    if (factorize_iteratively(context, deref(nmaxiter), csr(m, m, nnz, based(base), values, offsets, columns), ilu0,
                              buffer))
      refuse_with(rocsparse_status_zero_pivot);
  });
}

rocsparse_status TYPED(csritilu0_history)(rocsparse_handle handle, rocsparse_itilu0_alg, int* niter, R* data, size_t,
                                          void* buffer) {
  return with_handle(handle, [&](Handle& context) {
    need_pointers({niter});
    copy_out(context, data, buffer, 2 * sizeof(R));
    *niter = 1;
  });
}
