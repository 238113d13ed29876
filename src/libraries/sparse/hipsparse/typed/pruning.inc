// Dropping small entries.

hipsparseStatus_t TYPED(nnz_compress)(hipsparseHandle_t handle, int m, hipsparseMatDescr_t descr, const T* values,
                                      const int* offsets, int* counts, int* nnz_c, T tol) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = csr(m, 1, kUntold, traits_of(descr), values, offsets, {});
    count_converted(context, source, source.without_offsets(), above(load_as<double>(&tol, source.values.type)), counts,
                    nnz_c);
  });
}

hipsparseStatus_t TYPED(csr2csr_compress)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t a_descr,
                                          const T* a_values, const int* a_columns, const int* a_offsets, int nnz_a,
                                          const int* counts, T* c_values, int* c_columns, int* c_offsets, T tol) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns);
    convert(context, source, csr(m, n, kUntold, source.traits, c_values, c_offsets, c_columns),
            above(load_as<double>(&tol, source.values.type)), counts);
  });
}

#if !IS_COMPLEX
hipsparseStatus_t TYPED(pruneDense2csr_bufferSize)(hipsparseHandle_t handle, int m, int n, const T*, int, const T*,
                                                   hipsparseMatDescr_t descr, const T*, const int*, const int*,
                                                   size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

hipsparseStatus_t TYPED(pruneDense2csr_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, const T*, int, const T*,
                                                      hipsparseMatDescr_t descr, const T*, const int*, const int*,
                                                      size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

hipsparseStatus_t TYPED(pruneDense2csrByPercentage_bufferSize)(hipsparseHandle_t handle, int m, int n, const T*, int, T,
                                                               hipsparseMatDescr_t descr, const T*, const int*,
                                                               const int*, pruneInfo_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

hipsparseStatus_t TYPED(pruneDense2csrByPercentage_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, const T*, int,
                                                                  T, hipsparseMatDescr_t descr, const T*, const int*,
                                                                  const int*, pruneInfo_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

hipsparseStatus_t TYPED(pruneDense2csrNnz)(hipsparseHandle_t handle, int m, int n, const T* a, int lda,
                                           const T* threshold, hipsparseMatDescr_t descr, int* offsets, int* total,
                                           void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), {}, offsets, {}),
                    above(threshold), {}, total);
  });
}

hipsparseStatus_t TYPED(pruneDense2csrNnzByPercentage)(hipsparseHandle_t handle, int m, int n, const T* a, int lda,
                                                       T percentage, hipsparseMatDescr_t descr, int* offsets,
                                                       int* total, pruneInfo_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), {}, offsets, {}),
                    above_percentile(percentage), {}, total);
  });
}

hipsparseStatus_t TYPED(pruneDense2csr)(hipsparseHandle_t handle, int m, int n, const T* a, int lda, const T* threshold,
                                        hipsparseMatDescr_t descr, T* values, const int* offsets, int* columns, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
            above(threshold));
  });
}

hipsparseStatus_t TYPED(pruneDense2csrByPercentage)(hipsparseHandle_t handle, int m, int n, const T* a, int lda,
                                                    T percentage, hipsparseMatDescr_t descr, T* values,
                                                    const int* offsets, int* columns, pruneInfo_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
            above_percentile(percentage));
  });
}

hipsparseStatus_t TYPED(pruneCsr2csr_bufferSize)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                 hipsparseMatDescr_t a_descr, const T*, const int*, const int*,
                                                 const T*, hipsparseMatDescr_t c_descr, const T*, const int*,
                                                 const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

hipsparseStatus_t TYPED(pruneCsr2csr_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                    hipsparseMatDescr_t a_descr, const T*, const int*, const int*,
                                                    const T*, hipsparseMatDescr_t c_descr, const T*, const int*,
                                                    const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

hipsparseStatus_t TYPED(pruneCsr2csrByPercentage_bufferSize)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                             hipsparseMatDescr_t a_descr, const T*, const int*,
                                                             const int*, T, hipsparseMatDescr_t c_descr, const T*,
                                                             const int*, const int*, pruneInfo_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

hipsparseStatus_t TYPED(pruneCsr2csrByPercentage_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                                hipsparseMatDescr_t a_descr, const T*, const int*,
                                                                const int*, T, hipsparseMatDescr_t c_descr, const T*,
                                                                const int*, const int*, pruneInfo_t,
                                                                size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

hipsparseStatus_t TYPED(pruneCsr2csrNnz)(hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr,
                                         const T* a_values, const int* a_offsets, const int* a_columns,
                                         const T* threshold, hipsparseMatDescr_t c_descr, int* c_offsets, int* total,
                                         void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
                    csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), above(threshold), {}, total);
  });
}

hipsparseStatus_t TYPED(pruneCsr2csrNnzByPercentage)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                     hipsparseMatDescr_t a_descr, const T* a_values,
                                                     const int* a_offsets, const int* a_columns, T percentage,
                                                     hipsparseMatDescr_t c_descr, int* c_offsets, int* total,
                                                     pruneInfo_t, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
                    csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), above_percentile(percentage), {}, total);
  });
}

hipsparseStatus_t TYPED(pruneCsr2csr)(hipsparseHandle_t handle, int m, int n, int nnz_a, hipsparseMatDescr_t a_descr,
                                      const T* a_values, const int* a_offsets, const int* a_columns, const T* threshold,
                                      hipsparseMatDescr_t c_descr, T* c_values, const int* c_offsets, int* c_columns,
                                      void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns), above(threshold));
  });
}

hipsparseStatus_t TYPED(pruneCsr2csrByPercentage)(hipsparseHandle_t handle, int m, int n, int nnz_a,
                                                  hipsparseMatDescr_t a_descr, const T* a_values, const int* a_offsets,
                                                  const int* a_columns, T percentage, hipsparseMatDescr_t c_descr,
                                                  T* c_values, const int* c_offsets, int* c_columns, pruneInfo_t,
                                                  void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns), above_percentile(percentage));
  });
}
#endif
