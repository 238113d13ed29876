// Dropping small entries.

rocsparse_status TYPED(nnz_compress)(rocsparse_handle handle, int m, rocsparse_mat_descr descr, const T* values,
                                     const int* offsets, int* counts, int* nnz_c, T tol) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = csr(m, 1, kUntold, traits_of(descr), values, offsets, {});
    count_converted(context, source, source.without_offsets(), above(load_as<double>(&tol, source.values.type)), counts,
                    nnz_c);
  });
}

rocsparse_status TYPED(csr2csr_compress)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr a_descr,
                                         const T* a_values, const int* a_offsets, const int* a_columns, int nnz_a,
                                         const int* counts, T* c_values, int* c_offsets, int* c_columns, T tol) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns);
    convert(context, source, csr(m, n, kUntold, source.traits, c_values, c_offsets, c_columns),
            above(load_as<double>(&tol, source.values.type)), counts);
  });
}

#if !IS_COMPLEX
rocsparse_status TYPED(prune_dense2csr_buffer_size)(rocsparse_handle handle, int m, int n, const T*, int, const T*,
                                                    rocsparse_mat_descr descr, const T*, const int*, const int*,
                                                    size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

rocsparse_status TYPED(prune_dense2csr_by_percentage_buffer_size)(rocsparse_handle handle, int m, int n, const T*, int,
                                                                  T, rocsparse_mat_descr descr, const T*, const int*,
                                                                  const int*, rocsparse_mat_info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n});
  });
}

rocsparse_status TYPED(prune_dense2csr_nnz)(rocsparse_handle handle, int m, int n, const T* a, int lda,
                                            const T* threshold, rocsparse_mat_descr descr, int* offsets, int* total,
                                            void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), {}, offsets, {}),
                    above(threshold), {}, total);
  });
}

rocsparse_status TYPED(prune_dense2csr_nnz_by_percentage)(rocsparse_handle handle, int m, int n, const T* a, int lda,
                                                          T percentage, rocsparse_mat_descr descr, int* offsets,
                                                          int* total, rocsparse_mat_info, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), {}, offsets, {}),
                    above_percentile(percentage), {}, total);
  });
}

rocsparse_status TYPED(prune_dense2csr)(rocsparse_handle handle, int m, int n, const T* a, int lda, const T* threshold,
                                        rocsparse_mat_descr descr, T* values, const int* offsets, int* columns, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
            above(threshold));
  });
}

rocsparse_status TYPED(prune_dense2csr_by_percentage)(rocsparse_handle handle, int m, int n, const T* a, int lda,
                                                      T percentage, rocsparse_mat_descr descr, T* values,
                                                      const int* offsets, int* columns, rocsparse_mat_info, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, lda), csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
            above_percentile(percentage));
  });
}

rocsparse_status TYPED(prune_csr2csr_buffer_size)(rocsparse_handle handle, int m, int n, int nnz_a,
                                                  rocsparse_mat_descr a_descr, const T*, const int*, const int*,
                                                  const T*, rocsparse_mat_descr c_descr, const T*, const int*,
                                                  const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

rocsparse_status TYPED(prune_csr2csr_by_percentage_buffer_size)(rocsparse_handle handle, int m, int n, int nnz_a,
                                                                rocsparse_mat_descr a_descr, const T*, const int*,
                                                                const int*, T, rocsparse_mat_descr c_descr, const T*,
                                                                const int*, const int*, rocsparse_mat_info,
                                                                size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(a_descr);
    traits_of(c_descr);
    report_buffer(buffer_size, {m, n, nnz_a});
  });
}

rocsparse_status TYPED(prune_csr2csr_nnz)(rocsparse_handle handle, int m, int n, int nnz_a, rocsparse_mat_descr a_descr,
                                          const T* a_values, const int* a_offsets, const int* a_columns,
                                          const T* threshold, rocsparse_mat_descr c_descr, int* c_offsets, int* total,
                                          void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
                    csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), above(threshold), {}, total);
  });
}

rocsparse_status TYPED(prune_csr2csr_nnz_by_percentage)(rocsparse_handle handle, int m, int n, int nnz_a,
                                                        rocsparse_mat_descr a_descr, const T* a_values,
                                                        const int* a_offsets, const int* a_columns, T percentage,
                                                        rocsparse_mat_descr c_descr, int* c_offsets, int* total,
                                                        rocsparse_mat_info, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
                    csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), above_percentile(percentage), {}, total);
  });
}

rocsparse_status TYPED(prune_csr2csr)(rocsparse_handle handle, int m, int n, int nnz_a, rocsparse_mat_descr a_descr,
                                      const T* a_values, const int* a_offsets, const int* a_columns, const T* threshold,
                                      rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets, int* c_columns,
                                      void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns), above(threshold));
  });
}

rocsparse_status TYPED(prune_csr2csr_by_percentage)(rocsparse_handle handle, int m, int n, int nnz_a,
                                                    rocsparse_mat_descr a_descr, const T* a_values,
                                                    const int* a_offsets, const int* a_columns, T percentage,
                                                    rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets,
                                                    int* c_columns, rocsparse_mat_info, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns), above_percentile(percentage));
  });
}
#endif
