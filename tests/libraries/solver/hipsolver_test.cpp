#include <hipsolver/hipsolver.h>

#include "fixture.h"

namespace {

constexpr auto kUpper = HIPSOLVER_FILL_MODE_UPPER, kLower = HIPSOLVER_FILL_MODE_LOWER;
constexpr auto kVectors = HIPSOLVER_EIG_MODE_VECTOR;

#define EITHER(real, complex, ...) \
  DONE(either<TypeParam>(hipsolver##real, hipsolver##complex)(this->handle, __VA_ARGS__))
#define REGULAR(name, ...) EITHER(D##name, C##name, __VA_ARGS__)
#define DN(name, ...) EITHER(DnD##name, DnC##name, __VA_ARGS__)
#define WORK nullptr, 0, this->info.get()

template <class T>
struct Hipsolver : testing::Test {
  Hipsolver() {
    EXPECT_EQ(hipsolverCreate(&handle), 0);
    info[0] = info[1] = -7;
  }
  ~Hipsolver() override { EXPECT_EQ(hipsolverDnDestroy(handle), 0); }

  hipsolverHandle_t handle = nullptr;
  const std::shared_ptr<int[]> info = pinned<int>(2), pivots = pinned<int>(8);
};
TYPED_TEST_SUITE(Hipsolver, Precisions);

TYPED_TEST(Hipsolver, Lu) {
  ALGEBRA;
  const M a(5, 5), x(5, 2), dominant = Of::regular(5);
  M lu = a.copy(), b = a.h() * x;
  int size = 0, iterations = -1;
  DN(getrf_bufferSize, 5, 5, ARG(lu), &size);
  EXPECT_GT(size, 0);
  DN(getrf, 5, 5, ARG(lu), nullptr, this->pivots.get(), this->info.get());
  EXPECT_EQ(this->info[0], 0);
  EXPECT_TRUE(Of::unit_lower(lu) * lu.upper() == Of::permuted(a, this->pivots.get()));
  REGULAR(getrs, HIPSOLVER_OP_C, 5, 2, ARG(lu), this->pivots.get(), ARG(b), WORK);
  EXPECT_TRUE(b == x);

  lu = dominant.copy();
  REGULAR(getrf, 5, 5, ARG(lu), nullptr, 0, nullptr, this->info.get());
  EXPECT_TRUE(Of::unit_lower(lu) * lu.upper() == dominant);

  lu = dominant.copy(), b = dominant * x;
  const M solution(5, 2);
  EITHER(DDgesv, CCgesv, 5, 2, ARG(lu), this->pivots.get(), ARG(b), ARG(solution), nullptr, 0, &iterations,
         this->info.get());
  EXPECT_TRUE(solution == x && b == dominant * x && iterations == 0);

  lu = Of::diagonal(4, 4, [](int i) { return i - 2; });
  DN(getrf, 4, 4, ARG(lu), nullptr, this->pivots.get(), this->info.get());
  EXPECT_EQ(this->info[0], 3);
}

TYPED_TEST(Hipsolver, Cholesky) {
  ALGEBRA;
  const M a = Of::positive(4), other = Of::positive(4), x(4, 1);
  M factor = a.copy(), b = a * x;
  DN(potrf, kLower, 4, ARG(factor), WORK);
  EXPECT_TRUE(Of::lower(factor) * Of::lower(factor).h() == a);
  EXPECT_TRUE(factor.band(-1, 4) == a.band(-1, 4));
  DN(potrs, kLower, 4, 1, ARG(factor), ARG(b), this->info.get());
  EXPECT_TRUE(b == x);
  REGULAR(potri, kLower, 4, ARG(factor), WORK);
  EXPECT_TRUE((Of::lower(factor) + factor.band(4, -1).h()) * a == Of::identity(4));

  const M first = a.copy(), second = other.copy(), first_b = a * x, second_b = other * x;
  const auto factors = Of::list(first, second), sides = Of::list(first_b, second_b);
  DN(potrfBatched, kUpper, 4, Pointer{factors.get()}, first.step, this->info.get(), 2);
  EXPECT_EQ(this->info[1], 0);
  const auto one_info = pinned<int>(1);
  DN(potrsBatched, kUpper, 4, 1, Pointer{factors.get()}, first.step, Pointer{sides.get()}, first_b.step, one_info.get(),
     2);
  EXPECT_TRUE(first_b == x && second_b == x);
  const M indefinite = -1.0 * a;
  const auto mixed = Of::list(factor = a.copy(), indefinite);
  DN(potrfBatched, kUpper, 4, Pointer{mixed.get()}, first.step, one_info.get(), 2);
  EXPECT_EQ(one_info[0], 1);

  factor = Of::diagonal(4, 4, [](int i) { return 1 - i; });
  DN(potrf, kUpper, 4, ARG(factor), WORK);
  EXPECT_EQ(this->info[0], 2);
  factor = Of::diagonal(3, 3, [](int i) { return i + 1; }) + Of::identity(3);
  DN(sytrf, kLower, 3, ARG(factor), this->pivots.get(), WORK);
  EXPECT_TRUE(this->info[0] == 0 && this->pivots[2] == 3 && factor(2, 2) == 4.0);
}

TYPED_TEST(Hipsolver, QrAndLeastSquares) {
  ALGEBRA;
  const M a = Of::corner(Of::regular(6), 6, 3), tau(3, 1), x(3, 2), solution(3, 2);
  M qr = a.copy(), c = a.copy();
  DN(geqrf, 6, 3, ARG(qr), tau.data(), WORK);
  const M r = qr.upper();
  EITHER(Dormqr, Cunmqr, HIPSOLVER_SIDE_LEFT, HIPSOLVER_OP_C, 6, 3, 3, ARG(qr), tau.data(), ARG(c), WORK);
  EXPECT_TRUE(c == r);
  EITHER(DnDorgqr, DnCungqr, 6, 3, 3, ARG(qr), tau.data(), WORK);
  EXPECT_TRUE(qr * Of::corner(r, 3, 3) == a && qr.h() * qr == Of::identity(3));

  qr = a.copy(), c = a * x;
  int iterations = 0;
  EITHER(DnDDgels, DnCCgels, 6, 3, 2, ARG(qr), ARG(c), ARG(solution), nullptr, 0, &iterations, this->info.get());
  EXPECT_TRUE(solution == x && c == a * x && this->info[0] == 0);
}

TYPED_TEST(Hipsolver, Reductions) {
  ALGEBRA;
  const M a = Of::hermitian(4), general(4, 4), tau(4, 1), taup(4, 1), c = Of::identity(4);
  M q = a.copy();
  EITHER(Dsytrd, Chetrd, kLower, 4, ARG(q), w.get(), e.get(), tau.data(), WORK);
  EITHER(Dormtr, Cunmtr, HIPSOLVER_SIDE_LEFT, kLower, HIPSOLVER_OP_N, 4, 4, ARG(q), tau.data(), ARG(c), WORK);
  EITHER(Dorgtr, Cungtr, kLower, 4, ARG(q), tau.data(), WORK);
  EXPECT_TRUE(c == q && q * Of::banded(4, w, e, true) * q.h() == a);

  q = general.copy();
  DN(gebrd, 4, 4, ARG(q), w.get(), e.get(), tau.data(), taup.data(), WORK);
  const M p = q.copy();
  EITHER(Dorgbr, Cungbr, HIPSOLVER_SIDE_LEFT, 4, 4, 4, ARG(q), tau.data(), WORK);
  EITHER(Dorgbr, Cungbr, HIPSOLVER_SIDE_RIGHT, 4, 4, 4, ARG(p), taup.data(), WORK);
  EXPECT_TRUE(q * Of::banded(4, w, e, false) * p == general);
}

TYPED_TEST(Hipsolver, SingularValues) {
  ALGEBRA;
  hipsolverGesvdjInfo_t parameters = nullptr;
  ASSERT_EQ(hipsolverCreateGesvdjInfo(&parameters), 0);
  for (const auto& [m, n] : {std::pair(5, 3), std::pair(3, 5)}) {
    const M a(m, n), u(m, m), v(n, n);
    M work = a.copy();
    DN(gesvd, 'A', 'A', m, n, ARG(work), w.get(), ARG(u), ARG(v), nullptr, 0, nullptr, this->info.get());
    EXPECT_TRUE(u * Of::diagonal(m, n, w) * v == a) << m;
    work = a.copy();
    DN(gesvd, 'O', 'N', m, n, ARG(work), e.get(), nullptr, 1, nullptr, 1, nullptr, 0, nullptr, this->info.get());
    EXPECT_TRUE(Of::corner(work, m, 3).h() * Of::corner(work, m, 3) == Of::identity(3)) << m;
    EXPECT_NEAR(e[2], w[2], 1e-4);
    work = a.copy();
    DN(gesvdj, kVectors, 1, m, n, ARG(work), w.get(), ARG(u), ARG(v), WORK, parameters);
    EXPECT_TRUE(Of::corner(u, m, 3) * Of::diagonal(3, 3, w) * Of::corner(v, n, 3).h() == a) << m;

    const M pair = Of::beside(M(m, n), a), us(m, 2 * m), vs(n, 2 * n);
    DN(gesvdaStridedBatched, kVectors, 2, m, n, ARG(pair), pair.step * n, e.get(), 2, ARG(us), us.step * m, ARG(vs),
       vs.step * n, WORK, nullptr, 2);
    EXPECT_TRUE(a * Of::corner(Of::second(vs), n, 2) == Of::corner(Of::second(us), m, 2) * Of::diagonal(2, 2, w)) << m;
    DN(gesvdjBatched, kVectors, m, n, ARG(pair), e.get(), ARG(us), ARG(vs), WORK, parameters, 2);
    EXPECT_TRUE(Of::second(us) * Of::diagonal(m, n, w) * Of::second(vs).h() == a) << m;
    EXPECT_NEAR(e[3], w[0], 1e-4);
  }
  EXPECT_EQ(hipsolverDestroyGesvdjInfo(parameters), 0);
}

TYPED_TEST(Hipsolver, Eigenvalues) {
  ALGEBRA;
  const M a = Of::hermitian(5), b = Of::positive(5);
  M v = a.upper(), factor = b.copy();
  EITHER(Dsyevd, Cheevd, kVectors, kUpper, 5, ARG(v), w.get(), WORK);
  EXPECT_TRUE(v * Of::diagonal(5, 5, w) * v.h() == a && std::is_sorted(w.get(), w.get() + 5));

  int found = 0;
  v = a.copy();
  EITHER(DnDsyevdx, DnCheevdx, kVectors, HIPSOLVER_EIG_RANGE_V, kLower, 5, ARG(v), (w[0] + w[1]) / 2, (w[2] + w[3]) / 2,
         0, 0, &found, e.get(), WORK);
  EXPECT_EQ(found, 2);
  EXPECT_NEAR(e[0], w[1], 1e-4);
  EXPECT_TRUE(a * Of::corner(v, 5, 2) == Of::corner(v, 5, 2) * Of::diagonal(2, 2, e));

  hipsolverSyevjInfo_t parameters = nullptr;
  double residual = -1;
  ASSERT_EQ(hipsolverDnCreateSyevjInfo(&parameters) | hipsolverXsyevjSetTolerance(parameters, 1e-7), 0);
  v = Of::beside(b, a);
  EITHER(DsyevjBatched, CheevjBatched, kVectors, kLower, 5, ARG(v), e.get(), WORK, parameters, 2);
  EXPECT_TRUE(Of::second(v) * Of::diagonal(5, 5, w) * Of::second(v).h() == a && this->info[1] == 0);
  EXPECT_EQ(hipsolverXsyevjGetResidual(this->handle, parameters, &residual), HIPSOLVER_STATUS_NOT_SUPPORTED);
  v = a.copy();
  EITHER(Dsygvj, Chegvj, HIPSOLVER_EIG_TYPE_1, kVectors, kLower, 5, ARG(v), ARG(factor), w.get(), WORK, parameters);
  EXPECT_TRUE(a * v == b * v * Of::diagonal(5, 5, w));
  EXPECT_EQ(hipsolverXsyevjGetResidual(this->handle, parameters, &residual) | hipsolverDestroySyevjInfo(parameters), 0);
  EXPECT_EQ(residual, 0);

  v = a.copy(), factor = b.copy();
  EITHER(Dsygvdx, Chegvdx, HIPSOLVER_EIG_TYPE_1, HIPSOLVER_EIG_MODE_NOVECTOR, HIPSOLVER_EIG_RANGE_I, kUpper, 5, ARG(v),
         ARG(factor), 0, 0, 3, 5, &found, e.get(), WORK);
  EXPECT_EQ(found, 3);
  EXPECT_NEAR(e[0], w[2], 1e-4);
}

TYPED_TEST(Hipsolver, CaptureAndBadInput) {
  ALGEBRA;
  const M a = Of::positive(3), factor = a.copy();
  const auto potrf = either<TypeParam>(hipsolverDnDpotrf, hipsolverDnCpotrf);
  EXPECT_EQ(potrf(nullptr, kLower, 3, ARG(factor), WORK), HIPSOLVER_STATUS_NOT_INITIALIZED);
  EXPECT_EQ(potrf(this->handle, HIPBLAS_FILL_MODE_FULL, 3, ARG(factor), WORK), HIPSOLVER_STATUS_INVALID_ENUM);
  EXPECT_EQ(potrf(this->handle, kLower, -1, ARG(factor), WORK), HIPSOLVER_STATUS_INVALID_VALUE);
  EXPECT_EQ(potrf(this->handle, kLower, 3, factor.data(), 2, WORK), HIPSOLVER_STATUS_INVALID_VALUE);
  EXPECT_EQ(potrf(this->handle, kLower, 4, ARG(factor), WORK), HIPSOLVER_STATUS_INVALID_VALUE);
  EXPECT_EQ(potrf(this->handle, kLower, 3, ARG(factor), nullptr, 0, nullptr), HIPSOLVER_STATUS_INVALID_VALUE);

  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  ASSERT_EQ(hipStreamCreate(&stream), 0);
  ASSERT_EQ(hipsolverSetStream(this->handle, stream), 0);
  ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), 0);
  EXPECT_EQ(potrf(this->handle, kLower, 3, ARG(factor), WORK), 0);
  DONE(hipStreamEndCapture(stream, &graph));
  EXPECT_TRUE(factor == a && this->info[0] == -7);
  ASSERT_EQ(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0), 0);
  DONE(hipGraphLaunch(executable, stream));
  EXPECT_TRUE(Of::lower(factor) * Of::lower(factor).h() == a && this->info[0] == 0);
  EXPECT_EQ(hipGraphExecDestroy(executable) | hipGraphDestroy(graph) | hipStreamDestroy(stream), 0);
}

