// Products of sparse and dense operands, in the older interface.

rocsparse_status TYPED(csrmv)(rocsparse_handle handle, rocsparse_operation trans, int m, int n, int nnz, const T* alpha,
                              rocsparse_mat_descr descr, const T* values, const int* offsets, const int* columns,
                              rocsparse_mat_info, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha, csr(m, n, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)),
                    x, beta, y);
  });
}

rocsparse_status TYPED(csrmv_analysis)(rocsparse_handle handle, rocsparse_operation trans, int m, int n, int nnz,
                                       rocsparse_mat_descr descr, const T* values, const int* offsets,
                                       const int* columns, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) {
    analysis_of(info);
    csr(m, n, nnz, traits_of(descr), values, offsets, columns).after(operation(trans));
  });
}

rocsparse_status TYPED(coomv)(rocsparse_handle handle, rocsparse_operation trans, int m, int n, int nnz, const T* alpha,
                              rocsparse_mat_descr descr, const T* values, const int* rows, const int* columns,
                              const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha, coo(m, n, nnz, traits_of(descr), values, rows, columns).after(operation(trans)), x,
                    beta, y);
  });
}

rocsparse_status TYPED(ellmv)(rocsparse_handle handle, rocsparse_operation trans, int m, int n, const T* alpha,
                              rocsparse_mat_descr descr, const T* values, const int* columns, int ell_width, const T* x,
                              const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha, ell(m, n, ell_width, traits_of(descr), values, columns).after(operation(trans)), x,
                    beta, y);
  });
}

rocsparse_status TYPED(bsrmv)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, int mb,
                              int nb, int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values,
                              const int* offsets, const int* columns, int block_dim, rocsparse_mat_info, const T* x,
                              const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha,
                    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                        .after(operation(trans)),
                    x, beta, y);
  });
}

rocsparse_status TYPED(gebsrmv)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans, int mb,
                                int nb, int nnzb, const T* alpha, rocsparse_mat_descr descr, const T* values,
                                const int* offsets, const int* columns, int row_block_dim, int col_block_dim,
                                const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha,
                    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns),
                            {by_columns(dir), row_block_dim, col_block_dim})
                        .after(operation(trans)),
                    x, beta, y);
  });
}

rocsparse_status TYPED(bsrmv_analysis)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans,
                                       int mb, int nb, int nnzb, rocsparse_mat_descr descr, const T* values,
                                       const int* offsets, const int* columns, int block_dim, rocsparse_mat_info info) {
  return with_handle(handle, [&](Handle&) {
    analysis_of(info);
    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
        .after(operation(trans));
  });
}

rocsparse_status TYPED(bsrxmv)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans,
                               int size_of_mask, int mb, int nb, int nnzb, const T* alpha, rocsparse_mat_descr descr,
                               const T* values, const int* mask, const int* offsets, const int* ends,
                               const int* columns, int block_dim, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_masked(context, alpha,
                    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                        .after(operation(trans)),
                    ends, size_of_mask, mask, x, beta, y);
  });
}

rocsparse_status TYPED(hybmv)(rocsparse_handle handle, rocsparse_operation trans, const T* alpha,
                              rocsparse_mat_descr descr, rocsparse_hyb_mat hyb, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    traits_of(descr);
    multiply_owned(context, alpha, *object<OwnedMatrix>(hyb), operation(trans), x, beta, y);
  });
}

rocsparse_status TYPED(gemvi_buffer_size)(rocsparse_handle handle, rocsparse_operation, int m, int n, int nnz,
                                          size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status TYPED(gemvi)(rocsparse_handle handle, rocsparse_operation trans, int m, int n, const T* alpha,
                              const T* a, int lda, int nnz, const T* x_values, const int* x_indices, const T* beta,
                              T* y, rocsparse_index_base base, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix matrix = dense(m, n, a, lda).after(operation(trans));
    multiply(context, alpha, sparse_vector(matrix.width(), nnz, based(base), x_values, x_indices), matrix.transposed(),
             beta, dense_vector(matrix.height(), y).transposed());
  });
}

rocsparse_status TYPED(csrmm)(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, int m,
                              int n, int k, int nnz, const T* alpha, rocsparse_mat_descr descr, const T* values,
                              const int* offsets, const int* columns, const T* b, int ldb, const T* beta, T* c,
                              int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(context, alpha,
                     csr(m, k, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), n,
                     operation(trans_b), b, ldb, beta, c, ldc);
  });
}

rocsparse_status TYPED(bsrmm)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a,
                              rocsparse_operation trans_b, int mb, int n, int kb, int nnzb, const T* alpha,
                              rocsparse_mat_descr descr, const T* values, const int* offsets, const int* columns,
                              int block_dim, const T* b, int ldb, const T* beta, T* c, int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(
        context, alpha,
        blocked(csr(mb, kb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
            .after(operation(trans_a)),
        n, operation(trans_b), b, ldb, beta, c, ldc);
  });
}

rocsparse_status TYPED(gebsrmm)(rocsparse_handle handle, rocsparse_direction dir, rocsparse_operation trans_a,
                                rocsparse_operation trans_b, int mb, int n, int kb, int nnzb, const T* alpha,
                                rocsparse_mat_descr descr, const T* values, const int* offsets, const int* columns,
                                int row_block_dim, int col_block_dim, const T* b, int ldb, const T* beta, T* c,
                                int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(context, alpha,
                     blocked(csr(mb, kb, nnzb, traits_of(descr), values, offsets, columns),
                             {by_columns(dir), row_block_dim, col_block_dim})
                         .after(operation(trans_a)),
                     n, operation(trans_b), b, ldb, beta, c, ldc);
  });
}

rocsparse_status TYPED(gemmi)(rocsparse_handle handle, rocsparse_operation trans_a, rocsparse_operation trans_b, int m,
                              int n, int k, int nnz, const T* alpha, const T* a, int lda, rocsparse_mat_descr descr,
                              const T* values, const int* offsets, const int* columns, const T* beta, T* c, int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply(context, alpha,
             sized_after(operation(trans_b), csr(k, n, nnz, traits_of(descr), values, offsets, columns)).transposed(),
             dense_after(operation(trans_a), m, k, a, lda).transposed(), beta, dense(m, n, c, ldc).transposed());
  });
}
