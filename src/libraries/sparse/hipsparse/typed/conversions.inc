// Conversions between formats, in the older interface.

hipsparseStatus_t TYPED(csr2csc)(hipsparseHandle_t handle, int m, int n, int nnz, const T* csr_values,
                                 const int* csr_offsets, const int* csr_columns, T* csc_values, int* csc_rows,
                                 int* csc_offsets, hipsparseAction_t copy_values, hipsparseIndexBase_t base) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, acted_on(copy_values, csr(m, n, nnz, based(base), csr_values, csr_offsets, csr_columns)),
            acted_on(copy_values, csc(m, n, nnz, based(base), csc_values, csc_offsets, csc_rows)));
  });
}

hipsparseStatus_t TYPED(gebsr2gebsc_bufferSize)(hipsparseHandle_t handle, int mb, int nb, int nnzb, const T*,
                                                const int*, const int*, int row_block_dim, int col_block_dim,
                                                size_t* buffer_size) {
  return with_handle(handle,
                     [&](Handle&) { report_buffer(buffer_size, {mb, nb, nnzb, row_block_dim, col_block_dim}); });
}

hipsparseStatus_t TYPED(gebsr2gebsc)(hipsparseHandle_t handle, int mb, int nb, int nnzb, const T* bsr_values,
                                     const int* bsr_offsets, const int* bsr_columns, int row_block_dim,
                                     int col_block_dim, T* bsc_values, int* bsc_rows, int* bsc_offsets,
                                     hipsparseAction_t copy_values, hipsparseIndexBase_t base, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Blocks blocks{true, row_block_dim, col_block_dim};
    convert(
        context,
        acted_on(copy_values, blocked(csr(mb, nb, nnzb, based(base), bsr_values, bsr_offsets, bsr_columns), blocks)),
        acted_on(copy_values, blocked(csc(mb, nb, nnzb, based(base), bsc_values, bsc_offsets, bsc_rows), blocks)));
  });
}

hipsparseStatus_t TYPED(csr2gebsr_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, int m, int n,
                                              hipsparseMatDescr_t descr, const T*, const int*, const int*,
                                              int row_block_dim, int col_block_dim, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n, row_block_dim, col_block_dim});
  });
}

hipsparseStatus_t TYPED(csr2bsr)(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                 hipsparseMatDescr_t a_descr, const T* a_values, const int* a_offsets,
                                 const int* a_columns, int block_dim, hipsparseMatDescr_t c_descr, T* c_values,
                                 int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(
        context, csr(m, n, kUntold, traits_of(a_descr), a_values, a_offsets, a_columns),
        cut_into(csr(m, n, kUntold, traits_of(c_descr), c_values, c_offsets, c_columns), {by_columns(dir), block_dim}));
  });
}

hipsparseStatus_t TYPED(csr2gebsr)(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                   hipsparseMatDescr_t csr_descr, const T* csr_values, const int* csr_offsets,
                                   const int* csr_columns, hipsparseMatDescr_t bsr_descr, T* bsr_values,
                                   int* bsr_offsets, int* bsr_columns, int row_block_dim, int col_block_dim, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, kUntold, traits_of(csr_descr), csr_values, csr_offsets, csr_columns),
            cut_into(csr(m, n, kUntold, traits_of(bsr_descr), bsr_values, bsr_offsets, bsr_columns),
                     {by_columns(dir), row_block_dim, col_block_dim}));
  });
}

hipsparseStatus_t TYPED(bsr2csr)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb,
                                 hipsparseMatDescr_t a_descr, const T* a_values, const int* a_offsets,
                                 const int* a_columns, int block_dim, hipsparseMatDescr_t c_descr, T* c_values,
                                 int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    expand_blocks(
        context,
        blocked(csr(mb, nb, kUntold, traits_of(a_descr), a_values, a_offsets, a_columns), {by_columns(dir), block_dim}),
        traits_of(c_descr), c_values, c_offsets, c_columns);
  });
}

