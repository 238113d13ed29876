// The older interface's routines that see only a matrix's pattern.
#include "libraries/sparse/rocsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::roc;

rocsparse_status rocsparse_csrgeam_nnz(rocsparse_handle handle, int m, int n, rocsparse_mat_descr a_descr, int nnz_a,
                                       const int* a_offsets, const int* a_columns, rocsparse_mat_descr b_descr,
                                       int nnz_b, const int* b_offsets, const int* b_columns,
                                       rocsparse_mat_descr c_descr, int* c_offsets, int* nnz_c) {
  return with_handle(handle, [&](Handle& context) {
    count_combined(context,
                   {csr(m, n, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns),
                    {},
                    csr(m, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns)},
                   csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), nnz_c);
  });
}

rocsparse_status rocsparse_bsrgeam_nnzb(rocsparse_handle handle, rocsparse_direction, int mb, int nb, int,
                                        rocsparse_mat_descr a_descr, int nnzb_a, const int* a_offsets,
                                        const int* a_columns, rocsparse_mat_descr b_descr, int nnzb_b,
                                        const int* b_offsets, const int* b_columns, rocsparse_mat_descr c_descr,
                                        int* c_offsets, int* nnzb_c) {
  return with_handle(handle, [&](Handle& context) {
    count_combined(context,
                   {csr(mb, nb, nnzb_a, traits_of(a_descr), {}, a_offsets, a_columns),
                    {},
                    csr(mb, nb, nnzb_b, traits_of(b_descr), {}, b_offsets, b_columns)},
                   csr(mb, nb, kUntold, traits_of(c_descr), {}, c_offsets, {}), nnzb_c);
  });
}

rocsparse_status rocsparse_csrgemm_nnz(rocsparse_handle handle, rocsparse_operation trans_a,
                                       rocsparse_operation trans_b, int m, int n, int k, rocsparse_mat_descr a_descr,
                                       int nnz_a, const int* a_offsets, const int* a_columns,
                                       rocsparse_mat_descr b_descr, int nnz_b, const int* b_offsets,
                                       const int* b_columns, rocsparse_mat_descr d_descr, int nnz_d,
                                       const int* d_offsets, const int* d_columns, rocsparse_mat_descr c_descr,
                                       int* c_offsets, int* nnz_c, rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    Terms terms;
    if (analysis->has_product) {
      terms.a = sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns));
      terms.b = sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns));
    }
    if (analysis->has_addend) terms.d = csr(m, n, nnz_d, traits_of(d_descr), {}, d_offsets, d_columns);
    count_combined(context, terms, csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), nnz_c);
  });
}

rocsparse_status rocsparse_csrgemm_symbolic(rocsparse_handle handle, rocsparse_operation trans_a,
                                            rocsparse_operation trans_b, int m, int n, int k,
                                            rocsparse_mat_descr a_descr, int nnz_a, const int* a_offsets,
                                            const int* a_columns, rocsparse_mat_descr b_descr, int nnz_b,
                                            const int* b_offsets, const int* b_columns, rocsparse_mat_descr d_descr,
                                            int nnz_d, const int* d_offsets, const int* d_columns,
                                            rocsparse_mat_descr c_descr, int nnz_c, const int* c_offsets,
                                            int* c_columns, rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    Terms terms;
    if (analysis->has_product) {
      terms.a = sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns));
      terms.b = sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns));
    }
    if (analysis->has_addend) terms.d = csr(m, n, nnz_d, traits_of(d_descr), {}, d_offsets, d_columns);
    combine(context, {}, terms, {}, csr(m, n, nnz_c, traits_of(c_descr), {}, c_offsets, c_columns).without_offsets());
  });
}

