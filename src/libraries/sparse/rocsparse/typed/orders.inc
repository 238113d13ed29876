// Sorting, permutations and colouring.

rocsparse_status TYPED(csrcolor)(rocsparse_handle handle, int m, int nnz, rocsparse_mat_descr descr, const T* values,
                                 const int* offsets, const int* columns, const R* fraction_to_color, int* ncolors,
                                 int* coloring, int* reordering, rocsparse_mat_info) {
  return with_handle(handle, [&](Handle& context) {
    need_pointers({fraction_to_color});
    colour(context, csr(m, m, nnz, traits_of(descr), values, offsets, columns), ncolors, coloring, reordering);
  });
}
