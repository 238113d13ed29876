// Tridiagonal and pentadiagonal systems.

rocsparse_status TYPED(gtsv_buffer_size)(rocsparse_handle handle, int m, int n, const T*, const T*, const T*, const T*,
                                         int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n}); });
}

rocsparse_status TYPED(gtsv_no_pivot_buffer_size)(rocsparse_handle handle, int m, int n, const T*, const T*, const T*,
                                                  const T*, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n}); });
}

rocsparse_status TYPED(gtsv)(rocsparse_handle handle, int m, int n, const T* dl, const T* d, const T* du, T* b, int ldb,
                             void*) {
  return with_handle(handle, [&](Handle& context) { solve_banded(context, {dl, d, du}, dense(m, n, b, ldb), true); });
}

rocsparse_status TYPED(gtsv_no_pivot)(rocsparse_handle handle, int m, int n, const T* dl, const T* d, const T* du, T* b,
                                      int ldb, void*) {
  return with_handle(handle, [&](Handle& context) { solve_banded(context, {dl, d, du}, dense(m, n, b, ldb), true); });
}

rocsparse_status TYPED(gtsv_no_pivot_strided_batch_buffer_size)(rocsparse_handle handle, int m, const T*, const T*,
                                                                const T*, const T*, int batch_count, int,
                                                                size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

rocsparse_status TYPED(gtsv_no_pivot_strided_batch)(rocsparse_handle handle, int m, const T* dl, const T* d,
                                                    const T* du, T* x, int batch_count, int batch_stride, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {dl, d, du}, dense(m, batch_count, x, batch_stride), false);
  });
}

rocsparse_status TYPED(gtsv_interleaved_batch_buffer_size)(rocsparse_handle handle, rocsparse_gtsv_interleaved_alg,
                                                           int m, const T*, const T*, const T*, const T*,
                                                           int batch_count, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

rocsparse_status TYPED(gtsv_interleaved_batch)(rocsparse_handle handle, rocsparse_gtsv_interleaved_alg, int m, T* dl,
                                               T* d, T* du, T* x, int batch_count, int batch_stride, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {dl, d, du}, dense(m, batch_count, x, batch_stride, false), false);
  });
}

rocsparse_status TYPED(gpsv_interleaved_batch_buffer_size)(rocsparse_handle handle, rocsparse_gpsv_interleaved_alg,
                                                           int m, const T*, const T*, const T*, const T*, const T*,
                                                           const T*, int batch_count, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

rocsparse_status TYPED(gpsv_interleaved_batch)(rocsparse_handle handle, rocsparse_gpsv_interleaved_alg, int m, T* ds,
                                               T* dl, T* d, T* du, T* dw, T* x, int batch_count, int batch_stride,
                                               void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {ds, dl, d, du, dw}, dense(m, batch_count, x, batch_stride, false), false);
  });
}