rocsparse_status rocsparse_bsrgemm_nnzb(rocsparse_handle handle, rocsparse_direction, rocsparse_operation trans_a,
                                        rocsparse_operation trans_b, int mb, int nb, int kb, int,
                                        rocsparse_mat_descr a_descr, int nnzb_a, const int* a_offsets,
                                        const int* a_columns, rocsparse_mat_descr b_descr, int nnzb_b,
                                        const int* b_offsets, const int* b_columns, rocsparse_mat_descr d_descr,
                                        int nnzb_d, const int* d_offsets, const int* d_columns,
                                        rocsparse_mat_descr c_descr, int* c_offsets, int* nnzb_c,
                                        rocsparse_mat_info info, void*) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    Terms terms;
    if (analysis->has_product) {
      terms.a = sized_after(operation(trans_a), csr(mb, kb, nnzb_a, traits_of(a_descr), {}, a_offsets, a_columns));
      terms.b = sized_after(operation(trans_b), csr(kb, nb, nnzb_b, traits_of(b_descr), {}, b_offsets, b_columns));
    }
    if (analysis->has_addend) terms.d = csr(mb, nb, nnzb_d, traits_of(d_descr), {}, d_offsets, d_columns);
    count_combined(context, terms, csr(mb, nb, kUntold, traits_of(c_descr), {}, c_offsets, {}), nnzb_c);
  });
}

rocsparse_status rocsparse_coo2csr(rocsparse_handle handle, const int* rows, int nnz, int m, int* offsets,
                                   rocsparse_index_base base) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, coo(m, 1, nnz, based(base), {}, rows, {}), csr(m, 1, nnz, based(base), {}, offsets, {}));
  });
}

rocsparse_status rocsparse_csr2coo(rocsparse_handle handle, const int* offsets, int nnz, int m, int* rows,
                                   rocsparse_index_base base) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, 1, nnz, based(base), {}, offsets, {}), coo(m, 1, nnz, based(base), {}, rows, {}));
  });
}

rocsparse_status rocsparse_csr2csc_buffer_size(rocsparse_handle handle, int m, int n, int nnz, const int*, const int*,
                                               rocsparse_action, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status rocsparse_csr2bsr_nnz(rocsparse_handle handle, rocsparse_direction dir, int m, int n,
                                       rocsparse_mat_descr csr_descr, const int* csr_offsets, const int* csr_columns,
                                       int block_dim, rocsparse_mat_descr bsr_descr, int* bsr_offsets, int* total) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(
        context, csr(m, n, kUntold, traits_of(csr_descr), {}, csr_offsets, csr_columns),
        cut_into(csr(m, n, kUntold, traits_of(bsr_descr), {}, bsr_offsets, {}), {by_columns(dir), block_dim}), {}, {},
        total);
  });
}

rocsparse_status rocsparse_csr2gebsr_nnz(rocsparse_handle handle, rocsparse_direction dir, int m, int n,
                                         rocsparse_mat_descr csr_descr, const int* csr_offsets, const int* csr_columns,
                                         rocsparse_mat_descr bsr_descr, int* bsr_offsets, int row_block_dim,
                                         int col_block_dim, int* total, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, kUntold, traits_of(csr_descr), {}, csr_offsets, csr_columns),
                    cut_into(csr(m, n, kUntold, traits_of(bsr_descr), {}, bsr_offsets, {}),
                             {by_columns(dir), row_block_dim, col_block_dim}),
                    {}, {}, total);
  });
}

rocsparse_status rocsparse_gebsr2gebsr_nnz(rocsparse_handle handle, rocsparse_direction dir, int mb, int nb, int nnzb,
                                           rocsparse_mat_descr a_descr, const int* a_offsets, const int* a_columns,
                                           int row_block_dim_a, int col_block_dim_a, rocsparse_mat_descr c_descr,
                                           int* c_offsets, int row_block_dim_c, int col_block_dim_c, int* total,
                                           void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = blocked(csr(mb, nb, nnzb, traits_of(a_descr), {}, a_offsets, a_columns),
                                  {by_columns(dir), row_block_dim_a, col_block_dim_a});
    const Matrix target = cut_into(csr(source.height(), source.width(), kUntold, traits_of(c_descr), {}, c_offsets, {}),
                                   {by_columns(dir), row_block_dim_c, col_block_dim_c});
    count_converted(context, source, target, {}, {}, total);
  });
}

rocsparse_status rocsparse_csr2ell_width(rocsparse_handle handle, int m, rocsparse_mat_descr csr_descr,
                                         const int* csr_offsets, rocsparse_mat_descr ell_descr, int* ell_width) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, INT32_MAX, kUntold, traits_of(csr_descr), {}, csr_offsets, {}),
                    ell(m, INT32_MAX, 0, traits_of(ell_descr), {}, {}), {}, {}, ell_width);
  });
}

