// Products of sparse and dense operands, in the older interface.

hipsparseStatus_t TYPED(csrmv)(hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int n, int nnz,
                               const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets,
                               const int* columns, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha, csr(m, n, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)),
                    x, beta, y);
  });
}

hipsparseStatus_t TYPED(bsrmv)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans, int mb,
                               int nb, int nnzb, const T* alpha, hipsparseMatDescr_t descr, const T* values,
                               const int* offsets, const int* columns, int block_dim, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_vector(context, alpha,
                    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                        .after(operation(trans)),
                    x, beta, y);
  });
}

hipsparseStatus_t TYPED(bsrxmv)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans,
                                int size_of_mask, int mb, int nb, int nnzb, const T* alpha, hipsparseMatDescr_t descr,
                                const T* values, const int* mask, const int* offsets, const int* ends,
                                const int* columns, int block_dim, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    multiply_masked(context, alpha,
                    blocked(csr(mb, nb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
                        .after(operation(trans)),
                    ends, size_of_mask, mask, x, beta, y);
  });
}

hipsparseStatus_t TYPED(hybmv)(hipsparseHandle_t handle, hipsparseOperation_t trans, const T* alpha,
                               hipsparseMatDescr_t descr, hipsparseHybMat_t hyb, const T* x, const T* beta, T* y) {
  return with_handle(handle, [&](Handle& context) {
    traits_of(descr);
    multiply_owned(context, alpha, *object<OwnedMatrix>(hyb), operation(trans), x, beta, y);
  });
}

hipsparseStatus_t TYPED(gemvi_bufferSize)(hipsparseHandle_t handle, hipsparseOperation_t, int m, int n, int nnz,
                                          int* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t TYPED(gemvi)(hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int n, const T* alpha,
                               const T* a, int lda, int nnz, const T* x, const int* x_indices, const T* beta, T* y,
                               hipsparseIndexBase_t base, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix matrix = dense(m, n, a, lda).after(operation(trans));
    multiply(context, alpha, sparse_vector(matrix.width(), nnz, based(base), x, x_indices), matrix.transposed(), beta,
             dense_vector(matrix.height(), y).transposed());
  });
}

hipsparseStatus_t TYPED(csrmm)(hipsparseHandle_t handle, hipsparseOperation_t trans, int m, int n, int k, int nnz,
                               const T* alpha, hipsparseMatDescr_t descr, const T* values, const int* offsets,
                               const int* columns, const T* b, int ldb, const T* beta, T* c, int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(context, alpha, csr(m, k, nnz, traits_of(descr), values, offsets, columns).after(operation(trans)),
                     n, Operation::none, b, ldb, beta, c, ldc);
  });
}

hipsparseStatus_t TYPED(csrmm2)(hipsparseHandle_t handle, hipsparseOperation_t trans_a, hipsparseOperation_t trans_b,
                                int m, int n, int k, int nnz, const T* alpha, hipsparseMatDescr_t descr,
                                const T* values, const int* offsets, const int* columns, const T* b, int ldb,
                                const T* beta, T* c, int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(context, alpha,
                     csr(m, k, nnz, traits_of(descr), values, offsets, columns).after(operation(trans_a)), n,
                     operation(trans_b), b, ldb, beta, c, ldc);
  });
}

hipsparseStatus_t TYPED(bsrmm)(hipsparseHandle_t handle, hipsparseDirection_t dir, hipsparseOperation_t trans_a,
                               hipsparseOperation_t trans_b, int mb, int n, int kb, int nnzb, const T* alpha,
                               hipsparseMatDescr_t descr, const T* values, const int* offsets, const int* columns,
                               int block_dim, const T* b, int ldb, const T* beta, T* c, int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply_columns(
        context, alpha,
        blocked(csr(mb, kb, nnzb, traits_of(descr), values, offsets, columns), {by_columns(dir), block_dim})
            .after(operation(trans_a)),
        n, operation(trans_b), b, ldb, beta, c, ldc);
  });
}

hipsparseStatus_t TYPED(gemmi)(hipsparseHandle_t handle, int m, int n, int k, int nnz, const T* alpha, const T* a,
                               int lda, const T* values, const int* offsets, const int* rows, const T* beta, T* c,
                               int ldc) {
  return with_handle(handle, [&](Handle& context) {
    multiply(context, alpha, csc(k, n, nnz, {}, values, offsets, rows).transposed(), dense(m, k, a, lda).transposed(),
             beta, dense(m, n, c, ldc).transposed());
  });
}