hipsparseStatus_t TYPED(gebsr2csr)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb,
                                   hipsparseMatDescr_t a_descr, const T* a_values, const int* a_offsets,
                                   const int* a_columns, int row_block_dim, int col_block_dim,
                                   hipsparseMatDescr_t c_descr, T* c_values, int* c_offsets, int* c_columns) {
  return with_handle(handle, [&](Handle& context) {
    expand_blocks(context,
                  blocked(csr(mb, nb, kUntold, traits_of(a_descr), a_values, a_offsets, a_columns),
                          {by_columns(dir), row_block_dim, col_block_dim}),
                  traits_of(c_descr), c_values, c_offsets, c_columns);
  });
}

hipsparseStatus_t TYPED(gebsr2gebsr_bufferSize)(hipsparseHandle_t handle, hipsparseDirection_t, int mb, int nb,
                                                int nnzb, hipsparseMatDescr_t descr, const T*, const int*, const int*,
                                                int, int, int, int, int* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nb, nnzb});
  });
}

hipsparseStatus_t TYPED(gebsr2gebsr)(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, int nnzb,
                                     hipsparseMatDescr_t a_descr, const T* a_values, const int* a_offsets,
                                     const int* a_columns, int row_block_dim_a, int col_block_dim_a,
                                     hipsparseMatDescr_t c_descr, T* c_values, int* c_offsets, int* c_columns,
                                     int row_block_dim_c, int col_block_dim_c, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = blocked(csr(mb, nb, nnzb, traits_of(a_descr), a_values, a_offsets, a_columns),
                                  {by_columns(dir), row_block_dim_a, col_block_dim_a});
    const Matrix target =
        cut_into(csr(source.height(), source.width(), kUntold, traits_of(c_descr), c_values, c_offsets, c_columns),
                 {by_columns(dir), row_block_dim_c, col_block_dim_c});
    convert(context, source, target);
  });
}

hipsparseStatus_t TYPED(csr2hyb)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* values,
                                 const int* offsets, const int* columns, hipsparseHybMat_t hyb, int,
                                 hipsparseHybPartition_t partition_type) {
  return with_handle(handle, [&](Handle& context) {
    index_in(partition_type, 0, 2);
    convert_to_owned(context, csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
                     *object<OwnedMatrix>(hyb));
  });
}

hipsparseStatus_t TYPED(hyb2csr)(hipsparseHandle_t handle, hipsparseMatDescr_t descr, hipsparseHybMat_t hyb, T* values,
                                 int* offsets, int* columns) {
  return with_handle(handle, [&](Handle& context) {
    convert_owned(context, *object<OwnedMatrix>(hyb), traits_of(descr), values, offsets, columns);
  });
}

hipsparseStatus_t TYPED(nnz)(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                             hipsparseMatDescr_t descr, const T* a, int lda, int* counts, int* total) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix shape = (by_columns(dir) ? csc : csr)(m, n, 0, traits_of(descr), {}, {}, {});
    count_converted(context, dense(m, n, a, lda), shape, {}, counts, total);
  });
}

hipsparseStatus_t TYPED(dense2csr)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* a,
                                   int ld, const int* counts, T* values, int* offsets, int* columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, ld), csr(m, n, kUntold, traits_of(descr), values, offsets, columns), {}, counts);
  });
}

hipsparseStatus_t TYPED(dense2csc)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* a,
                                   int ld, const int* counts, T* values, int* rows, int* offsets) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, ld), csc(m, n, kUntold, traits_of(descr), values, offsets, rows), {}, counts);
  });
}

hipsparseStatus_t TYPED(csr2dense)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* values,
                                   const int* offsets, const int* columns, T* a, int ld) {
  return with_handle(handle, [&](Handle& context) {
    make_dense(context, csr(m, n, kUntold, traits_of(descr), values, offsets, columns), dense(m, n, a, ld));
  });
}

hipsparseStatus_t TYPED(csc2dense)(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t descr, const T* values,
                                   const int* rows, const int* offsets, T* a, int ld) {
  return with_handle(handle, [&](Handle& context) {
    make_dense(context, csc(m, n, kUntold, traits_of(descr), values, offsets, rows), dense(m, n, a, ld));
  });
}
