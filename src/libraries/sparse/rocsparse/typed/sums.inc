// Sums and products of sparse matrices, in the older interface.

rocsparse_status TYPED(csrgeam)(rocsparse_handle handle, int m, int n, const T* alpha, rocsparse_mat_descr a_descr,
                                int nnz_a, const T* a_values, const int* a_offsets, const int* a_columns, const T* beta,
                                rocsparse_mat_descr b_descr, int nnz_b, const T* b_values, const int* b_offsets,
                                const int* b_columns, rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets,
                                int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    combine(context, alpha,
            {csr(m, n, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns),
             {},
             csr(m, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns)},
            beta, csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}

rocsparse_status TYPED(bsrgeam)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb, int block_dim,
                                const T* alpha, rocsparse_mat_descr a_descr, int nnzb_a, const T* a_values,
                                const int* a_offsets, const int* a_columns, const T* beta, rocsparse_mat_descr b_descr,
                                int nnzb_b, const T* b_values, const int* b_offsets, const int* b_columns,
                                rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    combine(
        context, alpha,
        {blocked(csr(mb, nb, nnzb_a, traits_of(a_descr), a_values, a_offsets, a_columns), {by_columns(dir), block_dim}),
         {},
         blocked(csr(mb, nb, nnzb_b, traits_of(b_descr), b_values, b_offsets, b_columns),
                 {by_columns(dir), block_dim})},
        beta,
        blocked(csr(mb, nb, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns),
                {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(csrgemm_buffer_size)(rocsparse_handle handle, rocsparse_operation, rocsparse_operation, int m,
                                            int n, int k, const T* alpha, rocsparse_mat_descr, int nnz_a, const int*,
                                            const int*, rocsparse_mat_descr, int nnz_b, const int*, const int*,
                                            const T* beta, rocsparse_mat_descr, int nnz_d, const int*, const int*,
                                            rocsparse_mat_info info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    const auto analysis = analysis_of(info);
    report_buffer(buffer_size, {m, n, k, nnz_a, nnz_b, nnz_d});
    choose_terms(*analysis, alpha, beta);
  });
}

rocsparse_status TYPED(csrgemm)(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b,
                                int m, int n, int k, const T* alpha, rocsparse_mat_descr a_descr, int nnz_a,
                                const T* a_values, const int* a_offsets, const int* a_columns,
                                rocsparse_mat_descr b_descr, int nnz_b, const T* b_values, const int* b_offsets,
                                const int* b_columns, const T* beta, rocsparse_mat_descr d_descr, int nnz_d,
                                const T* d_values, const int* d_offsets, const int* d_columns,
                                rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets, int* c_columns,
                                rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    Terms terms;
    if (alpha != nullptr) {
      terms.a = sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns));
      terms.b = sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns));
    }
    if (beta != nullptr) terms.d = csr(m, n, nnz_d, traits_of(d_descr), d_values, d_offsets, d_columns);
    combine(context, Array(alpha).if_given(), terms, Array(beta).if_given(),
            csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns));
  });
}

rocsparse_status TYPED(csrgemm_numeric)(rocsparse_handle handle, rocsparse_operation trans_a,
                                        rocsparse_operation trans_b, int m, int n, int k, const T* alpha,
                                        rocsparse_mat_descr a_descr, int nnz_a, const T* a_values, const int* a_offsets,
                                        const int* a_columns, rocsparse_mat_descr b_descr, int nnz_b, const T* b_values,
                                        const int* b_offsets, const int* b_columns, const T* beta,
                                        rocsparse_mat_descr d_descr, int nnz_d, const T* d_values, const int* d_offsets,
                                        const int* d_columns, rocsparse_mat_descr c_descr, int nnz_c, T* c_values,
                                        const int* c_offsets, const int* c_columns, rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    Terms terms;
    if (alpha != nullptr) {
      terms.a = sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), a_values, a_offsets, a_columns));
      terms.b = sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), b_values, b_offsets, b_columns));
    }
    if (beta != nullptr) terms.d = csr(m, n, nnz_d, traits_of(d_descr), d_values, d_offsets, d_columns);
    combine(context, Array(alpha).if_given(), terms, Array(beta).if_given(),
            csr(m, n, nnz_c, traits_of(c_descr), c_values, c_offsets, c_columns).only_values());
  });
}

rocsparse_status TYPED(bsrgemm_buffer_size)(rocsparse_handle handle, rocsparse_direction, rocsparse_operation,
                                            rocsparse_operation, int mb, int nb, int kb, int block_dim, const T* alpha,
                                            rocsparse_mat_descr, int nnzb_a, const int*, const int*,
                                            rocsparse_mat_descr, int nnzb_b, const int*, const int*, const T* beta,
                                            rocsparse_mat_descr, int nnzb_d, const int*, const int*,
                                            rocsparse_mat_info info, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    const auto analysis = analysis_of(info);
    report_buffer(buffer_size, {mb, nb, kb, block_dim, nnzb_a, nnzb_b, nnzb_d});
    choose_terms(*analysis, alpha, beta);
  });
}

rocsparse_status TYPED(bsrgemm)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a,
                                rocsparse_operation trans_b, int mb, int nb, int kb, int block_dim, const T* alpha,
                                rocsparse_mat_descr a_descr, int nnzb_a, const T* a_values, const int* a_offsets,
                                const int* a_columns, rocsparse_mat_descr b_descr, int nnzb_b, const T* b_values,
                                const int* b_offsets, const int* b_columns, const T* beta, rocsparse_mat_descr d_descr,
                                int nnzb_d, const T* d_values, const int* d_offsets, const int* d_columns,
                                rocsparse_mat_descr c_descr, T* c_values, const int* c_offsets, int* c_columns,
                                rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    analysis_of(info);
    Terms terms;
    if (alpha != nullptr) {
      terms.a = sized_after(operation(trans_a),
                            blocked(csr(mb, kb, nnzb_a, traits_of(a_descr), a_values, a_offsets, a_columns),
                                    {by_columns(dir), block_dim}));
      terms.b = sized_after(operation(trans_b),
                            blocked(csr(kb, nb, nnzb_b, traits_of(b_descr), b_values, b_offsets, b_columns),
                                    {by_columns(dir), block_dim}));
    }
    if (beta != nullptr)
      terms.d = blocked(csr(mb, nb, nnzb_d, traits_of(d_descr), d_values, d_offsets, d_columns),
                        {by_columns(dir), block_dim});
    combine(context, Array(alpha).if_given(), terms, Array(beta).if_given(),
            blocked(csr(mb, nb, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns),
                    {by_columns(dir), block_dim}));
  });
}
