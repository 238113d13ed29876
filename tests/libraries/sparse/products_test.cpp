// Products with a dense operand, and the routines on vectors.
#include "support.h"

namespace {

using Products = SparseTest;

/// Every format in every precision. The bases, index widths and block orders take turns.
std::vector<Layout> layouts() {
  std::vector<Layout> all;
  for (int format = rocsparse_format_coo; format <= rocsparse_format_bsr; ++format) {
    int turn = format;
    for (const rocsparse_datatype type : {kF32, kF64, kC32, kC64}) {
      const int block = format >= rocsparse_format_bell ? 3 : 1;
      all.push_back({rocsparse_format(format), type, turn % 2, turn / 2 % 2 == 1, block, block, turn % 3 == 0});
      ++turn;
    }
  }
  return all;
}

std::string name_of(const Layout& layout, rocsparse_operation operation) {
  return testing::PrintToString(std::vector<int>{layout.format, layout.type, layout.base, layout.is_wide, operation});
}

TEST_F(Products, SpmvInEveryFormat) {
  for (const Layout& layout : layouts()) {
    const bool complex = is_complex(layout.type);
    const Plain a = Plain::random(12, 15, 25, complex);
    const Sparse matrix(a, layout);
    const Number alpha(2, complex), beta(-1, complex);
    for (const rocsparse_operation operation : {kNone, kTranspose, kAdjoint}) {
      const Plain applied = a.after(operation);
      const Plain x = Plain::random(applied.columns, 1, 100, complex), y = Plain::random(applied.rows, 1, 100, complex);
      const Dense input(x, layout.type), output(y, layout.type);
      for (int stage = 1; stage <= 3; ++stage) {
        OK(rocsparse_spmv(roc, operation, Scalar(alpha, layout.type), matrix, input.vector, Scalar(beta, layout.type),
                          output.vector, layout.type, rocsparse_spmv_alg_default, rocsparse_spmv_stage(stage), &size,
                          buffer));
      }
      EXPECT_TRUE(output.equals(alpha * (applied * x) + beta * y)) << name_of(layout, operation);
    }
  }
}

TEST_F(Products, SpmmInEveryFormatAndOrder) {
  int turn = 0;
  for (const Layout& layout : layouts()) {
    const bool complex = is_complex(layout.type);
    const Plain a = Plain::random(12, 9, 30, complex);
    const Sparse matrix(a, layout);
    for (const rocsparse_operation operation : {kNone, kTranspose, kAdjoint}) {
      const auto on_b = rocsparse_operation(kNone + ++turn % 5 % 3);
      const Plain applied = a.after(operation);
      const Plain b = Plain::random(applied.columns, 7, 100, complex), c = Plain::random(applied.rows, 7, 100, complex);
      const Dense input(b.after(on_b), layout.type, turn % 2 == 0), output(c, layout.type, turn % 7 < 3);
      OK(rocsparse_spmm(roc, operation, on_b, Scalar(3, layout.type), matrix, input.matrix, Scalar(2, layout.type),
                        output.matrix, layout.type, rocsparse_spmm_alg_default, rocsparse_spmm_stage_compute, &size,
                        buffer));
      EXPECT_TRUE(output.equals(3 * (applied * b) + 2 * c)) << name_of(layout, operation) << " turn " << turn;
    }
  }
}

TEST_F(Products, LargeEnoughForSeveralThreads) {
  const Plain a = Plain::random(400, 300, 40), b = Plain::random(300, 3);
  const Sparse matrix(a);
  const Dense input(b), many(NAN * Plain(400, 3)), one(NAN * Plain(400, 1));  // With a beta of 0, these are not read.
  OK(hipsparseSpMM(hip, kHipNone, kHipNone, Scalar(1), matrix, input.matrix, Scalar(0), many.matrix, HIP_R_64F,
                   HIPSPARSE_SPMM_ALG_DEFAULT, buffer));
  OK(hipsparseSpMV(hip, kHipNone, Scalar(1), matrix, input.vector, Scalar(0), one.vector, HIP_R_64F,
                   HIPSPARSE_SPMV_ALG_DEFAULT, buffer));
  Plain expected = a * b;
  EXPECT_TRUE(many.equals(expected));
  expected.columns = 1;
  EXPECT_TRUE(one.equals(expected));
}

TEST_F(Products, MixedPrecisions) {
  constexpr rocsparse_datatype kI8 = rocsparse_datatype_i8_r, kF16 = rocsparse_datatype_f16_r;
  const rocsparse_datatype cases[][4] = {// The matrix, x, y and the computation.
                                         {kI8, kI8, kI32, kI32},   {kI8, kI8, kF32, kF32},   {kF16, kF16, kF32, kF32},
                                         {kF16, kF16, kF16, kF32}, {kF32, kF64, kF64, kF64}, {kF64, kC64, kC64, kC64}};
  for (const auto& [of_a, of_x, of_y, compute] : cases) {
    const Plain a = Plain::random(9, 8, 50), x = Plain::random(8, 1, 100, is_complex(of_x)), y = Plain::random(9, 1);
    const Dense output(y, of_y);
    OK(rocsparse_spmv(roc, kNone, Scalar(2, compute), Sparse(a, {.type = of_a}), Dense(x, of_x).vector,
                      Scalar(3, compute), output.vector, compute, rocsparse_spmv_alg_default,
                      rocsparse_spmv_stage_compute, &size, buffer));
    EXPECT_TRUE(output.equals(2 * (a * x) + 3 * y)) << of_a << " " << of_y;
  }
}

TEST_F(Products, StridedBatches) {
  const Plain a = Plain::random(4, 4), b = Plain::random(4, 6);  // Two matrices of three columns.
  const Sparse matrix(a);
  const Dense input(b), output(Plain(4, 6));
  hipsparseDnMatDescr_t batches[2];
  for (int k = 0; k < 2; ++k) {
    OK(hipsparseCreateDnMat(&batches[k], 4, 3, 5, (k == 0 ? input : output).values, HIP_R_64F, HIPSPARSE_ORDER_COL));
    OK(hipsparseDnMatSetStridedBatch(batches[k], 2, 15));
  }
  const auto multiply = [&](hipsparseSpMatDescr_t sparse) {
    OK(hipsparseSpMM(hip, kHipNone, kHipNone, Scalar(1), sparse, batches[0], Scalar(0), batches[1], HIP_R_64F,
                     HIPSPARSE_SPMM_ALG_DEFAULT, buffer));
  };
  multiply(matrix);
  EXPECT_TRUE(output.equals(a * b));

  const Buffer offsets(Indices{0, 1, 2, 3, 4}), columns(Indices{0, 1, 2, 3, 0, 1, 2, 3});
  const Buffer values(Numbers{1, 1, 1, 1, 2, 2, 2, 2});
  hipsparseSpMatDescr_t scalings = nullptr;
  OK(hipsparseCreateCsr(&scalings, 4, 4, 4, offsets, columns, values, HIPSPARSE_INDEX_32I, HIPSPARSE_INDEX_32I,
                        HIPSPARSE_INDEX_BASE_ZERO, HIP_R_64F));
  OK(hipsparseCsrSetStridedBatch(scalings, 2, 0, 4));
  multiply(scalings);
  EXPECT_TRUE(output.equals(b + b.where([](int, int column) { return column >= 3; })));
  OK(hipsparseDestroySpMat(scalings) || hipsparseDestroyDnMat(batches[0]) || hipsparseDestroyDnMat(batches[1]));
}

TEST_F(Products, Sddmm) {
  int turn = 0;
  for (const Layout& layout : layouts()) {
    if (layout.block_rows != 1) continue;
    const bool complex = is_complex(layout.type);
    const auto on_a = rocsparse_operation(kNone + ++turn % 2), on_b = rocsparse_operation(kNone + turn % 3);
    const Plain a = Plain::random(6, 5, 100, complex), b = Plain::random(5, 7, 100, complex),
                c = Plain::random(6, 7, 40);
    const Sparse result(c, layout);
    OK(rocsparse_sddmm(roc, on_a, on_b, Scalar(8, layout.type), Dense(a.after(on_a), layout.type, turn % 5 < 2).matrix,
                       Dense(b.after(on_b), layout.type, turn % 7 < 3).matrix, Scalar(1, layout.type), result,
                       layout.type, rocsparse_sddmm_alg_default, buffer));
    const Plain expected = (8 * (a * b) + c).where([&](int i, int j) { return c(i, j) != 0.0; });
    EXPECT_TRUE(result.equals({expected, layout})) << name_of(layout, on_b);
  }
}

TEST_F(Products, OlderInterface) {
  const Plain a = Plain::random(6, 12, 30), b = Plain::random(12, 4), c = Plain::random(6, 4);
  const Plain x = Plain::random(12, 1), y = Plain::random(6, 1);
  const Sparse csr(a, {.base = 1}), coo(a, {rocsparse_format_coo}), ell(a, {rocsparse_format_ell});
  const Sparse bsr(a, {.format = rocsparse_format_bsr, .block_rows = 3, .has_blocks_by_columns = true});
  const Sparse oblong(a, {.format = rocsparse_format_bsr, .block_rows = 2, .block_columns = 4});
  const Dense vector(x), matrix(b), flipped(b.after(kTranspose));
  const Scalar alpha(2), beta(3);
  hipsparseHybMat_t hyb = nullptr;
  OK(hipsparseCreateHybMat(&hyb));
  OK(hipsparseDcsr2hyb(hip, 6, 12, csr.traits.get(), csr.values, csr.major, csr.minor, hyb, 0,
                       HIPSPARSE_HYB_PARTITION_AUTO));

  Dense out(y);
  const auto expect_vector = [&] { return std::exchange(out, Dense(y)).equals(2 * (a * x) + 3 * y); };
  OK(hipsparseDcsrmv(hip, kHipNone, 6, 12, csr.entries, alpha, csr.traits.get(), csr.values, csr.major, csr.minor,
                     vector.values, beta, out.values));
  EXPECT_TRUE(expect_vector());
  OK(hipsparseDhybmv(hip, kHipNone, alpha, csr.traits.get(), hyb, vector.values, beta, out.values));
  OK(hipsparseDestroyHybMat(hyb));
  EXPECT_TRUE(expect_vector());
  OK(rocsparse_dcoomv(roc, kNone, 6, 12, coo.entries, alpha, coo.traits.get(), coo.values, coo.major, coo.minor,
                      vector.values, beta, out.values));
  EXPECT_TRUE(expect_vector());
  OK(rocsparse_dellmv(roc, kNone, 6, 12, alpha, ell.traits.get(), ell.values, ell.minor, ell.entries, vector.values,
                      beta, out.values));
  EXPECT_TRUE(expect_vector());
  OK(hipsparseDbsrmv(hip, HIPSPARSE_DIRECTION_COLUMN, kHipNone, 2, 4, bsr.entries, alpha, bsr.traits.get(), bsr.values,
                     bsr.major, bsr.minor, 3, vector.values, beta, out.values));
  EXPECT_TRUE(expect_vector());
  OK(rocsparse_dgebsrmv(roc, oblong.direction(), kNone, 3, 3, oblong.entries, alpha, oblong.traits.get(), oblong.values,
                        oblong.major, oblong.minor, 2, 4, vector.values, beta, out.values));
  EXPECT_TRUE(expect_vector());
  const Sparse thin(x.after(kTranspose));
  const Dense whole(a);
  OK(hipsparseDgemvi(hip, kHipNone, 6, 12, alpha, whole.values, whole.leading, 12, thin.values, thin.minor, beta,
                     out.values, HIPSPARSE_INDEX_BASE_ZERO, buffer));
  EXPECT_TRUE(expect_vector());
  const int* offsets = bsr.major;
  OK(rocsparse_dbsrxmv(roc, bsr.direction(), kNone, 1, 2, 4, bsr.entries, alpha, bsr.traits.get(), bsr.values,
                       Buffer(Indices{1}), offsets, offsets + 1, bsr.minor, 3, vector.values, Scalar(1), out.values));
  EXPECT_TRUE(out.equals(y + (2 * (a * x)).where([](int row, int) { return row >= 3; })));

  out = c;
  const auto expect_matrix = [&] { return std::exchange(out, Dense(c)).equals(2 * (a * b) + 3 * c); };
  OK(hipsparseDcsrmm2(hip, kHipNone, HIPSPARSE_OPERATION_TRANSPOSE, 6, 4, 12, csr.entries, alpha, csr.traits.get(),
                      csr.values, csr.major, csr.minor, flipped.values, flipped.leading, beta, out.values,
                      out.leading));
  EXPECT_TRUE(expect_matrix());
  OK(rocsparse_dbsrmm(roc, bsr.direction(), kNone, kNone, 2, 4, 4, bsr.entries, alpha, bsr.traits.get(), bsr.values,
                      bsr.major, bsr.minor, 3, matrix.values, matrix.leading, beta, out.values, out.leading));
  EXPECT_TRUE(expect_matrix());
  const Sparse csc(b, {rocsparse_format_csc});
  OK(hipsparseDgemmi(hip, 6, 4, 12, csc.entries, alpha, whole.values, whole.leading, csc.values, csc.major, csc.minor,
                     beta, out.values, out.leading));
  EXPECT_TRUE(expect_matrix());
}

TEST_F(Products, AMatrixThatStoresOneTriangle) {
  const Plain part = Plain::random(7, 7, 40, true), x = Plain::random(7, 1, 100, true);
  for (const rocsparse_operation mirror : {kTranspose, kAdjoint}) {
    const Plain a = part + part.after(mirror);
    const Sparse half(a.triangle(false), {.type = kC64});
    const Dense out(Plain(7, 1), kC64);
    OK(rocsparse_set_mat_type(half.traits.get(), rocsparse_matrix_type(mirror - kNone)));
    OK(rocsparse_zcsrmv(roc, kNone, 7, 7, half.entries, Scalar(1, kC64), half.traits.get(), half.values, half.major,
                        half.minor, nullptr, Dense(x, kC64).values, Scalar(0, kC64), out.values));
    EXPECT_TRUE(out.equals(a * x));
  }
}

TEST_F(Products, SparseVectors) {
  const Buffer indices(Indices{4, 1, 3}), x(Numbers{{1, 1}, 2, 3}, kC32), y(Numbers{1, 2, 3, 4}, kC32);
  constexpr hipsparseIndexBase_t kOne = HIPSPARSE_INDEX_BASE_ONE;
  hipComplex sum;
  OK(hipsparseCdotci(hip, 3, x, indices, y, &sum, kOne));
  EXPECT_EQ(Number(sum.x, sum.y), Number(15, -4));
  OK(hipsparseCaxpyi(hip, 3, Scalar(2, kC32), x, indices, y, kOne));
  EXPECT_EQ(y.numbers(), (Numbers{5, 2, 9, {6, 2}}));
  OK(hipsparseCgthrz(hip, 2, y, x, indices, kOne));
  EXPECT_EQ(x.numbers(), (Numbers{{6, 2}, 5, 3}));
  OK(hipsparseCsctr(hip, 1, x, indices, y, HIPSPARSE_INDEX_BASE_ONE));
  EXPECT_EQ(y.numbers(), (Numbers{0, 2, 9, {6, 2}}));
  OK(hipsparseCgthr(hip, 4, y, y, Buffer(Indices{3, 2, 1, 0}), HIPSPARSE_INDEX_BASE_ZERO));
  EXPECT_EQ(y.numbers(), (Numbers{{6, 2}, 9, 2, 0}));
}

TEST_F(Products, SparseVectorsWithDescriptors) {
  const Buffer indices(Indices{0, 2}, true), values(Numbers{1, 2}), y(Numbers{1, 2, 3});
  hipsparseSpVecDescr_t sparse = nullptr;
  hipsparseDnVecDescr_t dense = nullptr;
  OK(hipsparseCreateSpVec(&sparse, 3, 2, indices, values, HIPSPARSE_INDEX_64I, HIPSPARSE_INDEX_BASE_ZERO, HIP_R_64F));
  OK(hipsparseCreateDnVec(&dense, 3, y, HIP_R_64F));
  double sum = 0;
  OK(hipsparseSpVV(hip, kHipNone, sparse, dense, &sum, HIP_R_64F, buffer));
  EXPECT_EQ(sum, 7);
  OK(hipsparseAxpby(hip, Scalar(3), sparse, Scalar(2), dense));
  EXPECT_EQ(y.numbers(), (Numbers{5, 4, 12}));
  OK(hipsparseRot(hip, Scalar(2), Scalar(1), sparse, dense));
  EXPECT_EQ(values.numbers(), (Numbers{7, 16}));
  EXPECT_EQ(y.numbers(), (Numbers{9, 4, 22}));
  OK(hipsparseScatter(hip, sparse, dense));
  OK(hipsparseAxpby(hip, Scalar(1), sparse, Scalar(1), dense));
  OK(hipsparseGather(hip, dense, sparse));
  EXPECT_EQ(values.numbers(), (Numbers{14, 32}));
  OK(hipsparseDestroySpVec(sparse) || hipsparseDestroyDnVec(dense));
}

TEST_F(Products, SpmvWithSettings) {
  const Plain a = Plain::random(5, 4, 60), x = Plain::random(5, 1);
  const Sparse matrix(a);
  const Dense input(x), output(Plain(4, 1));
  rocsparse_spmv_descr settings = nullptr;
  rocsparse_error error = nullptr;
  OK(rocsparse_create_spmv_descr(&settings));
  const auto run = [&] {
    return rocsparse_v2_spmv(roc, settings, Scalar(2, kF32), matrix, input.vector, Scalar(0, kF32), output.vector,
                             rocsparse_v2_spmv_stage_compute, 0, nullptr, &error);
  };
  EXPECT_EQ(run(), rocsparse_status_invalid_value);  // It has no types yet.
  EXPECT_NE(rocsparse_error_get_message(error), nullptr);
  OK(rocsparse_destroy_error(error));
  OK(rocsparse_spmv_set_input(roc, settings, rocsparse_spmv_input_operation, &kTranspose, 4, nullptr));
  OK(rocsparse_spmv_set_input(roc, settings, rocsparse_spmv_input_scalar_datatype, &kF32, 4, nullptr));
  OK(rocsparse_spmv_set_input(roc, settings, rocsparse_spmv_input_compute_datatype, &kF64, 4, nullptr));
  OK(run());
  EXPECT_TRUE(output.equals(2 * (a.after(kTranspose) * x)));
  OK(rocsparse_destroy_spmv_descr(settings));
}

}  // namespace
