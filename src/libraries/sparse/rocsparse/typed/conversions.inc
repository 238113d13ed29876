// Conversions between formats, in the older interface.

rocsparse_status TYPED(csr2csc)(rocsparse_handle handle, int m, int n, int nnz, const T* csr_values,
                                const int* csr_offsets, const int* csr_columns, T* csc_values, int* csc_rows,
                                int* csc_offsets, rocsparse_action copy_values, rocsparse_index_base base, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, acted_on(copy_values, csr(m, n, nnz, based(base), csr_values, csr_offsets, csr_columns)),
            acted_on(copy_values, csc(m, n, nnz, based(base), csc_values, csc_offsets, csc_rows)));
  });
}

rocsparse_status TYPED(gebsr2gebsc_buffer_size)(rocsparse_handle handle, int mb, int nb, int nnzb, const T*, const int*,
                                                const int*, int row_block_dim, int col_block_dim, size_t* buffer_size) {
  return with_handle(handle,
                     [&](Handle&) { report_buffer(buffer_size, {mb, nb, nnzb, row_block_dim, col_block_dim}); });
}

rocsparse_status TYPED(gebsr2gebsc)(rocsparse_handle handle, int mb, int nb, int nnzb, const T* bsr_values,
                                    const int* bsr_offsets, const int* bsr_columns, int row_block_dim,
                                    int col_block_dim, T* bsc_values, int* bsc_rows, int* bsc_offsets,
                                    rocsparse_action copy_values, rocsparse_index_base base, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Blocks blocks{true, row_block_dim, col_block_dim};
    convert(
        context,
        acted_on(copy_values, blocked(csr(mb, nb, nnzb, based(base), bsr_values, bsr_offsets, bsr_columns), blocks)),
        acted_on(copy_values, blocked(csc(mb, nb, nnzb, based(base), bsc_values, bsc_offsets, bsc_rows), blocks)));
  });
}

rocsparse_status TYPED(csr2gebsr_buffer_size)(rocsparse_handle handle, rocsparse_direction, int m, int n,
                                              rocsparse_mat_descr descr, const T*, const int*, const int*,
                                              int row_block_dim, int col_block_dim, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {m, n, row_block_dim, col_block_dim});
  });
}

rocsparse_status TYPED(csr2bsr)(rocsparse_handle handle, rocsparse_direction dir, int m, int n,
                                rocsparse_mat_descr csr_descr, const T* csr_values, const int* csr_offsets,
                                const int* csr_columns, int block_dim, rocsparse_mat_descr bsr_descr, T* bsr_values,
                                int* bsr_offsets, int* bsr_columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, kUntold, traits_of(csr_descr), csr_values, csr_offsets, csr_columns),
            cut_into(csr(m, n, kUntold, traits_of(bsr_descr), bsr_values, bsr_offsets, bsr_columns),
                     {by_columns(dir), block_dim}));
  });
}

rocsparse_status TYPED(csr2gebsr)(rocsparse_handle handle, rocsparse_direction dir, int m, int n,
                                  rocsparse_mat_descr csr_descr, const T* csr_values, const int* csr_offsets,
                                  const int* csr_columns, rocsparse_mat_descr bsr_descr, T* bsr_values,
                                  int* bsr_offsets, int* bsr_columns, int row_block_dim, int col_block_dim, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, n, kUntold, traits_of(csr_descr), csr_values, csr_offsets, csr_columns),
            cut_into(csr(m, n, kUntold, traits_of(bsr_descr), bsr_values, bsr_offsets, bsr_columns),
                     {by_columns(dir), row_block_dim, col_block_dim}));
  });
}

rocsparse_status TYPED(bsr2csr)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb,
                                rocsparse_mat_descr bsr_descr, const T* bsr_values, const int* bsr_offsets,
                                const int* bsr_columns, int block_dim, rocsparse_mat_descr csr_descr, T* csr_values,
                                int* csr_offsets, int* csr_columns) {
  return with_handle(handle, [&](Handle& context) {
    expand_blocks(context,
                  blocked(csr(mb, nb, kUntold, traits_of(bsr_descr), bsr_values, bsr_offsets, bsr_columns),
                          {by_columns(dir), block_dim}),
                  traits_of(csr_descr), csr_values, csr_offsets, csr_columns);
  });
}

rocsparse_status TYPED(gebsr2csr)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb,
                                  rocsparse_mat_descr bsr_descr, const T* bsr_values, const int* bsr_offsets,
                                  const int* bsr_columns, int row_block_dim, int col_block_dim,
                                  rocsparse_mat_descr csr_descr, T* csr_values, int* csr_offsets, int* csr_columns) {
  return with_handle(handle, [&](Handle& context) {
    expand_blocks(context,
                  blocked(csr(mb, nb, kUntold, traits_of(bsr_descr), bsr_values, bsr_offsets, bsr_columns),
                          {by_columns(dir), row_block_dim, col_block_dim}),
                  traits_of(csr_descr), csr_values, csr_offsets, csr_columns);
  });
}

