// Conversions, sorts and checks.
#include <numeric>

#include "support.h"

namespace {

using Conversions = SparseTest;

std::vector<Layout> formats(rocsparse_datatype type) {
  return {{rocsparse_format_csr, type},
          {rocsparse_format_csr, type, 1, true},
          {rocsparse_format_csc, type},
          {rocsparse_format_coo, type, 1},
          {rocsparse_format_coo_aos, type},
          {rocsparse_format_ell, type, 1},
          {rocsparse_format_bsr, type, 0, false, 2},
          {rocsparse_format_bsr, type, 1, true, 3, 3, true}};
}

TEST_F(Conversions, BetweenAllFormats) {
  const Plain a = Plain::random(6, 12, 20);
  for (const Layout& from : formats(kF32)) {
    if (from.block_rows != 1) continue;  // The zeros in a block would become entries.
    for (const Layout& to : formats(from.base == 0 ? kF32 : kC64)) {
      const Sparse source(a, from), expected(a, to), target = expected.blank();
      rocsparse_sparse_to_sparse_descr state = nullptr;
      OK(rocsparse_create_sparse_to_sparse_descr(&state, source, target, rocsparse_sparse_to_sparse_alg_default));
      for (const int stage : {0, 1}) {
        OK(rocsparse_sparse_to_sparse(roc, state, source, target, rocsparse_sparse_to_sparse_stage(stage), 0, buffer));
      }
      EXPECT_TRUE(target.equals(expected)) << from.format << " to " << to.format;
      OK(rocsparse_destroy_sparse_to_sparse_descr(state));
    }
  }
}

TEST_F(Conversions, ToAndFromDense) {
  const Plain a = Plain::random(6, 12, 25, true);
  for (const Layout& layout : formats(kC32)) {
    for (const bool by_rows : {false, true}) {
      const Sparse expected(a, layout), target = expected.blank();
      const Dense dense(Plain::random(6, 12), kC32, by_rows);
      OK(hipsparseSparseToDense(hip, expected, dense.matrix, HIPSPARSE_SPARSETODENSE_ALG_DEFAULT, buffer));
      EXPECT_TRUE(dense.equals(a)) << layout.format;
      if (layout.format != rocsparse_format_ell) OK(rocsparse_spmat_set_nnz(target, 0));
      OK(hipsparseDenseToSparse_analysis(hip, dense.matrix, target, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
      OK(hipsparseDenseToSparse_convert(hip, dense.matrix, target, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
      EXPECT_TRUE(target.equals(expected)) << layout.format;
    }
  }
}

TEST_F(Conversions, LongLinesOfADenseMatrixComeOutSorted) {
  for (const bool is_csc : {false, true}) {
    const Plain a = Plain::random(5, 3000, 5).after(is_csc ? kTranspose : kNone);
    const Sparse expected(a, {is_csc ? rocsparse_format_csc : rocsparse_format_csr, kF32, 0, !is_csc});
    const Sparse target = expected.blank();
    const Dense dense(a, kF32, !is_csc);
    OK(hipsparseDenseToSparse_analysis(hip, dense.matrix, target, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    OK(hipsparseDenseToSparse_convert(hip, dense.matrix, target, HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT, buffer));
    EXPECT_TRUE(target.equals(expected)) << is_csc;
  }
}

TEST_F(Conversions, OlderOnesOfElements) {
  const Plain a = Plain::random(5, 7, 40);
  const Sparse csr(a, {.base = 1}), csc(a, {rocsparse_format_csc, kF64, 1}), coo(a, {rocsparse_format_coo, kF64, 1});
  const Sparse ell(a, {rocsparse_format_ell});
  rocsparse_mat_descr traits = csr.traits.get();
  constexpr hipsparseIndexBase_t kOne = HIPSPARSE_INDEX_BASE_ONE;

  Sparse out = csc.blank();
  OK(hipsparseDcsr2csc(hip, 5, 7, csr.entries, csr.values, csr.major, csr.minor, out.values, out.minor, out.major,
                       HIPSPARSE_ACTION_NUMERIC, kOne));
  EXPECT_TRUE(out.equals(csc));
  const Buffer rows = blank_indices(csr.entries), offsets = blank_indices(6), counts = blank_indices(7);
  OK(hipsparseXcsr2coo(hip, csr.major, csr.entries, 5, rows, kOne));
  OK(hipsparseXcoo2csr(hip, rows, csr.entries, 5, offsets, kOne));
  EXPECT_EQ(rows.indices(), coo.major.indices());
  EXPECT_EQ(offsets.indices(), csr.major.indices());

  const Dense dense(Plain::random(5, 7));
  int total = 0;
  out = csc.blank();
  OK(hipsparseDcsr2dense(hip, 5, 7, traits, csr.values, csr.major, csr.minor, dense.values, 6));
  OK(hipsparseDnnz(hip, HIPSPARSE_DIRECTION_COLUMN, 5, 7, traits, dense.values, 6, counts, &total));
  OK(hipsparseDdense2csc(hip, 5, 7, traits, dense.values, 6, counts, out.values, out.minor, out.major));
  EXPECT_EQ(total, csr.entries);
  EXPECT_TRUE(out.equals(csc));
  out = coo.blank();
  OK(rocsparse_dnnz(roc, rocsparse_direction_row, 5, 7, traits, dense.values, 6, counts, &total));
  OK(rocsparse_ddense2coo(roc, 5, 7, traits, dense.values, 6, counts, out.values, out.major, out.minor));
  EXPECT_TRUE(out.equals(coo));

  out = ell.blank();
  OK(rocsparse_csr2ell_width(roc, 5, traits, csr.major, ell.traits.get(), &total));
  OK(rocsparse_dcsr2ell(roc, 5, traits, csr.values, csr.major, csr.minor, ell.traits.get(), total, out.values,
                        out.minor));
  EXPECT_TRUE(out.equals(ell));
  out = csr.blank();
  OK(rocsparse_ell2csr_nnz(roc, 5, 7, ell.traits.get(), ell.entries, ell.minor, traits, out.major, &total));
  OK(rocsparse_dell2csr(roc, 5, 7, ell.traits.get(), ell.entries, ell.values, ell.minor, traits, out.values, out.major,
                        out.minor));
  EXPECT_TRUE(out.equals(csr));

  rocsparse_hyb_mat hyb = nullptr;
  out = csr.blank();
  OK(rocsparse_create_hyb_mat(&hyb));
  OK(rocsparse_dcsr2hyb(roc, 5, 7, traits, csr.values, csr.major, csr.minor, hyb, 0, rocsparse_hyb_partition_max));
  OK(rocsparse_dhyb2csr(roc, traits, hyb, out.values, out.major, out.minor, buffer));
  OK(rocsparse_destroy_hyb_mat(hyb));
  EXPECT_TRUE(out.equals(csr));
}

TEST_F(Conversions, OlderOnesOfBlocks) {
  // The matrix has 5 rows and 10 columns, so its last blocks are padded.
  const Plain a = Plain::random(6, 12, 15).where([](int i, int j) { return i < 5 && j < 10; });
  const Sparse csr(a), bsr(a, {.format = rocsparse_format_bsr, .block_rows = 2, .block_columns = 3});
  const Sparse bsc(a, {.format = rocsparse_format_csc, .block_rows = 2, .block_columns = 3});
  rocsparse_mat_descr traits = csr.traits.get();
  const rocsparse_direction by_rows = rocsparse_direction_row;
  int total = 0;
  Sparse out = bsr.blank();
  OK(rocsparse_csr2gebsr_nnz(roc, by_rows, 5, 10, traits, csr.major, csr.minor, traits, out.major, 2, 3, &total,
                             buffer));
  OK(rocsparse_dcsr2gebsr(roc, by_rows, 5, 10, traits, csr.values, csr.major, csr.minor, traits, out.values, out.major,
                          out.minor, 2, 3, buffer));
  EXPECT_EQ(total, bsr.entries);
  EXPECT_TRUE(out.equals(bsr));
  out = bsc.blank();
  OK(rocsparse_dgebsr2gebsc(roc, 3, 4, total, bsr.values, bsr.major, bsr.minor, 2, 3, out.values, out.minor, out.major,
                            rocsparse_action_numeric, kZeroBased, buffer));
  EXPECT_TRUE(out.equals(bsc));

  const Sparse larger(a, {.format = rocsparse_format_bsr, .block_rows = 6});
  out = larger.blank();
  OK(rocsparse_gebsr2gebsr_nnz(roc, by_rows, 3, 4, bsr.entries, traits, bsr.major, bsr.minor, 2, 3, traits, out.major,
                               6, 6, &total, buffer));
  OK(rocsparse_dgebsr2gebsr(roc, by_rows, 3, 4, bsr.entries, traits, bsr.values, bsr.major, bsr.minor, 2, 3, traits,
                            out.values, out.major, out.minor, 6, 6, buffer));
  EXPECT_TRUE(out.equals(larger));

  const Buffer offsets = blank_indices(7), columns = blank_indices(36 * total), values = blank_numbers(36 * total);
  const Dense dense(Plain(6, 12));
  OK(rocsparse_dbsr2csr(roc, by_rows, 1, 2, traits, out.values, out.major, out.minor, 6, traits, values, offsets,
                        columns));
  OK(rocsparse_dcsr2dense(roc, 6, 12, traits, values, offsets, columns, dense.values, 7));
  EXPECT_TRUE(dense.equals(a));

  const Buffer block(Numbers{1, 0, 0, 0});
  OK(rocsparse_dbsrpad_value(roc, 1, 1, 1, 2, 5, traits, block, Buffer(Indices{0, 1}), Buffer(Indices{0})));
  EXPECT_EQ(block.numbers(), (Numbers{1, 0, 0, 5}));
}

TEST_F(Conversions, PruningAndExtraction) {
  Plain a(4, 5);
  for (int k = 0; k < 20; ++k) a.elements[k] = (k * 7 % 20 + 1) * (k % 2 == 0 ? 1 : -1);
  const Sparse csr(a), expected(a.where([&](int i, int j) { return std::abs(a(i, j)) > 5; }));
  rocsparse_mat_descr traits = csr.traits.get();
  int total = 0;
  Sparse out = expected.blank();
  OK(hipsparseDpruneCsr2csrNnz(hip, 4, 5, 20, traits, csr.values, csr.major, csr.minor, Scalar(5), traits, out.major,
                               &total, buffer));
  OK(hipsparseDpruneCsr2csr(hip, 4, 5, 20, traits, csr.values, csr.major, csr.minor, Scalar(5), traits, out.values,
                            out.major, out.minor, buffer));
  EXPECT_TRUE(out.equals(expected));
  out = expected.blank();
  const Dense dense(a);
  OK(rocsparse_dprune_dense2csr_nnz_by_percentage(roc, 4, 5, dense.values, 5, 25, traits, out.major, &total, info,
                                                  buffer));
  OK(rocsparse_dprune_dense2csr_by_percentage(roc, 4, 5, dense.values, 5, 25, traits, out.values, out.major, out.minor,
                                              info, buffer));
  EXPECT_TRUE(out.equals(expected));
  out = expected.blank();
  const Buffer counts = blank_indices(4);
  OK(hipsparseDnnz_compress(hip, 4, traits, csr.values, csr.major, counts, &total, 5));
  OK(hipsparseDcsr2csr_compress(hip, 4, 5, traits, csr.values, csr.minor, csr.major, 20, counts, out.values, out.minor,
                                out.major, 5));
  EXPECT_EQ(total, 15);
  EXPECT_TRUE(out.equals(expected));

  const Sparse above(a.where([](int i, int j) { return j > i; }));
  out = above.blank();
  out.set(rocsparse_spmat_fill_mode, rocsparse_fill_mode_upper);
  out.set(rocsparse_spmat_diag_type, rocsparse_diag_type_unit);
  rocsparse_extract_descr state = nullptr;
  int64_t entries = 0;
  OK(rocsparse_create_extract_descr(&state, csr, out, rocsparse_extract_alg_default));
  for (const int stage : {0, 1}) OK(rocsparse_extract(roc, state, csr, out, rocsparse_extract_stage(stage), 0, buffer));
  OK(rocsparse_extract_nnz(roc, state, &entries));
  OK(rocsparse_destroy_extract_descr(state));
  EXPECT_EQ(entries, 10);
  EXPECT_TRUE(out.equals(above));
}

TEST_F(Conversions, Sorts) {
  const Indices unsorted{2, 0, 1, 2, 1};
  const Buffer offsets(Indices{0, 3, 3, 5}), order = blank_indices(5), inverse = blank_indices(5);
  const Sparse any(Plain(1, 1));
  Buffer columns(unsorted);
  OK(hipsparseCreateIdentityPermutation(hip, 5, order));
  OK(hipsparseXcsrsort(hip, 3, 3, 5, any.traits.get(), offsets, columns, order, buffer));
  OK(rocsparse_inverse_permutation(roc, 5, order, inverse, kZeroBased));
  EXPECT_EQ(columns.indices(), (Indices{0, 1, 2, 1, 2}));
  EXPECT_EQ(order.indices(), (Indices{1, 2, 0, 4, 3}));
  EXPECT_EQ(inverse.indices(), (Indices{2, 0, 1, 4, 3}));

  const Buffer rows(Indices{3, 1, 2, 1, 1}), values(Numbers{1, 2, 3, 4, 5});
  columns = unsorted;
  OK(hipsparseXcoosortByColumn(hip, 3, 3, 5, rows, columns, nullptr, buffer));
  EXPECT_EQ(rows.indices(), (Indices{1, 1, 2, 1, 3}));

  csru2csrInfo_t state = nullptr;
  columns = unsorted;
  OK(hipsparseCreateCsru2csrInfo(&state));
  OK(hipsparseDcsru2csr(hip, 3, 3, 5, any.traits.get(), values, offsets, columns, state, buffer));
  EXPECT_EQ(values.numbers(), (Numbers{2, 3, 1, 5, 4}));
  OK(hipsparseDcsr2csru(hip, 3, 3, 5, any.traits.get(), values, offsets, columns, state, buffer));
  OK(hipsparseDestroyCsru2csrInfo(state));
  EXPECT_EQ(values.numbers(), (Numbers{1, 2, 3, 4, 5}));
  EXPECT_EQ(columns.indices(), unsorted);
}

TEST_F(Conversions, Colouring) {
  const Plain half = Plain::random(20, 20, 20).triangle(true), a = half + half.after(kTranspose);
  const Sparse m(a);
  const Buffer colours = blank_indices(20), order = blank_indices(20);
  int count = 0;
  OK(rocsparse_dcsrcolor(roc, 20, m.entries, m.traits.get(), m.values, m.major, m.minor, Scalar(1), &count, colours,
                         order, info));
  const Indices colour = colours.indices(), rows = order.indices();
  EXPECT_EQ(a.where([&](int i, int j) { return i != j && colour[i] == colour[j]; }).elements, Numbers(400));
  EXPECT_TRUE(std::ranges::is_sorted(rows, {}, [&](int row) { return colour[row]; }));
  EXPECT_EQ(std::accumulate(rows.begin(), rows.end(), 0), 190);
  EXPECT_EQ(colour[rows.back()], count - 1);
}

TEST_F(Conversions, ChecksNameTheDefect) {
  const auto check = [&](const Indices& offsets, const Indices& columns, double last = 1) {
    rocsparse_data_status status{};
    OK(rocsparse_dcheck_matrix_csr(roc, 2, 2, 3, Buffer(Numbers{1, 1, last}), Buffer(offsets), Buffer(columns),
                                   kZeroBased, rocsparse_matrix_type_triangular, rocsparse_fill_mode_lower,
                                   rocsparse_storage_mode_sorted, &status, buffer));
    return status;
  };
  EXPECT_EQ(check({0, 1, 3}, {0, 0, 1}), rocsparse_data_status_success);
  EXPECT_EQ(check({0, 1, 3}, {0, 0, 1}, INFINITY), rocsparse_data_status_inf);
  EXPECT_EQ(check({0, 1, 3}, {0, 0, 1}, NAN), rocsparse_data_status_nan);
  EXPECT_EQ(check({0, 4, 3}, {0, 0, 1}), rocsparse_data_status_invalid_offset_ptr);
  EXPECT_EQ(check({0, 1, 3}, {0, 0, 2}), rocsparse_data_status_invalid_index);
  EXPECT_EQ(check({0, 1, 3}, {0, 1, 1}), rocsparse_data_status_duplicate_entry);
  EXPECT_EQ(check({0, 1, 3}, {0, 1, 0}), rocsparse_data_status_invalid_sorting);
  EXPECT_EQ(check({0, 1, 3}, {1, 0, 1}), rocsparse_data_status_invalid_fill);
}

}  // namespace
