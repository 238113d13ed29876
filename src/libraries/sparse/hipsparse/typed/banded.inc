// Tridiagonal and pentadiagonal systems.

hipsparseStatus_t TYPED(gtsv2_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, const T*, const T*, const T*,
                                             const T*, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n}); });
}

hipsparseStatus_t TYPED(gtsv2_nopivot_bufferSizeExt)(hipsparseHandle_t handle, int m, int n, const T*, const T*,
                                                     const T*, const T*, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n}); });
}

hipsparseStatus_t TYPED(gtsv2)(hipsparseHandle_t handle, int m, int n, const T* dl, const T* d, const T* du, T* b,
                               int ldb, void*) {
  return with_handle(handle, [&](Handle& context) { solve_banded(context, {dl, d, du}, dense(m, n, b, ldb), true); });
}

hipsparseStatus_t TYPED(gtsv2_nopivot)(hipsparseHandle_t handle, int m, int n, const T* dl, const T* d, const T* du,
                                       T* b, int ldb, void*) {
  return with_handle(handle, [&](Handle& context) { solve_banded(context, {dl, d, du}, dense(m, n, b, ldb), true); });
}

hipsparseStatus_t TYPED(gtsv2StridedBatch_bufferSizeExt)(hipsparseHandle_t handle, int m, const T*, const T*, const T*,
                                                         const T*, int batch_count, int, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

hipsparseStatus_t TYPED(gtsv2StridedBatch)(hipsparseHandle_t handle, int m, const T* dl, const T* d, const T* du, T* x,
                                           int batch_count, int batch_stride, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {dl, d, du}, dense(m, batch_count, x, batch_stride), false);
  });
}

hipsparseStatus_t TYPED(gtsvInterleavedBatch_bufferSizeExt)(hipsparseHandle_t handle, int, int m, const T*, const T*,
                                                            const T*, const T*, int batch_count, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

hipsparseStatus_t TYPED(gtsvInterleavedBatch)(hipsparseHandle_t handle, int, int m, T* dl, T* d, T* du, T* x,
                                              int batch_count, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {dl, d, du}, dense(m, batch_count, x, batch_count, false), false);
  });
}

hipsparseStatus_t TYPED(gpsvInterleavedBatch_bufferSizeExt)(hipsparseHandle_t handle, int, int m, const T*, const T*,
                                                            const T*, const T*, const T*, const T*, int batch_count,
                                                            size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, batch_count}); });
}

hipsparseStatus_t TYPED(gpsvInterleavedBatch)(hipsparseHandle_t handle, int, int m, T* ds, T* dl, T* d, T* du, T* dw,
                                              T* x, int batch_count, void*) {
  return with_handle(handle, [&](Handle& context) {
    solve_banded(context, {ds, dl, d, du, dw}, dense(m, batch_count, x, batch_count, false), false);
  });
}