rocsparse_status TYPED(gebsr2gebsr_buffer_size)(rocsparse_handle handle, rocsparse_direction, int mb, int nb, int nnzb,
                                                rocsparse_mat_descr descr, const T*, const int*, const int*, int, int,
                                                int, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size, {mb, nb, nnzb});
  });
}

rocsparse_status TYPED(gebsr2gebsr)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb, int nnzb,
                                    rocsparse_mat_descr a_descr, const T* a_values, const int* a_offsets,
                                    const int* a_columns, int row_block_dim_a, int col_block_dim_a,
                                    rocsparse_mat_descr c_descr, T* c_values, int* c_offsets, int* c_columns,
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

rocsparse_status TYPED(bsrpad_value)(rocsparse_handle handle, int m, int mb, int nnzb, int block_dim, T value,
                                     rocsparse_mat_descr descr, T* values, const int* offsets, const int* columns) {
  return with_handle(handle, [&](Handle& context) {
    pad_diagonal(context, blocked(csr(mb, mb, nnzb, traits_of(descr), values, offsets, columns), {true, block_dim}), m,
                 &value);
  });
}

rocsparse_status TYPED(csr2ell)(rocsparse_handle handle, int m, rocsparse_mat_descr csr_descr, const T* csr_values,
                                const int* csr_offsets, const int* csr_columns, rocsparse_mat_descr ell_descr,
                                int ell_width, T* ell_values, int* ell_columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, INT32_MAX, kUntold, traits_of(csr_descr), csr_values, csr_offsets, csr_columns),
            ell(m, INT32_MAX, ell_width, traits_of(ell_descr), ell_values, ell_columns));
  });
}

rocsparse_status TYPED(ell2csr)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr ell_descr, int ell_width,
                                const T* ell_values, const int* ell_columns, rocsparse_mat_descr csr_descr,
                                T* csr_values, const int* csr_offsets, int* csr_columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, ell(m, n, ell_width, traits_of(ell_descr), ell_values, ell_columns),
            csr(m, n, kUntold, traits_of(csr_descr), csr_values, csr_offsets, csr_columns));
  });
}

rocsparse_status TYPED(csr2hyb)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* values,
                                const int* offsets, const int* columns, rocsparse_hyb_mat hyb, int,
                                rocsparse_hyb_partition partition_type) {
  return with_handle(handle, [&](Handle& context) {
    index_in(partition_type, 0, 2);
    convert_to_owned(context, csr(m, n, kUntold, traits_of(descr), values, offsets, columns),
                     *object<OwnedMatrix>(hyb));
  });
}

rocsparse_status TYPED(hyb2csr)(rocsparse_handle handle, rocsparse_mat_descr descr, rocsparse_hyb_mat hyb, T* values,
                                int* offsets, int* columns, void*) {
  return with_handle(handle, [&](Handle& context) {
    convert_owned(context, *object<OwnedMatrix>(hyb), traits_of(descr), values, offsets, columns);
  });
}

rocsparse_status TYPED(nnz)(rocsparse_handle handle, rocsparse_direction dir, int m, int n, rocsparse_mat_descr descr,
                            const T* a, int ld, int* counts, int* total) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix shape = (by_columns(dir) ? csc : csr)(m, n, 0, traits_of(descr), {}, {}, {});
    count_converted(context, dense(m, n, a, ld), shape, {}, counts, total);
  });
}

rocsparse_status TYPED(dense2csr)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* a, int ld,
                                  const int* counts, T* values, int* offsets, int* columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, ld), csr(m, n, kUntold, traits_of(descr), values, offsets, columns), {}, counts);
  });
}

rocsparse_status TYPED(dense2csc)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* a, int ld,
                                  const int* counts, T* values, int* offsets, int* rows) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, ld), csc(m, n, kUntold, traits_of(descr), values, offsets, rows), {}, counts);
  });
}

rocsparse_status TYPED(dense2coo)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* a, int ld,
                                  const int* counts, T* values, int* rows, int* columns) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, dense(m, n, a, ld), coo(m, n, kUntold, traits_of(descr), values, rows, columns), {}, counts);
  });
}

rocsparse_status TYPED(csr2dense)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* values,
                                  const int* offsets, const int* columns, T* a, int ld) {
  return with_handle(handle, [&](Handle& context) {
    make_dense(context, csr(m, n, kUntold, traits_of(descr), values, offsets, columns), dense(m, n, a, ld));
  });
}

rocsparse_status TYPED(csc2dense)(rocsparse_handle handle, int m, int n, rocsparse_mat_descr descr, const T* values,
                                  const int* offsets, const int* rows, T* a, int ld) {
  return with_handle(handle, [&](Handle& context) {
    make_dense(context, csc(m, n, kUntold, traits_of(descr), values, offsets, rows), dense(m, n, a, ld));
  });
}

rocsparse_status TYPED(coo2dense)(rocsparse_handle handle, int m, int n, int nnz, rocsparse_mat_descr descr,
                                  const T* values, const int* rows, const int* columns, T* a, int ld) {
  return with_handle(handle, [&](Handle& context) {
    make_dense(context, coo(m, n, nnz, traits_of(descr), values, rows, columns), dense(m, n, a, ld));
  });
}
