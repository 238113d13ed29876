// Sorting, permutations and colouring.

hipsparseStatus_t TYPED(csru2csr_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, int nnz, T*, const int*, int*,
                                                csru2csrInfo_t, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t TYPED(csru2csr)(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr, T* values,
                                  const int* offsets, int* columns, csru2csrInfo_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    sort_reversibly(context, *analysis_of(info), csr(m, n, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(csr2csru)(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr, T* values,
                                  const int* offsets, int* columns, csru2csrInfo_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    unsort(context, *analysis_of(info), csr(m, n, nnz, traits_of(descr), values, offsets, columns));
  });
}

hipsparseStatus_t TYPED(csrcolor)(hipsparseHandle_t handle, int m, int nnz, hipsparseMatDescr_t descr, const T* values,
                                  const int* offsets, const int* columns, const R* fraction_to_color, int* ncolors,
                                  int* coloring, int* reordering, hipsparseColorInfo_t) {
  return with_handle(handle, [&](Handle& context) {
    need_pointers({fraction_to_color});
    colour(context, csr(m, m, nnz, traits_of(descr), values, offsets, columns), ncolors, coloring, reordering);
  });
}
