// Sums and products of sparse matrices.
#include "support.h"

namespace {

using Sums = SparseTest;

/// No sum of such elements is zero, so a result's pattern is that of its nonzeros.
Plain positive(int rows, int columns, int percent) {
  Plain plain = Plain::random(rows, columns, percent);
  for (Number& element : plain.elements) element = std::abs(element);
  return plain;
}

int64_t entries_of(rocsparse_spmat_descr matrix) {
  int64_t entries = -1;
  OK(rocsparse_spmat_get_nnz(matrix, &entries));
  return entries;
}

TEST_F(Sums, SpgemmAndItsReuse) {
  const Plain a = positive(150, 90, 15), b = positive(90, 120, 4);
  for (const bool reuses : {false, true}) {
    const Sparse left(a), right(b), expected(2 * (a * b));
    const Sparse out = expected.blank();
    hipsparseSpMatDescr_t c = nullptr;
    hipsparseSpGEMMDescr_t state = nullptr;
    OK(hipsparseSpGEMM_createDescr(&state));
    OK(hipsparseCreateCsr(&c, 150, 120, 0, nullptr, nullptr, nullptr, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                          HIPSPARSE_INDEX_BASE_ZERO, HIP_R_64F));
    const auto scaled = [&](auto stage, double alpha, double beta, auto... last) {
      OK(stage(hip, kHipNone, kHipNone, &alpha, left, right, &beta, c, HIP_R_64F, HIPSPARSE_SPGEMM_DEFAULT, state,
               last...));
    };
    const auto plain = [&](auto stage, auto... last) {
      OK(stage(hip, kHipNone, kHipNone, left, right, c, HIPSPARSE_SPGEMM_DEFAULT, state, last...));
    };
    const std::array<void*, 2> buffers{nullptr, buffer};
    for (void* memory : buffers) {
      reuses ? plain(hipsparseSpGEMMreuse_workEstimation, &size, memory)
             : scaled(hipsparseSpGEMM_workEstimation, 2, 0, &size, memory);
    }
    Buffer held;
    for (int turn = 0; turn < 2; ++turn) {
      void* memory = held;
      reuses ? plain(hipsparseSpGEMMreuse_nnz, &size, memory, &size, memory, &size, memory)
             : scaled(hipsparseSpGEMM_compute, 1, 0, &size, memory);
      if (turn == 0) held = blank_indices(size / sizeof(int));
    }
    ASSERT_EQ(entries_of(static_cast<rocsparse_spmat_descr>(c)), expected.entries);
    OK(hipsparseCsrSetPointers(c, out.major, out.minor, out.values));
    if (reuses) {
      for (void* memory : buffers) plain(hipsparseSpGEMMreuse_copy, &size, memory);
      scaled(hipsparseSpGEMMreuse_compute, 4, 0);
      scaled(hipsparseSpGEMMreuse_compute, 1, 0.25);
    } else {
      OK(hipMemset(left.values, 0, left.entries * sizeof(double)));  // The factors are no longer needed.
      scaled(hipsparseSpGEMM_copy, 1, 0);
      scaled(hipsparseSpGEMM_copy, 1, 1);
    }
    EXPECT_TRUE(out.equals(expected)) << reuses;
    OK(hipsparseSpGEMM_destroyDescr(state) || hipsparseDestroySpMat(c));
  }
}

TEST_F(Sums, SpgemmWithAnAddend) {
  const auto in_blocks = [](int rows, int columns) {
    const Plain pattern = Plain::random(rows / 2, columns / 2, 35);
    return positive(rows, columns, 100).where([&](int i, int j) { return pattern(i / 2, j / 2) != 0.0; });
  };
  const Plain a = in_blocks(8, 6), b = in_blocks(6, 10), d = in_blocks(8, 10);
  for (const Layout& layout : {Layout{}, Layout{.type = kC32, .base = 1, .is_wide = true},
                               Layout{.format = rocsparse_format_bsr, .block_rows = 2}}) {
    for (const bool has_addend : {false, true}) {
      const Sparse expected(2 * (a * b) + (has_addend ? 3 : 0) * d, layout), out = expected.blank();
      const Scalar beta(3, layout.type);
      OK(rocsparse_spmat_set_nnz(out, 0));
      for (int stage = 1; stage <= 3; ++stage) {
        OK(rocsparse_spgemm(roc, kNone, kNone, Scalar(2, layout.type), Sparse(a, layout), Sparse(b, layout),
                            has_addend ? beta.bytes.data() : nullptr, Sparse(d, layout), out, layout.type,
                            rocsparse_spgemm_alg_default, rocsparse_spgemm_stage(stage), &size, buffer));
      }
      EXPECT_EQ(entries_of(out), expected.entries);
      EXPECT_TRUE(out.equals(expected));
    }
  }
}

TEST_F(Sums, OlderProducts) {
  const Plain pa = positive(7, 5, 30), pb = positive(5, 6, 30), pd = positive(7, 6, 20);
  const Sparse a(pa), b(pb, {.base = 1}), d(pd);
  csrgemm2Info_t state = nullptr;
  OK(hipsparseCreateCsrgemm2Info(&state));
  const double two = 2, three = 3;
  using Scalars = std::pair<const double*, const double*>;
  for (const auto& [alpha, beta] : {Scalars{&two, nullptr}, Scalars{&two, &three}, Scalars{nullptr, &three}}) {
    const Sparse expected((alpha != nullptr ? 2 : 0) * (pa * pb) + (beta != nullptr ? 3 : 0) * pd),
        c = expected.blank();
    int entries = 0;
    OK(hipsparseDcsrgemm2_bufferSizeExt(hip, 7, 6, 5, alpha, a.traits.get(), a.entries, a.major, a.minor,
                                        b.traits.get(), b.entries, b.major, b.minor, beta, d.traits.get(), d.entries,
                                        d.major, d.minor, state, &size));
    OK(hipsparseXcsrgemm2Nnz(hip, 7, 6, 5, a.traits.get(), a.entries, a.major, a.minor, b.traits.get(), b.entries,
                             b.major, b.minor, d.traits.get(), d.entries, d.major, d.minor, c.traits.get(), c.major,
                             &entries, state, buffer));
    EXPECT_EQ(entries, expected.entries);
    OK(hipsparseDcsrgemm2(hip, 7, 6, 5, alpha, a.traits.get(), a.entries, a.values, a.major, a.minor, b.traits.get(),
                          b.entries, b.values, b.major, b.minor, beta, d.traits.get(), d.entries, d.values, d.major,
                          d.minor, c.traits.get(), c.values, c.major, c.minor, state, buffer));
    EXPECT_TRUE(c.equals(expected));
  }
  OK(hipsparseDestroyCsrgemm2Info(state));
}

TEST_F(Sums, Additions) {
  const Plain pa = positive(6, 9, 30), pb = positive(6, 9, 30);
  const Sparse a(pa), b(pb, {.base = 1}), expected(2 * pa + 3 * pb, {.base = 1}), c = expected.blank(), d = c.blank();
  int entries = 0;
  OK(hipsparseXcsrgeam2Nnz(hip, 6, 9, a.traits.get(), a.entries, a.major, a.minor, b.traits.get(), b.entries, b.major,
                           b.minor, c.traits.get(), c.major, &entries, buffer));
  OK(hipsparseDcsrgeam2(hip, 6, 9, Scalar(2), a.traits.get(), a.entries, a.values, a.major, a.minor, Scalar(3),
                        b.traits.get(), b.entries, b.values, b.major, b.minor, c.traits.get(), c.values, c.major,
                        c.minor, buffer));
  EXPECT_EQ(entries, expected.entries);
  EXPECT_TRUE(c.equals(expected));

  rocsparse_spgeam_descr settings = nullptr;
  const double alpha = 2, beta = 3;
  int64_t count = 0;
  OK(rocsparse_create_spgeam_descr(&settings));
  OK(rocsparse_spgeam_set_input(roc, settings, rocsparse_spgeam_input_scalar_datatype, &kF64, 4, nullptr));
  OK(rocsparse_spgeam_set_input(roc, settings, rocsparse_spgeam_input_scalar_alpha, &alpha, 8, nullptr));
  OK(rocsparse_spgeam_set_input(roc, settings, rocsparse_spgeam_input_scalar_beta, &beta, 8, nullptr));
  OK(rocsparse_spgeam(roc, settings, a, b, nullptr, rocsparse_spgeam_stage_analysis, 0, nullptr, nullptr));
  OK(rocsparse_spgeam_get_output(roc, settings, rocsparse_spgeam_output_nnz, &count, sizeof(count), nullptr));
  OK(rocsparse_spgeam(roc, settings, a, b, d, rocsparse_spgeam_stage_compute, 0, nullptr, nullptr));
  EXPECT_EQ(count, expected.entries);
  EXPECT_TRUE(d.equals(expected));
  OK(rocsparse_destroy_spgeam_descr(settings));
}

}  // namespace
