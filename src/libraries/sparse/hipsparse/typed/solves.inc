// Triangular solves, in the older interface.

hipsparseStatus_t TYPED(csrsv2_bufferSize)(hipsparseHandle_t handle, hipsparseOperation_t, int m, int nnz,
                                           hipsparseMatDescr_t descr, T*, const int*, const int*, csrsv2Info_t,
                                           int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csrsv2_bufferSizeExt)(hipsparseHandle_t handle, hipsparseOperation_t, int m, int nnz,
                                              hipsparseMatDescr_t descr, T*, const int*, const int*, csrsv2Info_t,
                                              size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nnz});
  });
}

hipsparseStatus_t TYPED(csrsv2_analysis)(hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz,
                                         hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                         const int* columns, csrsv2Info_t info, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info),
                  csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)));
  });
}

hipsparseStatus_t TYPED(csrsv2_solve)(hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int nnz,
                                      const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                      const int* columns, csrsv2Info_t info, const T* f, T* x, hipsparseSolvePolicy_t,
                                      void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_vector(context, *analysis_of(info), alpha,
                 csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)), f, x);
  });
}

hipsparseStatus_t TYPED(bsrsv2_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, hipsparseOperation_t, int mb,
                                           int nnzb, hipsparseMatDescr_t descr, T*, const int*, const int*,
                                           int block_dim, bsrsv2Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

hipsparseStatus_t TYPED(bsrsv2_bufferSizeExt)(hipsparseHandle_t handle, hipsparseDirection_t, hipsparseOperation_t,
                                              int mb, int nnzb, hipsparseMatDescr_t descr, T*, const int*, const int*,
                                              int block_dim, bsrsv2Info_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nnzb, block_dim});
  });
}

hipsparseStatus_t TYPED(bsrsv2_analysis)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans,
                                         int mb, int nnzb, hipsparseMatDescr_t descr, const T* values,
                                         const int* offsets, const int* columns, int block_dim, bsrsv2Info_t info,
                                         hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    analyze_solve(context, *analysis_of(info),
                  blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                      .after(operation(trans)));
  });
}

hipsparseStatus_t TYPED(bsrsv2_solve)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans,
                                      int mb, int nnzb, const T* alpha, hipsparseMatDescr_t descr, const T* values,
                                      const int* offsets, const int* columns, int block_dim, bsrsv2Info_t info,
                                      const T* f, T* x, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_vector(context, *analysis_of(info), alpha,
                 blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                     .after(operation(trans)),
                 f, x);
  });
}

hipsparseStatus_t TYPED(csrsm2_bufferSizeExt)(hipsparseHandle_t handle, int, hipsparseOperation_t, hipsparseOperation_t,
                                              int m, int nrhs, int nnz, const T*, hipsparseMatDescr_t descr, const T*,
                                              const int*, const int*, const T*, int, csrsm2Info_t,
                                              hipsparseSolvePolicy_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, nrhs, nnz});
  });
}

hipsparseStatus_t TYPED(csrsm2_analysis)(hipsparseHandle_t handle, int, hipsparseOperation_t trans_a,
                                         hipsparseOperation_t trans_b, int m, int nrhs, int nnz, const T*,
                                         hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                         const int* columns, const T* b, int ldb, csrsm2Info_t info,
                                         hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix sides = dense_after(operation(trans_b), m, nrhs, b, ldb);
    analyze_solve(context, *analysis_of(info),
                  csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), sides, sides);
  });
}

hipsparseStatus_t TYPED(csrsm2_solve)(hipsparseHandle_t handle, int, hipsparseOperation_t trans_a,
                                      hipsparseOperation_t trans_b, int m, int nrhs, int nnz, const T* alpha,
                                      hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                      const int* columns, T* b, int ldb, csrsm2Info_t info, hipsparseSolvePolicy_t,
                                      void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix sides = dense_after(operation(trans_b), m, nrhs, b, ldb);
    solve(context, *analysis_of(info), alpha,
          csr(m, m, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), sides, sides);
  });
}

hipsparseStatus_t TYPED(bsrsm2_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, hipsparseOperation_t,
                                           hipsparseOperation_t, int mb, int nrhs, int nnzb, hipsparseMatDescr_t descr,
                                           T*, const int*, const int*, int block_dim, bsrsm2Info_t, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nrhs, nnzb, block_dim});
  });
}

hipsparseStatus_t TYPED(bsrsm2_analysis)(hipsparseHandle_t handle, hipsparseDirection_t dir,
                                         hipsparseOperation_t trans_a, hipsparseOperation_t, int mb, int nrhs, int nnzb,
                                         hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                         const int* columns, int block_dim, bsrsm2Info_t info, hipsparseSolvePolicy_t,
                                         void*) {
  return with_handle(handle, [&](Handle& context) {
    need_sizes({nrhs});
    analyze_solve(context, *analysis_of(info),
                  blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                      .after(operation(trans_a)));
  });
}

hipsparseStatus_t TYPED(bsrsm2_solve)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a,
                                      hipsparseOperation_t trans_x, int mb, int nrhs, int nnzb, const T* alpha,
                                      hipsparseMatDescr_t descr, const T* values, const int* offsets,
                                      const int* columns, int block_dim, bsrsm2Info_t info, const T* b, int ldb, T* x,
                                      int ldx, hipsparseSolvePolicy_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix a =
        blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
            .after(operation(trans_a));
    solve(context, *analysis_of(info), alpha, a, dense_after(operation(trans_x), a.height(), nrhs, b, ldb),
          dense_after(operation(trans_x), a.height(), nrhs, x, ldx));
  });
}
