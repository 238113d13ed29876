// Sparse vectors, in the older interface.

hipsparseStatus_t TYPED(axpyi)(hipsparseHandle_t handle, int nnz, const T* alpha, const T* x_values,
                               const int* x_indices, T* y, hipsparseIndexBase_t base) {
  return with_handle(
      handle, [&](Handle& context) { add_scaled(context, alpha, level1(nnz, x_values, x_indices, based(base), y)); });
}

hipsparseStatus_t TYPED(doti)(hipsparseHandle_t handle, int nnz, const T* x_values, const int* x_indices, const T* y,
                              T* result, hipsparseIndexBase_t base) {
  return with_handle(handle, [&](Handle& context) {
    dot(context, level1(nnz, x_values, x_indices, based(base), y), Operation::none, result);
  });
}

hipsparseStatus_t TYPED(gthr)(hipsparseHandle_t handle, int nnz, const T* y, T* x_values, const int* x_indices,
                              hipsparseIndexBase_t base) {
  return with_handle(handle,
                     [&](Handle& context) { gather(context, level1(nnz, x_values, x_indices, based(base), y)); });
}

hipsparseStatus_t TYPED(gthrz)(hipsparseHandle_t handle, int nnz, T* y, T* x_values, const int* x_indices,
                               hipsparseIndexBase_t base) {
  return with_handle(handle,
                     [&](Handle& context) { gather(context, level1(nnz, x_values, x_indices, based(base), y), true); });
}

hipsparseStatus_t TYPED(sctr)(hipsparseHandle_t handle, int nnz, const T* x_values, const int* x_indices, T* y,
                              hipsparseIndexBase_t base) {
  return with_handle(handle,
                     [&](Handle& context) { scatter(context, level1(nnz, x_values, x_indices, based(base), y)); });
}

#if !IS_COMPLEX
hipsparseStatus_t TYPED(roti)(hipsparseHandle_t handle, int nnz, T* x_values, const int* x_indices, T* y, const T* c,
                              const T* s, hipsparseIndexBase_t base) {
  return with_handle(handle,
                     [&](Handle& context) { rotate(context, level1(nnz, x_values, x_indices, based(base), y), c, s); });
}
#endif

#if IS_COMPLEX
hipsparseStatus_t TYPED(dotci)(hipsparseHandle_t handle, int nnz, const T* x_values, const int* x_indices, const T* y,
                               T* result, hipsparseIndexBase_t base) {
  return with_handle(handle, [&](Handle& context) {
    dot(context, level1(nnz, x_values, x_indices, based(base), y), Operation::adjoint, result);
  });
}
#endif