rocsparse_status rocsparse_ell2csr_nnz(rocsparse_handle handle, int m, int n, rocsparse_mat_descr ell_descr,
                                       int ell_width, const int* ell_columns, rocsparse_mat_descr csr_descr,
                                       int* csr_offsets, int* total) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, ell(m, n, ell_width, traits_of(ell_descr), {}, ell_columns),
                    csr(m, n, kUntold, traits_of(csr_descr), {}, csr_offsets, {}), {}, {}, total);
  });
}

rocsparse_status rocsparse_hyb2csr_buffer_size(rocsparse_handle handle, rocsparse_mat_descr descr, rocsparse_hyb_mat,
                                               const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) {
    traits_of(descr);
    report_buffer(buffer_size);
  });
}

rocsparse_status rocsparse_create_identity_permutation(rocsparse_handle handle, int n, int* p) {
  return with_handle(handle, [&](Handle& context) { fill_identity(context, n, p); });
}

rocsparse_status rocsparse_set_identity_permutation(rocsparse_handle handle, int64_t n, void* p,
                                                    rocsparse_indextype indextype) {
  return with_handle(handle, [&](Handle& context) { fill_identity(context, n, indices_at(p, indextype)); });
}

rocsparse_status rocsparse_inverse_permutation(rocsparse_handle handle, int n, const int* p, int* q,
                                               rocsparse_index_base base) {
  return with_handle(handle, [&](Handle& context) { invert_permutation(context, n, p, q, based(base)); });
}

rocsparse_status rocsparse_csrsort_buffer_size(rocsparse_handle handle, int m, int n, int nnz, const int*, const int*,
                                               size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status rocsparse_cscsort_buffer_size(rocsparse_handle handle, int m, int n, int nnz, const int*, const int*,
                                               size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status rocsparse_coosort_buffer_size(rocsparse_handle handle, int m, int n, int nnz, const int*, const int*,
                                               size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

rocsparse_status rocsparse_csrsort(rocsparse_handle handle, int m, int n, int nnz, rocsparse_mat_descr descr,
                                   const int* offsets, int* columns, int* p, void*) {
  return with_handle(handle, [&](Handle& context) {
    sort(context, csr(m, n, nnz, traits_of(descr), Array(p).if_given(), offsets, columns));
  });
}

rocsparse_status rocsparse_cscsort(rocsparse_handle handle, int m, int n, int nnz, rocsparse_mat_descr descr,
                                   const int* offsets, int* rows, int* p, void*) {
  return with_handle(handle, [&](Handle& context) {
    sort(context, csc(m, n, nnz, traits_of(descr), Array(p).if_given(), offsets, rows));
  });
}

rocsparse_status rocsparse_coosort_by_row(rocsparse_handle handle, int m, int n, int nnz, int* rows, int* columns,
                                          int* p, void*) {
  return with_handle(handle, [&](Handle& context) { sort_coordinates(context, m, n, nnz, rows, columns, p); });
}

rocsparse_status rocsparse_coosort_by_column(rocsparse_handle handle, int m, int n, int nnz, int* rows, int* columns,
                                             int* p, void*) {
  return with_handle(handle, [&](Handle& context) { sort_coordinates(context, n, m, nnz, columns, rows, p); });
}

rocsparse_status rocsparse_check_matrix_hyb_buffer_size(rocsparse_handle handle, rocsparse_hyb_mat,
                                                        rocsparse_index_base, rocsparse_matrix_type,
                                                        rocsparse_fill_mode, rocsparse_storage_mode,
                                                        size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size); });
}

rocsparse_status rocsparse_check_matrix_hyb(rocsparse_handle handle, rocsparse_hyb_mat hyb, rocsparse_index_base base,
                                            rocsparse_matrix_type matrix_type, rocsparse_fill_mode uplo,
                                            rocsparse_storage_mode storage, rocsparse_data_status* data_status, void*) {
  return with_handle(handle, [&](Handle& context) {
    rocsparse_data_status& status = deref(data_status);
    status = rocsparse_data_status(
        find_defect(context, *object<OwnedMatrix>(hyb), described(base, matrix_type, uplo, storage)));
  });
}

rocsparse_status rocsparse_check_spmat(rocsparse_handle handle, rocsparse_const_spmat_descr a,
                                       rocsparse_data_status* data_status, rocsparse_check_spmat_stage stage,
                                       size_t* buffer_size, void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix matrix = sparse_matrix_of(a);
    if (index_in(stage, 0, 1) == 0) return report_buffer(buffer_size);
    report_defect(context, matrix, data_status);
  });
}
