// Sums and products of sparse matrices, in the older interface.

hipsparseStatus_t TYPED(csrgeam2_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, const T*,
                                                hipsparseMatDescr_t a_descr, int nnz_a, const T*, const int*,
                                                const int*, const T*, hipsparseMatDescr_t b_descr, int nnz_b, const T*,
                                                const int*, const int*, hipsparseMatDescr_t c_descr, const T*,
                                                const int*, const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(b_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a, nnz_b});
  });
}

hipsparseStatus_t TYPED(csrgeam)(hipsparseHandle_t handle, int m, int n, const T* alpha, hipsparseMatDescr_t a_descr,
                                 int nnz_a, const T* a_values, const int* a_offsets, const int* a_columns,
                                 const T* beta, hipsparseMatDescr_t b_descr, int nnz_b, const T* b_values,
                                 const int* b_offsets, const int* b_columns, hipsparseMatDescr_t c_descr, T* c_values,
                                 int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    combine(context, alpha,
            {csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
             {},
             csr(m, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns)},
            beta, csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}

hipsparseStatus_t TYPED(csrgeam2)(hipsparseHandle_t handle, int m, int n, const T* alpha, hipsparseMatDescr_t a_descr,
                                  int nnz_a, const T* a_values, const int* a_offsets, const int* a_columns,
                                  const T* beta, hipsparseMatDescr_t b_descr, int nnz_b, const T* b_values,
                                  const int* b_offsets, const int* b_columns, hipsparseMatDescr_t c_descr, T* c_values,
                                  int* c_offsets, int* c_columns, void*) {
  return with_handle(handle, [&](Handle& context) {
    combine(context, alpha,
            {csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
             {},
             csr(m, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns)},
            beta, csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}

hipsparseStatus_t TYPED(csrgemm)(hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b,
                                 int m, int n, int k, hipsparseMatDescr_t a_descr, int nnz_a, const T* a_values,
                                 const int* a_offsets, const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b,
                                 const T* b_values, const int* b_offsets, const int* b_columns,
                                 hipsparseMatDescr_t c_descr, T* c_values, const int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    combine(context, {},
            {sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns)),
             sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns))},
            {}, csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}

hipsparseStatus_t TYPED(csrgemm2_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, int k, const T* alpha,
                                                hipsparseMatDescr_t, int nnz_a, const int*, const int*,
                                                hipsparseMatDescr_t, int nnz_b, const int*, const int*, const T* beta,
                                                hipsparseMatDescr_t, int nnz_d, const int*, const int*,
                                                csrgemm2Info_t info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    const auto analysis = analysis_of(info);
    report_buffer(buffer_size, {m, n, k, nnz_a, nnz_b, nnz_d});
    choose_terms(*analysis, alpha, beta);
  });
}

hipsparseStatus_t TYPED(csrgemm2)(hipsparseHandle_t handle, int m, int n, int k, const T* alpha,
                                  hipsparseMatDescr_t a_descr, int nnz_a, const T* a_values, const int* a_offsets,
                                  const int* a_columns, hipsparseMatDescr_t b_descr, int nnz_b, const T* b_values,
                                  const int* b_offsets, const int* b_columns, const T* beta,
                                  hipsparseMatDescr_t d_descr, int nnz_d, const T* d_values, const int* d_offsets,
                                  const int* d_columns, hipsparseMatDescr_t c_descr, T* c_values, const int* c_offsets,
                                  int* c_columns, csrgemm2Info_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    Terms terms;
    if (alpha != nullptr) {
      terms.a = csr(m, k, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns);
      terms.b = csr(k, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns);
    }
    if (beta != nullptr) terms.d = csr(m, n, nnz_d, traits_of(d_descr), d_values, d_offsets, d_columns);
    combine(context, Array(alpha).if_given(), terms, Array(beta).if_given(),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}
