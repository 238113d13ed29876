// The older interface's routines that see only a matrix's pattern.
#include "libraries/sparse/hipsparse/front.h"

using namespace heddle::sparse;
using namespace heddle::sparse::hip;

hipsparseStatus_t hipsparseXcsrgeamNnz(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t a_descr, int nnz_a,
                                       const int* a_offsets, const int* a_columns, hipsparseMatDescr_t b_descr,
                                       int nnz_b, const int* b_offsets, const int* b_columns,
                                       hipsparseMatDescr_t c_descr, int* c_offsets, int* total) {
  return with_handle(handle, [&](Handle& context) {
    count_combined(context,
                   {csr(m, n, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns),
                    {},
                    csr(m, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns)},
                   csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), total);
  });
}

hipsparseStatus_t hipsparseXcsrgeam2Nnz(hipsparseHandle_t handle, int m, int n, hipsparseMatDescr_t a_descr, int nnz_a,
                                        const int* a_offsets, const int* a_columns, hipsparseMatDescr_t b_descr,
                                        int nnz_b, const int* b_offsets, const int* b_columns,
                                        hipsparseMatDescr_t c_descr, int* c_offsets, int* total, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_combined(context,
                   {csr(m, n, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns),
                    {},
                    csr(m, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns)},
                   csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), total);
  });
}

hipsparseStatus_t hipsparseXcsrgemmNnz(hipsparseHandle_t handle, hipsparseOperation_t trans_a,
                                       hipsparseOperation_t trans_b, int m, int n, int k, hipsparseMatDescr_t a_descr,
                                       int nnz_a, const int* a_offsets, const int* a_columns,
                                       hipsparseMatDescr_t b_descr, int nnz_b, const int* b_offsets,
                                       const int* b_columns, hipsparseMatDescr_t c_descr, int* c_offsets, int* total) {
  return with_handle(handle, [&](Handle& context) {
    count_combined(context,
                   {sized_after(operation(trans_a), csr(m, k, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns)),
                    sized_after(operation(trans_b), csr(k, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns))},
                   csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), total);
  });
}

hipsparseStatus_t hipsparseXcsrgemm2Nnz(hipsparseHandle_t handle, int m, int n, int k, hipsparseMatDescr_t a_descr,
                                        int nnz_a, const int* a_offsets, const int* a_columns,
                                        hipsparseMatDescr_t b_descr, int nnz_b, const int* b_offsets,
                                        const int* b_columns, hipsparseMatDescr_t d_descr, int nnz_d,
                                        const int* d_offsets, const int* d_columns, hipsparseMatDescr_t c_descr,
                                        int* c_offsets, int* total, csrgemm2Info_t info, void*) {
  return with_handle(handle, [&](Handle& context) {
    const auto analysis = analysis_of(info);
    Terms terms;
    if (analysis->has_product) {
      terms.a = csr(m, k, nnz_a, traits_of(a_descr), {}, a_offsets, a_columns);
      terms.b = csr(k, n, nnz_b, traits_of(b_descr), {}, b_offsets, b_columns);
    }
    if (analysis->has_addend) terms.d = csr(m, n, nnz_d, traits_of(d_descr), {}, d_offsets, d_columns);
    count_combined(context, terms, csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), total);
  });
}

hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int* rows, int nnz, int m, int* offsets,
                                    hipsparseIndexBase_t base) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, coo(m, 1, nnz, based(base), {}, rows, {}), csr(m, 1, nnz, based(base), {}, offsets, {}));
  });
}

hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int* offsets, int nnz, int m, int* rows,
                                    hipsparseIndexBase_t base) {
  return with_handle(handle, [&](Handle& context) {
    convert(context, csr(m, 1, nnz, based(base), {}, offsets, {}), coo(m, 1, nnz, based(base), {}, rows, {}));
  });
}

hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(hipsparseHandle_t handle, int m, int n, int nnz, const void*,
                                                 const int*, const int*, void*, int*, int*, hipDataType,
                                                 hipsparseAction_t, hipsparseIndexBase_t, hipsparseCsr2CscAlg_t,
                                                 size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t hipsparseCsr2cscEx2(hipsparseHandle_t handle, int m, int n, int nnz, const void* csr_values,
                                      const int* csr_offsets, const int* csr_columns, void* csc_values,
                                      int* csc_offsets, int* csc_rows, hipDataType data_type,
                                      hipsparseAction_t copy_values, hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t,
                                      void*) {
  return with_handle(handle, [&](Handle& context) {
    const Matrix source = csr(m, n, nnz, based(base), {csr_values, data_type}, csr_offsets, csr_columns);
    const Matrix target = csc(m, n, nnz, based(base), {csc_values, data_type}, csc_offsets, csc_rows);
    convert(context, acted_on(copy_values, source), acted_on(copy_values, target));
  });
}

hipsparseStatus_t hipsparseXcsr2bsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                       hipsparseMatDescr_t a_descr, const int* a_offsets, const int* a_columns,
                                       int block_dim, hipsparseMatDescr_t c_descr, int* c_offsets, int* total) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, kUntold, traits_of(a_descr), {}, a_offsets, a_columns),
                    cut_into(csr(m, n, kUntold, traits_of(c_descr), {}, c_offsets, {}), {by_columns(dir), block_dim}),
                    {}, {}, total);
  });
}

hipsparseStatus_t hipsparseXcsr2gebsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int m, int n,
                                         hipsparseMatDescr_t csr_descr, const int* csr_offsets, const int* csr_columns,
                                         hipsparseMatDescr_t bsr_descr, int* bsr_offsets, int row_block_dim,
                                         int col_block_dim, int* total, void*) {
  return with_handle(handle, [&](Handle& context) {
    count_converted(context, csr(m, n, kUntold, traits_of(csr_descr), {}, csr_offsets, csr_columns),
                    cut_into(csr(m, n, kUntold, traits_of(bsr_descr), {}, bsr_offsets, {}),
                             {by_columns(dir), row_block_dim, col_block_dim}),
                    {}, {}, total);
  });
}

hipsparseStatus_t hipsparseXgebsr2gebsrNnz(hipsparseHandle_t handle, hipsparseDirection_t dir, int mb, int nb, int nnzb,
                                           hipsparseMatDescr_t a_descr, const int* a_offsets, const int* a_columns,
                                           int row_block_dim_a, int col_block_dim_a, hipsparseMatDescr_t c_descr,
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

hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle, int n, int* p) {
  return with_handle(handle, [&](Handle& context) { fill_identity(context, n, p); });
}

hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz, const int*,
                                                  const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t hipsparseXcscsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz, const int*,
                                                  const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int nnz, const int*,
                                                  const int*, size_t* buffer_size) {
  return with_handle(handle, [&](Handle&) { report_buffer(buffer_size, {m, n, nnz}); });
}

hipsparseStatus_t hipsparseXcsrsort(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr,
                                    const int* offsets, int* columns, int* p, void*) {
  return with_handle(handle, [&](Handle& context) {
    sort(context, csr(m, n, nnz, traits_of(descr), Array(p).if_given(), offsets, columns));
  });
}

hipsparseStatus_t hipsparseXcscsort(hipsparseHandle_t handle, int m, int n, int nnz, hipsparseMatDescr_t descr,
                                    const int* offsets, int* rows, int* p, void*) {
  return with_handle(handle, [&](Handle& context) {
    sort(context, csc(m, n, nnz, traits_of(descr), Array(p).if_given(), offsets, rows));
  });
}

hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int m, int n, int nnz, int* rows, int* columns,
                                         int* p, void*) {
  return with_handle(handle, [&](Handle& context) { sort_coordinates(context, m, n, nnz, rows, columns, p); });
}

hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int m, int n, int nnz, int* rows, int* columns,
                                            int* p, void*) {
  return with_handle(handle, [&](Handle& context) { sort_coordinates(context, n, m, nnz, columns, rows, p); });
}
