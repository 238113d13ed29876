// Sparse vectors, in the older interface.

rocsparse_status TYPED(axpyi)(rocsparse_handle handle, int nnz, const T* alpha, const T* x_values, const int* x_indices,
                              T* y, rocsparse_index_base base) {
  return with_handle(
      handle, [&](Handle& context) { add_scaled(context, alpha, level1(nnz, x_values, x_indices, based(base), y)); });
}

rocsparse_status TYPED(doti)(rocsparse_handle handle, int nnz, const T* x_values, const int* x_indices, const T* y,
                             T* result, rocsparse_index_base base) {
  return with_handle(handle, [&](Handle& context) {
    dot(context, level1(nnz, x_values, x_indices, based(base), y), Operation::none, result);
  });
}

rocsparse_status TYPED(gthr)(rocsparse_handle handle, int nnz, const T* y, T* x_values, const int* x_indices,
                             rocsparse_index_base base) {
  return with_handle(handle,
                     [&](Handle& context) { gather(context, level1(nnz, x_values, x_indices, based(base), y)); });
}

rocsparse_status TYPED(gthrz)(rocsparse_handle handle, int nnz, T* y, T* x_values, const int* x_indices,
                              rocsparse_index_base base) {
  return with_handle(handle,
                     [&](Handle& context) { gather(context, level1(nnz, x_values, x_indices, based(base), y), true); });
}

rocsparse_status TYPED(sctr)(rocsparse_handle handle, int nnz, const T* x_values, const int* x_indices, T* y,
                             rocsparse_index_base base) {
  return with_handle(handle,
                     [&](Handle& context) { scatter(context, level1(nnz, x_values, x_indices, based(base), y)); });
}

#if !IS_COMPLEX
rocsparse_status TYPED(roti)(rocsparse_handle handle, int nnz, T* x_values, const int* x_indices, T* y, const T* c,
                             const T* s, rocsparse_index_base base) {
  return with_handle(handle,
                     [&](Handle& context) { rotate(context, level1(nnz, x_values, x_indices, based(base), y), c, s); });
}
#endif

#if IS_COMPLEX
rocsparse_status TYPED(dotci)(rocsparse_handle handle, int nnz, const T* x_values, const int* x_indices, const T* y,
                              T* result, rocsparse_index_base base) {
  return with_handle(handle, [&](Handle& context) {
    dot(context, level1(nnz, x_values, x_indices, based(base), y), Operation::adjoint, result);
  });
}
#endif
