// Incomplete factorisations.

hipsparseStatus_t TYPED(csrilu02_bufferSize)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T*,
                                             const int*, const int*, csrilu02Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csrilu02_bufferSizeExt)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T*,
                                                const int*, const int*, csrilu02Info_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csric02_bufferSize)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T*,
                                            const int*, const int*, csric02Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csric02_bufferSizeExt)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T*,
                                               const int*, const int*, csric02Info_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csrilu02_analysis)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr,
                                           const T* values, const int* offsets, const int* columns, csrilu02Info_t info,
                                           hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(context, *analysis_of(info), csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(csric02_analysis)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr,
                                          const T* values, const int* offsets, const int* columns, csric02Info_t info,
                                          hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(context, *analysis_of(info), csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(csrilu02)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values,
                                  const int* offsets, const int* columns, csrilu02Info_t info, hipsparseSolvePolicy_t,
                                  void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::lu, csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(csric02)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, T* values,
                                 const int* offsets, const int* columns, csric02Info_t info, hipsparseSolvePolicy_t,
                                 void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::cholesky,
              csr(m, m, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(bsrilu02_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, int mb, int nnzb,
                                             hipsparseMatDescr_t descr, T*, const int*, const int*, int block_dim,
                                             bsrilu02Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

hipsparseStatus_t TYPED(bsric02_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, int mb, int nnzb,
                                            hipsparseMatDescr_t descr, T*, const int*, const int*, int block_dim,
                                            bsric02Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

hipsparseStatus_t TYPED(bsrilu02_analysis)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb,
                                           hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns,
                                           int block_dim, bsrilu02Info_t info, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(
        context, *analysis_of(info),
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

hipsparseStatus_t TYPED(bsric02_analysis)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb,
                                          hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                          const int* columns, int block_dim, bsric02Info_t info, hipsparseSolvePolicy_t,
                                          void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_factors(
        context, *analysis_of(info),
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

hipsparseStatus_t TYPED(bsrilu02)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb,
                                  hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns,
                                  int block_dim, bsrilu02Info_t info, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::lu,
              blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

hipsparseStatus_t TYPED(bsric02)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nnzb,
                                 hipsparseMatDescr_t descr, T* values, const int* offsets, const int* columns,
                                 int block_dim, bsric02Info_t info, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    factorize(context, *analysis_of(info), Factors::cholesky,
              blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim}));
  });
}

hipsparseStatus_t TYPED(csrilu02_numericBoost)(hipsparseHandle_t handle, csrilu02Info_t info, int enable_boost,
                                               double* tol, T* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}

hipsparseStatus_t TYPED(bsrilu02_numericBoost)(hipsparseHandle_t handle, bsrilu02Info_t info, int enable_boost,
                                               double* tol, T* boost) {
  return with_handle(handle, [&](Handle&) { set_boost(*analysis_of(info), enable_boost != 0, tol, boost); });
}
