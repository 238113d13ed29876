// The routines and forms that rocSOLVER has beyond hipSOLVER's.
#include <rocsolver/rocsolver.h>

#include "fixture.h"

namespace {

constexpr auto kUpper = rocblas_fill_upper, kLower = rocblas_fill_lower;
constexpr auto kNone = rocblas_operation_none, kAdjoint = rocblas_operation_conjugate_transpose;

#define EITHER(real, complex, ...) \
  DONE(either<TypeParam>(rocsolver_d##real, rocsolver_c##complex)(this->handle, __VA_ARGS__))
#define ANY(name, ...) EITHER(name, name, __VA_ARGS__)
#define INFO this->info.get()
#define PIVOTS this->pivots.get()

template <class T>
struct Rocsolver : testing::Test {
  Rocsolver() {
    EXPECT_EQ(rocblas_create_handle(&handle), 0);
    info[0] = info[1] = -7;
  }
  ~Rocsolver() override { EXPECT_EQ(rocblas_destroy_handle(handle), 0); }

  rocblas_handle handle = nullptr;
  const std::shared_ptr<int[]> info = pinned<int>(2), pivots = pinned<int>(200);
};
TYPED_TEST_SUITE(Rocsolver, Precisions);

TYPED_TEST(Rocsolver, BatchesOfSystems) {
  ALGEBRA;
  const M a = Of::regular(4), other = Of::regular(4), x(4, 2), first = a.copy(), second = other.copy();
  const M first_b = a * x, second_b = other * x, first_inverse(4, 4), second_inverse(4, 4);
  const auto as = Of::list(first, second), bs = Of::list(first_b, second_b),
             inverses = Of::list(first_inverse, second_inverse);
  ANY(getrf_batched, 4, 4, Pointer{as.get()}, 5, PIVOTS, 4, INFO, 2);
  ANY(getrs_batched, kNone, 4, 2, Pointer{as.get()}, 5, PIVOTS, 4, Pointer{bs.get()}, 5, 2);
  EXPECT_TRUE(first_b == x && second_b == x && this->info[1] == 0);
  ANY(getri_outofplace_batched, 4, Pointer{as.get()}, 5, PIVOTS, 4, Pointer{inverses.get()}, 5, INFO, 2);
  ANY(getri, 4, ARG(second), PIVOTS + 4, INFO);
  EXPECT_TRUE(second * other == Of::identity(4) && second_inverse == second);

  const M positive = Of::positive(4), pair = Of::beside(0.0 * a, positive), sides = Of::beside(x, positive * x);
  ANY(posv_strided_batched, kUpper, 4, 2, ARG(pair), 20, ARG(sides), 10, INFO, 2);
  EXPECT_TRUE(this->info[0] == 1 && this->info[1] == 0 && sides == Of::beside(x, x));

  // Items that are large enough for a GPU to take them one by one.
  const M large = Of::beside(Of::identity(70), 4.0 * Of::identity(70)), y(70, 1), ys = Of::beside(y, 4.0 * y);
  ANY(gesv_strided_batched, 70, 1, ARG(large), 71 * 70, PIVOTS, 80, ARG(ys), 71, INFO, 2);
  EXPECT_TRUE(ys == Of::beside(y, y) && this->pivots[80 + 69] == 70);
}

TYPED_TEST(Rocsolver, OtherLuForms) {
  ALGEBRA;
  for (const auto& [m, n] : {std::pair(7, 5), std::pair(5, 7)}) {
    const M a = Of::corner(Of::regular(7), m, n);
    M lu = a.copy();
    const auto product = [&] {
      return Of::corner(Of::unit_lower(lu), lu.rows, 5) * Of::corner(lu.upper(), 5, lu.columns);
    };
    ANY(getf2_npvt, m, n, ARG(lu), INFO);
    EXPECT_TRUE(product() == a && this->info[0] == 0) << m;
    const auto wide = pinned<int64_t>(6);
    wide[5] = -1, lu = a.copy();
    ANY(getrf_64, m, n, ARG(lu), wide.get(), wide.get() + 5);
    EXPECT_TRUE(product() == Of::permuted(a, wide.get()) && wide[5] == 0) << m;
  }
  const M triangle = Of::regular(4).upper(), inverse = triangle.copy();
  ANY(trtri, kUpper, rocblas_diagonal_non_unit, 4, ARG(inverse), INFO);
  EXPECT_TRUE(inverse * triangle == Of::identity(4));
  const M factor = Of::positive(4).upper(), expected = (factor * factor.h()).upper();
  ANY(lauum, kUpper, 4, ARG(factor));
  EXPECT_TRUE(factor == expected);
}

TYPED_TEST(Rocsolver, OrthogonalFactorisations) {
  ALGEBRA;
  const M a = Of::regular(4), tau(4, 1), x(4, 1);
  M q = a.copy(), c = a.copy();
  ANY(gelqf, 4, 4, ARG(q), tau.data());
  M triangle = Of::lower(q);
  EITHER(ormlq, unmlq, rocblas_side_right, kAdjoint, 4, 4, 4, ARG(q), tau.data(), ARG(c));
  EITHER(orglq, unglq, 4, 4, 4, ARG(q), tau.data());
  EXPECT_TRUE(c == triangle && triangle * q == a);

  q = a.copy(), c = a.copy();
  ANY(geql2, 4, 4, ARG(q), tau.data());
  triangle = Of::lower(q);
  EITHER(ormql, unmql, rocblas_side_left, kAdjoint, 4, 4, 4, ARG(q), tau.data(), ARG(c));
  EITHER(org2l, ung2l, 4, 4, 4, ARG(q), tau.data());
  EXPECT_TRUE(c == triangle && q * triangle == a);

  q = a.copy();
  ANY(gerqf, 4, 4, ARG(q), tau.data());
  EXPECT_TRUE(0.01 * q.upper() * q.upper().h() == 0.01 * a * a.h());

  const M factor(4, 4), taup(4, 1);
  q = a.copy(), c = a.copy();
  ANY(geqrf, 4, 4, ARG(q), tau.data());
  ANY(larft, rocblas_forward_direction, rocblas_column_wise, 4, 4, ARG(q), tau.data(), ARG(factor));
  ANY(larfb, rocblas_side_left, kAdjoint, rocblas_forward_direction, rocblas_column_wise, 4, 4, 4, ARG(q), ARG(factor),
      ARG(c));
  EXPECT_TRUE(c == q.upper());

  q = a.copy(), c = a.copy();
  ANY(gebrd, 4, 4, ARG(q), w.get(), e.get(), tau.data(), taup.data());
  EITHER(ormbr, unmbr, rocblas_column_wise, rocblas_side_left, kAdjoint, 4, 4, 4, ARG(q), tau.data(), ARG(c));
  EITHER(ormbr, unmbr, rocblas_row_wise, rocblas_side_right, kNone, 4, 4, 4, ARG(q), taup.data(), ARG(c));
  EXPECT_TRUE(c == Of::banded(4, w, e, false));

  q = a.copy(), c = a.h() * x;
  ANY(gels, kAdjoint, 4, 4, 1, ARG(q), ARG(c), INFO);
  EXPECT_TRUE(c == x);

  const M column(2, 1, [](int i, int) { return 3 + i; }), head = column.copy(), tail(1, 1, [](int, int) { return 4; });
  ANY(larfg, 2, head.data(), tail.data(), 1, tau.data());
  const M reversed(2, 1, [&](int i, int) { return i == 0 ? tail(0, 0) : 1; });
  ANY(larf, rocblas_side_left, 2, 1, reversed.data(), -1, tau.data(), ARG(column));
  EXPECT_TRUE(column == M(2, 1, [](int i, int) { return i == 0 ? -5 : 0; }) && head(0, 0) == -5.0);
}

TYPED_TEST(Rocsolver, Spectra) {
  ALGEBRA;
  const M a = Of::hermitian(5), b = Of::positive(5), z(5, 2), tau(5, 1);
  M v = a.copy(), factor = b.copy();
  const auto found = pinned<int>(1), sweeps = pinned<int>(1);
  EITHER(sytrd, hetrd, kUpper, 5, ARG(v), w.get(), e.get(), tau.data());
  EITHER(orgtr, ungtr, kUpper, 5, ARG(v), tau.data());
  ANY(stedc, rocblas_evect_original, 5, w.get(), e.get(), ARG(v), INFO);
  EXPECT_TRUE(v * Of::diagonal(5, 5, w) * v.h() == a);

  v = a.copy(), e[5] = -1, sweeps[0] = -1;
  EITHER(syevj, heevj, rocblas_esort_ascending, rocblas_evect_none, kLower, 5, ARG(v), 0, &e[5], 9, sweeps.get(),
         e.get(), INFO);
  EXPECT_TRUE(Of::diagonal(5, 5, e) == Of::diagonal(5, 5, w) && e[5] == 0 && sweeps[0] == 0);

  v = a.copy();
  EITHER(sygvx, hegvx, rocblas_eform_ax, rocblas_evect_original, rocblas_erange_index, kLower, 5, ARG(v), ARG(factor),
         0, 0, 2, 3, 0, found.get(), w.get(), ARG(z), PIVOTS, INFO);
  EXPECT_TRUE(found[0] == 2 && a * z == b * z * Of::diagonal(2, 2, w) && v.band(-1, 5) == a.band(-1, 5));
  v = a.copy();
  EITHER(sygst, hegst, rocblas_eform_ax, kLower, 5, ARG(v), ARG(factor));
  EXPECT_TRUE(Of::lower(factor) * (Of::lower(v) + v.band(5, -1).h()) * Of::lower(factor).h() == a);

  const M general(5, 4), rows(2, 4);
  v = general.copy();
  ANY(gesvdx, rocblas_svect_singular, rocblas_svect_singular, rocblas_srange_index, 5, 4, ARG(v), 0, 0, 2, 3,
      found.get(), w.get(), ARG(z), ARG(rows), PIVOTS, INFO);
  EXPECT_TRUE(found[0] == 2 && general * rows.h() == z * Of::diagonal(2, 2, w));
}

TYPED_TEST(Rocsolver, EmptyProblemsAndBadInput) {
  ALGEBRA;
  const M a = Of::regular(3), given = a.copy(), b(3, 1);
  const auto getrf = either<TypeParam>(rocsolver_dgetrf, rocsolver_cgetrf);
  const auto getrs = either<TypeParam>(rocsolver_dgetrs, rocsolver_cgetrs);
  EXPECT_EQ(getrf(nullptr, 3, 3, ARG(a), PIVOTS, INFO), rocblas_status_invalid_handle);
  EXPECT_EQ(getrf(this->handle, 3, -1, ARG(a), PIVOTS, INFO), rocblas_status_invalid_size);
  EXPECT_EQ(getrf(this->handle, 3, 3, ARG(a), nullptr, INFO), rocblas_status_invalid_pointer);
  EXPECT_EQ(getrs(this->handle, rocblas_operation(0), 3, 1, ARG(a), PIVOTS, ARG(b)), rocblas_status_invalid_value);
  size_t bytes = 0;
  ASSERT_EQ(rocblas_start_device_memory_size_query(this->handle), 0);
  EXPECT_EQ(getrf(this->handle, 3, 3, nullptr, 3, nullptr, nullptr), rocblas_status_size_unchanged);
  DONE(rocblas_stop_device_memory_size_query(this->handle, &bytes));
  EXPECT_TRUE(a == given && this->info[0] == -7);

  testing::internal::CaptureStdout();  // Where LAPACK complains of a bad argument.
  ANY(getrf, 0, 3, nullptr, 0, nullptr, INFO);
  ANY(getri, 0, nullptr, 0, nullptr, INFO);
  ANY(potri, kLower, 0, nullptr, 0, INFO);
  ANY(sytrf, kLower, 0, nullptr, 0, nullptr, INFO);
  ANY(gels, kNone, 0, 0, 0, nullptr, 0, nullptr, 0, INFO);
  ANY(gesvd, rocblas_svect_none, rocblas_svect_none, 0, 2, nullptr, 1, nullptr, nullptr, 1, nullptr, 1, nullptr,
      rocblas_inplace, INFO);
  EITHER(sytrd, hetrd, kLower, 0, nullptr, 0, nullptr, nullptr, nullptr);
  EITHER(ormqr, unmqr, rocblas_side_left, kNone, 0, 3, 0, nullptr, 0, nullptr, nullptr, 0);
  EITHER(syev, heev, rocblas_evect_original, kLower, 0, nullptr, 0, nullptr, nullptr, INFO);
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "");
  EXPECT_EQ(this->info[0], 0);
}

}  // namespace
