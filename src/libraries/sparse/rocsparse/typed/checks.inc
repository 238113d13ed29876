// Checks of a matrix's contents.

rocsparse_status TYPED(check_matrix_csr_buffer_size)(rocsparse_handle handle, int m, int n, int nnz, const T*,
                                                     const int*, const int*, rocsparse_index_base,
                                                     rocsparse_matrix_type, rocsparse_fill_mode, rocsparse_storage_mode,
                                                     size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status TYPED(check_matrix_csc_buffer_size)(rocsparse_handle handle, int m, int n, int nnz, const T*,
                                                     const int*, const int*, rocsparse_index_base,
                                                     rocsparse_matrix_type, rocsparse_fill_mode, rocsparse_storage_mode,
                                                     size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status TYPED(check_matrix_coo_buffer_size)(rocsparse_handle handle, int m, int n, int nnz, const T*,
                                                     const int*, const int*, rocsparse_index_base,
                                                     rocsparse_matrix_type, rocsparse_fill_mode, rocsparse_storage_mode,
                                                     size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status TYPED(check_matrix_ell_buffer_size)(rocsparse_handle handle, int m, int n, int, const T*, const int*,
                                                     rocsparse_index_base, rocsparse_matrix_type, rocsparse_fill_mode,
                                                     rocsparse_storage_mode, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n}); });
}

rocsparse_status TYPED(check_matrix_gebsr_buffer_size)(rocsparse_handle handle, rocsparse_direction, int mb, int nb,
                                                       int nnzb, int row_block_dim, int col_block_dim, const T*,
                                                       const int*, const int*, rocsparse_index_base,
                                                       rocsparse_matrix_type, rocsparse_fill_mode,
                                                       rocsparse_storage_mode, size_t* buffer_size) {
  return with_handle(handle,
                     [&](Handle&) { report_buffer(buffer_size, {mb, nb, nnzb, row_block_dim, col_block_dim}); });
}

rocsparse_status TYPED(check_matrix_gebsc_buffer_size)(rocsparse_handle handle, rocsparse_direction, int mb, int nb,
                                                       int nnzb, int row_block_dim, int col_block_dim, const T*,
                                                       const int*, const int*, rocsparse_index_base,
                                                       rocsparse_matrix_type, rocsparse_fill_mode,
                                                       rocsparse_storage_mode, size_t* buffer_size) {
  return with_handle(handle,
                     [&](Handle&) { report_buffer(buffer_size, {mb, nb, nnzb, row_block_dim, col_block_dim}); });
}

rocsparse_status TYPED(check_matrix_csr)(rocsparse_handle handle, int m, int n, int nnz, const T* values,
                                         const int* offsets, const int* columns, rocsparse_index_base base,
                                         rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                         rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context, csr(m, n, nnz, described(base, matrix_type, uplo, storage), values, offsets, columns),
                  data_status);
  });
}

rocsparse_status TYPED(check_matrix_csc)(rocsparse_handle handle, int m, int n, int nnz, const T* values,
                                         const int* offsets, const int* rows, rocsparse_index_base base,
                                         rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                         rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context, csc(m, n, nnz, described(base, matrix_type, uplo, storage), values, offsets, rows),
                  data_status);
  });
}

rocsparse_status TYPED(check_matrix_coo)(rocsparse_handle handle, int m, int n, int nnz, const T* values,
                                         const int* rows, const int* columns, rocsparse_index_base base,
                                         rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                         rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context, coo(m, n, nnz, described(base, matrix_type, uplo, storage), values, rows, columns),
                  data_status);
  });
}

rocsparse_status TYPED(check_matrix_ell)(rocsparse_handle handle, int m, int n, int ell_width, const T* values,
                                         const int* columns, rocsparse_index_base base,
                                         rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                         rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context, ell(m, n, ell_width, described(base, matrix_type, uplo, storage), values, columns),
                  data_status);
  });
}

rocsparse_status TYPED(check_matrix_gebsr)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb, int nnzb,
                                           int row_block_dim, int col_block_dim, const T* values, const int* offsets,
                                           const int* columns, rocsparse_index_base base,
                                           rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                           rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context,
                  blocked(csr(mb, nb, nnzb, described(base, matrix_type, uplo, storage), values, offsets, columns),
                          {by_columns(dir), row_block_dim, col_block_dim}),
                  data_status);
  });
}

rocsparse_status TYPED(check_matrix_gebsc)(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb, int nnzb,
                                           int row_block_dim, int col_block_dim, const T* values, const int* offsets,
                                           const int* rows, rocsparse_index_base base,
                                           rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                           rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    report_defect(context,
                  blocked(csc(mb, nb, nnzb, described(base, matrix_type, uplo, storage), values, offsets, rows),
                          {by_columns(dir), row_block_dim, col_block_dim}),
                  data_status);
  });
}
