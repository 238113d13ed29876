// Triangular and banded solves, and incomplete factorisations.
#include "support.h"

namespace {

using Solvers = SparseTest;

constexpr rocsparse_analysis_policy kReuse = rocsparse_analysis_policy_reuse;
constexpr rocsparse_solve_policy kAuto = rocsparse_solve_policy_auto;
constexpr hipsparseSolvePolicy_t kLevels = HIPSPARSE_SOLVE_POLICY_USE_LEVEL;

/// The matrix that has the values of `stored`, which has the pattern of `pattern`.
Plain read_back(const Sparse& stored, const Plain& pattern) {
  Plain numbered = pattern, result(pattern.rows, pattern.columns);
  for (size_t k = 0; k < numbered.elements.size(); ++k) {
    if (numbered.elements[k] != 0.0) numbered.elements[k] = double(k + 1);
  }
  const Numbers places = Sparse(numbered, stored.layout).values.numbers(), values = stored.values.numbers();
  for (size_t k = 0; k < places.size(); ++k) result.elements[size_t(places[k].real()) - 1] = values[k];
  return result;
}

TEST_F(Solvers, SpsvAndSpsm) {
  int turn = 0;
  for (const rocsparse_format format : {rocsparse_format_csr, rocsparse_format_coo, rocsparse_format_csc}) {
    for (int choice = 0; choice < 12; ++choice, ++turn) {
      const rocsparse_datatype type = std::array{kF64, kC64, kF32, kC32, kC64}[turn % 5];
      const auto operation = rocsparse_operation(kNone + choice % 3);
      const bool is_upper = choice / 3 % 2 == 1, is_unit = choice >= 6;
      const Plain a = (1.0 / 16) * Plain::random(9, 9, 40, is_complex(type)).dominant();
      const Plain system = a.triangle(is_upper, is_unit).after(operation);
      const Sparse matrix(a, {format, type, turn % 2, turn % 7 == 0});
      matrix.set(rocsparse_spmat_fill_mode, is_upper);
      matrix.set(rocsparse_spmat_diag_type, is_unit);

      const Plain x = Plain::random(9, 1, 100, is_complex(type)), many = Plain::random(9, 4, 100, is_complex(type));
      const rocsparse_operation on_b = turn % 4 == 1 ? kTranspose : kNone;
      const Dense b(system * x, type), result(Plain(9, 1), type);
      const Dense sides((system * many).after(on_b), type, turn % 2 == 0), results(Plain(9, 4), type, turn % 5 < 2);
      for (int stage = 1; stage <= 3; ++stage) {
        OK(rocsparse_spsv(roc, operation, Scalar(2, type), matrix, b.vector, result.vector, type,
                          rocsparse_spsv_alg_default, rocsparse_spsv_stage(stage), &size, buffer));
        OK(rocsparse_spsm(roc, operation, on_b, Scalar(2, type), matrix, sides.matrix, results.matrix, type,
                          rocsparse_spsm_alg_default, rocsparse_spsm_stage(stage), &size, buffer));
      }
      EXPECT_TRUE(result.equals(2 * x)) << "turn " << turn;
      EXPECT_TRUE(results.equals(2 * many)) << "turn " << turn;
    }
  }
}

// Programs analyse both triangles of a matrix, and only then factorise it.
TEST_F(Solvers, ASolveUsesTheValuesThatTheMatrixHasThen) {
  const Plain a = Plain::random(8, 8).dominant(), x = Plain::random(8, 1);
  for (const rocsparse_operation operation : {kNone, kTranspose}) {
    const Sparse m(a), upper(a);
    OK(rocsparse_set_mat_diag_type(m.traits.get(), rocsparse_diag_type_unit));
    OK(rocsparse_set_mat_fill_mode(upper.traits.get(), rocsparse_fill_mode_upper));
    std::array triangles{m.traits.get(), upper.traits.get()};
    if (operation == kTranspose) std::swap(triangles[0], triangles[1]);
    const Dense b(a.after(operation) * x), middle(x), result(Plain(8, 1)), in_place(a.after(operation) * a);
    for (rocsparse_mat_descr triangle : triangles) {
      OK(rocsparse_dcsrsv_analysis(roc, operation, 8, 64, triangle, m.values, m.major, m.minor, info, kReuse, kAuto,
                                   buffer));
      OK(rocsparse_dcsrsm_analysis(roc, operation, kNone, 8, 8, 64, Scalar(1), triangle, m.values, m.major, m.minor,
                                   in_place.values, 9, info, kReuse, kAuto, buffer));
    }
    OK(rocsparse_dcsrilu0(roc, 8, 64, m.traits.get(), m.values, m.major, m.minor, info, kAuto, buffer));
    for (int k = 0; k < 2; ++k) {
      OK(rocsparse_dcsrsv_solve(roc, operation, 8, 64, Scalar(1), triangles[k], m.values, m.major, m.minor, info,
                                (k == 0 ? b : middle).values, (k == 0 ? middle : result).values, kAuto, buffer));
      OK(rocsparse_dcsrsm_solve(roc, operation, kNone, 8, 8, 64, Scalar(1), triangles[k], m.values, m.major, m.minor,
                                in_place.values, 9, info, kAuto, buffer));
    }
    EXPECT_TRUE(result.equals(x)) << operation;
    EXPECT_TRUE(in_place.equals(a)) << operation;
  }
}

TEST_F(Solvers, BlocksAndTransposedSides) {
  const Plain a = Plain::random(9, 9, 30).dominant(), x = Plain::random(9, 2);
  const Sparse m(a, {.format = rocsparse_format_bsr, .base = 1, .block_rows = 3});
  const Dense b((a.triangle(false) * x).after(kTranspose)), result(Plain(2, 9));
  OK(rocsparse_dbsrsm_solve(roc, m.direction(), kNone, kTranspose, 3, 2, m.entries, Scalar(1), m.traits.get(), m.values,
                            m.major, m.minor, 3, info, b.values, b.leading, result.values, result.leading, kAuto,
                            buffer));
  EXPECT_TRUE(result.equals(x.after(kTranspose)));
}

TEST_F(Solvers, ZeroPivotsOfSolves) {
  // Row 3 has no diagonal entry, and that of row 2 is zero.
  const Buffer offsets(Indices{1, 2, 4, 5}), columns(Indices{1, 1, 2, 1}), values(Numbers{1, 1, 0, 1}), x(Numbers(3));
  const Sparse one_based(Plain(1, 1), {.base = 1});
  hipsparseMatDescr_t traits = one_based.traits.get();
  csrsv2Info_t state = nullptr;
  int position = 0;
  OK(hipsparseCreateCsrsv2Info(&state));
  OK(hipsparseXcsrsv2_zeroPivot(hip, state, &position));
  EXPECT_EQ(position, -1);
  OK(hipsparseDcsrsv2_analysis(hip, kHipNone, 3, 4, traits, values, offsets, columns, state, kLevels, buffer));
  EXPECT_EQ(hipsparseXcsrsv2_zeroPivot(hip, state, &position), HIPSPARSE_STATUS_ZERO_PIVOT);
  EXPECT_EQ(position, 3);
  OK(hipsparseDcsrsv2_solve(hip, kHipNone, 3, 4, Scalar(1), traits, values, offsets, columns, state, buffer, x, kLevels,
                            buffer));
  const Buffer on_device(Indices{0});
  OK(hipsparseSetPointerMode(hip, HIPSPARSE_POINTER_MODE_DEVICE));
  EXPECT_EQ(hipsparseXcsrsv2_zeroPivot(hip, state, on_device), HIPSPARSE_STATUS_ZERO_PIVOT);
  EXPECT_EQ(on_device.indices(), Indices{2});
  OK(hipsparseDestroyCsrsv2Info(state));
}

// The product of the factors must agree with the matrix wherever that has an entry.
TEST_F(Solvers, IncompleteFactorisations) {
  for (const int block : {1, 2}) {
    const Plain seed = Plain::random(6, 6, 25), values = Plain::random(12, 12, 100, true);
    const auto has = [&](int i, int j) {
      return i / 2 == j / 2 || seed(i / 2, j / 2) != 0.0 || seed(j / 2, i / 2) != 0.0;
    };
    const Plain general = values.where(has).dominant();

    Plain positive = general + general.after(kAdjoint);
    for (int k = 0; k < 144; ++k) positive.elements[k] += has(k % 12, k / 12) ? 0.25 : 0;  // No entry cancels.
    const Layout layout{.format = rocsparse_format_bsr, .type = kC64, .base = 1, .block_rows = block};
    const Sparse lu(general, layout), ll(positive, layout);
    if (block == 1) {
      OK(rocsparse_zcsrilu0(roc, 12, lu.entries, lu.traits.get(), lu.values, lu.major, lu.minor, info, kAuto, buffer));
      OK(rocsparse_zcsric0(roc, 12, ll.entries, ll.traits.get(), ll.values, ll.major, ll.minor, info, kAuto, buffer));
    } else {
      OK(rocsparse_zbsrilu0(roc, lu.direction(), 6, lu.entries, lu.traits.get(), lu.values, lu.major, lu.minor, 2, info,
                            kAuto, buffer));
      OK(rocsparse_zbsric0(roc, ll.direction(), 6, ll.entries, ll.traits.get(), ll.values, ll.major, ll.minor, 2, info,
                           kAuto, buffer));
    }
    const Plain both = read_back(lu, general), lower = read_back(ll, positive).triangle(false);
    EXPECT_TRUE(near((both.triangle(false, true) * both.triangle(true)).where(has).elements, general.elements, 1e-12));
    EXPECT_TRUE(near((lower * lower.after(kAdjoint)).where(has).elements, positive.elements, 1e-12));
  }
}

TEST_F(Solvers, ZeroPivotsOfFactorisations) {
  Plain ones(2, 2);
  ones.elements = {1, 1, 1, 1};
  int position = 0;
  const auto factorize = [&](const Sparse& m) {
    OK(rocsparse_dcsrilu0_analysis(roc, 2, 4, m.traits.get(), m.values, m.major, m.minor, info, kReuse, kAuto, buffer));
    OK(rocsparse_csrilu0_zero_pivot(roc, info, &position));
    OK(rocsparse_dcsrilu0(roc, 2, 4, m.traits.get(), m.values, m.major, m.minor, info, kAuto, buffer));
    return rocsparse_csrilu0_zero_pivot(roc, info, &position);
  };
  EXPECT_EQ(factorize(ones), rocsparse_status_zero_pivot);
  EXPECT_EQ(position, 1);

  const double limit = 0.1, boost = 0.5;
  const Sparse boosted(ones);
  OK(rocsparse_dcsrilu0_numeric_boost(roc, info, 1, &limit, &boost));
  OK(rocsparse_csrilu0_set_tolerance(roc, info, 0.6));
  OK(factorize(boosted));
  EXPECT_EQ(boosted.values.numbers(), (Numbers{1, 1, 1, 0.5}));
  OK(rocsparse_csrilu0_singular_pivot(roc, info, &position));
  EXPECT_EQ(position, 1);
}

TEST_F(Solvers, Iterative) {
  const Plain a = Plain::random(10, 10, 50).dominant(), x = Plain::random(10, 1);
  const Sparse m(a);
  const Dense b(a.triangle(false) * x), result(Plain(10, 1));
  int count = 50;
  const double tolerance = 1e-10;
  std::vector<double> history(count);
  OK(rocsparse_dcsritsv_solve(roc, &count, &tolerance, history.data(), kNone, 10, m.entries, Scalar(1), m.traits.get(),
                              m.values, m.major, m.minor, info, b.values, result.values, kAuto, buffer));
  ASSERT_LE(count, 11);
  EXPECT_GT(history[0], tolerance);
  EXPECT_LE(history[count - 1], tolerance);
  EXPECT_TRUE(result.equals(x));

  const Buffer factors = blank_numbers(m.entries);
  OK(rocsparse_dcsritilu0_compute(roc, rocsparse_itilu0_alg_default, 0, &count, tolerance, 10, m.entries, m.major,
                                  m.minor, m.values, factors, kZeroBased, 256, buffer));
  OK(rocsparse_dcsritilu0_history(roc, rocsparse_itilu0_alg_default, &count, history.data(), 256, buffer));
  EXPECT_LE(history[2 * count - 1], tolerance);
  OK(rocsparse_dcsrilu0(roc, 10, m.entries, m.traits.get(), m.values, m.major, m.minor, info, kAuto, buffer));
  EXPECT_TRUE(near(factors.numbers(), m.values.numbers()));
}

/// Three banded systems, whose solutions are the columns of x.
struct Bands {
  static constexpr int kSize = 8, kCount = 3;