/// The 64-bit interface, in the other two precisions.
template <class T>
void solve_with_wide_pivots(hipDataType type) {
  const Matrix<T> a = Algebra<T>::regular(4), x(4, 2), lu = a.copy(), b = a * x;
  const auto pivots = pinned<int64_t>(4);
  const auto info = pinned<int>(1);
  hipsolverHandle_t handle = nullptr;
  hipsolverDnParams_t params = nullptr;
  size_t on_device = 0, on_host = 0;
  ASSERT_EQ(hipsolverDnCreate(&handle) | hipsolverDnCreateParams(&params), 0);
  EXPECT_EQ(hipsolverDnXgetrf_bufferSize(handle, params, 4, 4, HIP_R_16F, ARG(lu), HIP_R_16F, &on_device, &on_host),
            HIPSOLVER_STATUS_NOT_SUPPORTED);
  DONE(hipsolverDnXgetrf(handle, params, 4, 4, type, ARG(lu), pivots.get(), type, nullptr, 0, nullptr, 0, info.get()));
  DONE(hipsolverDnXgetrs(handle, params, HIPSOLVER_OP_N, 4, 2, type, ARG(lu), pivots.get(), type, ARG(b), info.get()));
  EXPECT_TRUE(b == x && pivots[3] == 4);
  EXPECT_EQ(hipsolverDnDestroyParams(params) | hipsolverDnDestroy(handle), 0);
}

TEST(HipsolverGeneric, WidePivots) {
  solve_with_wide_pivots<float>(HIP_R_32F);
  solve_with_wide_pivots<std::complex<double>>(HIP_C_64F);
}

}  // namespace