  Bands(int reach, bool needs_pivoting) : diagonals(2 * reach + 1, Plain(kSize, kCount)) {
    for (int system = 0; system < kCount; ++system) {
      Plain a = Plain::random(kSize, kSize, 100, true).where([=](int i, int j) { return std::abs(i - j) <= reach; });
      a = a.dominant();
      if (needs_pivoting) a(0, 0) = 0;
      const Plain product = a * x;
      if (system == 0) by_the_first = product;
      for (int i = 0; i < kSize; ++i) {
        b(i, system) = product(i, system);
        for (int j = std::max(i - reach, 0); j <= std::min(i + reach, kSize - 1); ++j) {
          diagonals[j - i + reach](i, system) = a(i, j);
        }
      }
    }
  }

  std::vector<Plain> diagonals;
  Plain x = Plain::random(kSize, kCount, 100, true);
  Plain b{kSize, kCount};
  Plain by_the_first{kSize, kCount};  // The first system's matrix times all of x.
};

TEST_F(Solvers, TridiagonalSystemsByColumns) {
  for (const bool is_one_matrix : {false, true}) {
    const Bands bands(1, is_one_matrix);
    const Dense lower(bands.diagonals[0], kC64), main(bands.diagonals[1], kC64), upper(bands.diagonals[2], kC64);
    const Dense b(is_one_matrix ? bands.by_the_first : bands.b, kC64);
    OK(is_one_matrix
           ? hipsparseZgtsv2(hip, 8, 3, lower.values, main.values, upper.values, b.values, 9, buffer)
           : hipsparseZgtsv2StridedBatch(hip, 8, lower.values, main.values, upper.values, b.values, 3, 9, buffer));
    EXPECT_TRUE(b.equals(bands.x)) << is_one_matrix;
  }
}

TEST_F(Solvers, InterleavedSystemsThatNeedPivoting) {
  for (const int reach : {1, 2}) {
    for (const int stride : {3, 4}) {
      const Bands bands(reach, true);
      const auto interleave = [&](const Plain& plain) {
        return stride == 4 ? Dense(plain, kC64, true).values : Buffer(plain.after(kTranspose).elements, kC64);
      };
      std::vector<Buffer> d(bands.diagonals.size());
      std::ranges::transform(bands.diagonals, d.begin(), interleave);
      const Buffer b = interleave(bands.b);
      OK(reach == 1
             ? rocsparse_zgtsv_interleaved_batch(roc, {}, 8, d[0], d[1], d[2], b, 3, stride, buffer)
             : rocsparse_zgpsv_interleaved_batch(roc, {}, 8, d[0], d[1], d[2], d[3], d[4], b, 3, stride, buffer));
      EXPECT_TRUE(near(b.numbers(), interleave(bands.x).numbers())) << reach << " " << stride;
    }
  }
}

}  // namespace
