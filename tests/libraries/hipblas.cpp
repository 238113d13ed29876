// Compares each hipBLAS routine, in each precision, with plain arithmetic on the host. Then come streams, graphs, mixed
// types and bad arguments.
#include <hipblas.h>

#include <array>
#include <cstring>
#include <string_view>
#include <vector>

#include "matrix.h"

namespace {

hipblasHandle_t handle;

constexpr auto kN = HIPBLAS_OP_N, kT = HIPBLAS_OP_T, kC = HIPBLAS_OP_C;
constexpr auto kUpper = HIPBLAS_FILL_MODE_UPPER;
constexpr auto kNonUnit = HIPBLAS_DIAG_NON_UNIT;
constexpr auto kLeft = HIPBLAS_SIDE_LEFT, kRight = HIPBLAS_SIDE_RIGHT;

template <size_t kIndex>
auto pick(auto first, auto... rest) {
  if constexpr (kIndex == 0) {
    return first;
  } else {
    return pick<kIndex - 1>(rest...);
  }
}

#define OK(call) CHECK((call) == HIPBLAS_STATUS_SUCCESS)
#define DONE(call) CHECK((call) == HIPBLAS_STATUS_SUCCESS && hipDeviceSynchronize() == hipSuccess)
#define ONE_OF(s, d, c, z, ...) DONE(pick<kIndex>(hipblas##s, hipblas##d, hipblas##c, hipblas##z)(handle, __VA_ARGS__))
#define EITHER(real, complex, ...) ONE_OF(S##real, D##real, C##complex, Z##complex, __VA_ARGS__)
#define ANY(name, ...) EITHER(name, name, __VA_ARGS__)
#define ARG(matrix) (matrix).data(), (matrix).step

template <class T, class Real, size_t kIndex>
struct Precision {
  using M = Matrix<T>;

  const T alpha_value = M::narrow({2, 1}), beta_value = M::narrow({-1, 3});
  const Number alpha = alpha_value, beta = beta_value;
  const Pointer a{&alpha_value}, b{&beta_value};
  const Real two = 2, three = 3;

  static M identity(int n) {
    return {n, n, [](int i, int j) { return Number(i == j); }};
  }
  static M regular(int n) { return M(n, n) + 20.0 * identity(n); }

  static auto list(const std::vector<M>& matrices) {
    auto pointers = pinned<void*>(matrices.size());
    for (size_t index = 0; index < matrices.size(); ++index) pointers[index] = matrices[index].data();
    return pointers;
  }

  void level_1() const {
    const M x(1, 5), y(1, 5);
    M u = x.copy(), v = y.copy();
    ANY(axpy, 5, a, ARG(x), ARG(v));
    CHECK(v == alpha * x + y);
    ANY(copy, 5, ARG(y), v.data(), -2);
    CHECK(v == M(1, 5, [&](int, int j) { return y(0, 4 - j); }));
    ANY(swap, 5, ARG(u), ARG(v));
    CHECK(v == x);
    ANY(scal, 5, a, ARG(v));
    ONE_OF(Sscal, Dscal, Csscal, Zdscal, 5, &two, ARG(v));
    CHECK(v == 2.0 * alpha * x);
    u = x.copy(), v = y.copy();
    ANY(rot, 5, ARG(u), ARG(v), &two, a);
    CHECK(u == 2.0 * x + alpha * y && v == 2.0 * y + -std::conj(alpha) * x);
    u = x.copy(), v = y.copy();
    ONE_OF(Srot, Drot, Csrot, Zdrot, 5, ARG(u), ARG(v), &two, &three);
    CHECK(u == 2.0 * x + 3.0 * y);

    T product{};
    EITHER(dot, dotu, 5, ARG(x), ARG(y), Pointer{&product});
    CHECK(Number(product) == (x * y.t())(0, 0));
    EITHER(dot, dotc, 5, ARG(x), ARG(y), Pointer{&product});
    CHECK(Number(product) == (y * x.h())(0, 0));

    const M known(1, 3, [](int, int j) { return std::array{-2, 6, 3}.at(j); });
    Real measure = 0;
    ONE_OF(Snrm2, Dnrm2, Scnrm2, Dznrm2, 3, ARG(known), &measure);
    CHECK(std::abs(measure - 7) < 1e-5);
    ONE_OF(Sasum, Dasum, Scasum, Dzasum, 3, ARG(known), &measure);
    CHECK(measure == 11);
    int least = 0;
    int64_t most = -1;
    ONE_OF(Isamin, Idamin, Icamin, Izamin, 3, ARG(known), &least);
    ONE_OF(Isamax_64, Idamax_64, Icamax_64, Izamax_64, 3, ARG(known), &most);
    CHECK(least == 1 && most == 2);

    T side = 3, other = 4, sine{};
    ANY(rotg, Pointer{&side}, Pointer{&other}, &measure, Pointer{&sine});
    CHECK(std::abs(side - T(5)) < 1e-5 && std::abs(measure - 0.6) < 1e-5 && std::abs(sine - T(0.8)) < 1e-5);
  }

  void products_with_vectors() const {
    const M wide(4, 5), x(1, 4), y(1, 5), z(1, 4), band = wide.band(1, 2), square(4, 4);
    M v = y.copy();
    ANY(gemv, kC, 4, 5, a, ARG(wide), ARG(x), b, ARG(v));
    CHECK(v.t() == alpha * wide.h() * x.t() + beta * y.t());
    v = x.copy();
    ANY(gbmv, kN, 4, 5, 1, 2, a, band.as_band(1, 2).data(), 5, ARG(y), b, ARG(v));
    CHECK(v.t() == alpha * band * y.t() + beta * x.t());

    const M symmetric = square + square.t(), hermitian = (square + square.h()).band(1, 1);
    const M expected = (alpha * hermitian * x.t() + beta * z.t()).t();
    ANY(symv, kUpper, 4, a, symmetric.upper().data(), 5, ARG(x), b, (v = z.copy()).data(), 2);
    CHECK(v.t() == alpha * symmetric * x.t() + beta * z.t());
    EITHER(symv, hemv, kUpper, 4, a, hermitian.upper().data(), 5, ARG(x), b, (v = z.copy()).data(), 2);
    CHECK(v == expected);
    EITHER(sbmv, hbmv, kUpper, 4, 1, a, hermitian.as_band(0, 1).data(), 3, ARG(x), b, (v = z.copy()).data(), 2);
    CHECK(v == expected);
    EITHER(spmv, hpmv, kUpper, 4, a, hermitian.upper_packed().data(), ARG(x), b, (v = z.copy()).data(), 2);
    CHECK(v == expected);

    const M full = regular(4).band(0, 1), banded = full.as_band(0, 1), packed = full.upper_packed();
    const M turned = (full.h() * x.t()).t();
    v = x.copy();
    ANY(trmv, kUpper, kC, kNonUnit, 4, ARG(full), ARG(v));
    CHECK(v == turned);
    ANY(tbsv, kUpper, kC, kNonUnit, 4, 1, ARG(banded), ARG(v));
    ANY(tpmv, kUpper, kC, kNonUnit, 4, packed.data(), ARG(v));
    CHECK(v == turned);
    ANY(trsv, kUpper, kC, kNonUnit, 4, ARG(full), ARG(v));
    ANY(tbmv, kUpper, kC, kNonUnit, 4, 1, ARG(banded), ARG(v));
    CHECK(v == turned);
    ANY(tpsv, kUpper, kC, kNonUnit, 4, packed.data(), ARG(v));
    CHECK(v == x);
  }

  void rank_updates() const {
    const M wide(4, 5), x(1, 4), y(1, 5), z(1, 4), square(4, 4), hermitian = square + square.h();
    M c = wide.copy();
    EITHER(ger, geru, 4, 5, a, ARG(x), ARG(y), ARG(c));
    EITHER(ger, gerc, 4, 5, b, ARG(x), ARG(y), ARG(c));
    CHECK(c == wide + alpha * x.t() * y + beta * x.t() * y.conj());
    ANY(syr, kUpper, 4, a, ARG(x), (c = square.upper()).data(), 5);
    CHECK(c == (square + alpha * x.t() * x).upper());

    const M once = hermitian + 2.0 * x.t() * x.conj(), half = alpha * x.t() * z.conj(), twice = once + half + half.h();
    EITHER(syr, her, kUpper, 4, &two, ARG(x), (c = hermitian.upper()).data(), 5);
    EITHER(syr2, her2, kUpper, 4, a, ARG(x), ARG(z), ARG(c));
    CHECK(c == twice.upper());
    EITHER(spr, hpr, kUpper, 4, &two, ARG(x), (c = hermitian.upper_packed()).data());
    EITHER(spr2, hpr2, kUpper, 4, a, ARG(x), ARG(z), c.data());
    CHECK(c == twice.upper_packed());

    const M other(4, 5), mixed = alpha * wide * other.h(), plain = alpha * wide * other.t();
    ANY(syrk, kUpper, kN, 4, 5, a, ARG(wide), b, (c = square.upper()).data(), 5);
    CHECK(c == (alpha * wide * wide.t() + beta * square).upper());
    ANY(syr2k, kUpper, kN, 4, 5, a, ARG(wide), ARG(other), b, (c = square.upper()).data(), 5);
    CHECK(c == (plain + plain.t() + beta * square).upper());
    EITHER(syrk, herk, kUpper, kC, 4, 5, &two, wide.h().data(), 6, &three, (c = hermitian.upper()).data(), 5);
    CHECK(c == (2.0 * wide * wide.h() + 3.0 * hermitian).upper());
    EITHER(syr2k, her2k, kUpper, kN, 4, 5, a, ARG(wide), ARG(other), &three, (c = hermitian.upper()).data(), 5);
    CHECK(c == (mixed + mixed.h() + 3.0 * hermitian).upper());
  }

  void level_3() const {
    const M left(3, 4), right(5, 3), start(4, 5), square = regular(5), x(1, 5);
    M c = start.copy();
    ANY(gemm, kC, kT, 4, 5, 3, a, ARG(left), ARG(right), b, ARG(c));
    CHECK(c == alpha * left.h() * right.t() + beta * start);
    ANY(gemm_64, kC, kT, 4, 5, 0, a, ARG(left), ARG(right), b, (c = start.copy()).data(), 5);
    CHECK(c == beta * start);
    const M replaced = square.copy();
    const T one = 1, zero = 0;
    ANY(gemm, kN, kN, 5, 5, 5, Pointer{&one}, ARG(replaced), ARG(square), Pointer{&zero}, ARG(replaced));
    CHECK(replaced == square * square);
    const M symmetric = square + square.t(), hermitian = square + square.h();
    ANY(symm, kRight, kUpper, 4, 5, a, ARG(symmetric), ARG(start), b, (c = start.copy()).data(), 5);
    CHECK(c == alpha * start * symmetric + beta * start);
    EITHER(symm, hemm, kRight, kUpper, 4, 5, a, ARG(hermitian), ARG(start), b, (c = start.copy()).data(), 5);
    CHECK(c == alpha * start * hermitian + beta * start);
    ANY(trmm, kRight, HIPBLAS_FILL_MODE_LOWER, kN, kNonUnit, 4, 5, a, ARG(square), ARG(start), ARG(c));
    CHECK(c == alpha * start * square.band(5, 0));
    ANY(trsm, kRight, HIPBLAS_FILL_MODE_LOWER, kN, kNonUnit, 4, 5, b, ARG(square), ARG(c));
    CHECK(c == alpha * beta * start);
    const M tall(5, 4);
    ANY(geam, kC, kN, 4, 5, a, ARG(tall), b, ARG(start), ARG(c));
    CHECK(c == alpha * tall.h() + beta * start);
    ANY(dgmm, kRight, 4, 5, ARG(start), ARG(x), ARG(c));
    CHECK(c == M(4, 5, [&](int i, int j) { return start(i, j) * x(0, j); }));
  }

  void batches() const {
    // Three products lie side by side, and share their first factor.
    const M left(4, 3), right(3, 6), start(4, 6);
    M c = start.copy();
    ANY(gemmStridedBatched, kN, kN, 4, 2, 3, a, ARG(left), 0, ARG(right), 8, b, ARG(c), 10, 3);
    CHECK(c == alpha * left * right + beta * start);
    ANY(gemvStridedBatched, kN, 4, 3, a, ARG(left), 0, right.data(), 1, 4, b, (c = start.copy()).data(), 1, 5, 6);
    CHECK(c == alpha * left * right + beta * start);

    const std::vector<M> systems = {regular(4), M(4, 4, [](int i, int j) { return i + j == 3 ? 2 + i : 0; })};
    const std::vector<M> sides = {M(4, 2), M(4, 2)};
    const auto copies = [](const std::vector<M>& all) { return std::vector{all[0].copy(), all[1].copy()}; };
    const auto at = [](const auto& pointers) { return Pointer{pointers.get()}; };
    std::vector<M> out = copies(sides), factors = copies(systems);
    const std::vector<M> inverses = copies(systems);
    ANY(gemmBatched, kN, kN, 4, 2, 4, a, at(list(systems)), 5, at(list(sides)), 5, b, at(list(out)), 5, 2);
    CHECK(out[1] == alpha * systems[1] * sides[1] + beta * sides[1]);
    ANY(trsmBatched, kLeft, kUpper, kN, HIPBLAS_DIAG_UNIT, 4, 2, a, at(list(systems)), 5, at(list(out = copies(sides))),
        5, 2);
    CHECK((systems[1].upper() + identity(4)) * out[1] == alpha * sides[1]);

    const auto pivots = pinned<int>(8), outcomes = pinned<int>(2);
    int status = -1;
    ANY(getrfBatched, 4, at(list(factors)), 5, pivots.get(), outcomes.get(), 2);
    CHECK(outcomes[0] == 0 && outcomes[1] == 0 && pivots[4] == 4);
    ANY(getrsBatched, kN, 4, 2, at(list(factors)), 5, pivots.get(), at(list(out = copies(sides))), 5, &status, 2);
    ANY(getriBatched, 4, at(list(factors)), 5, pivots.get(), at(list(inverses)), 5, outcomes.get(), 2);
    for (const int item : {0, 1}) {
      CHECK(status == 0 && systems[item] * out[item] == sides[item] && systems[item] * inverses[item] == identity(4));
    }
    ANY(getrfBatched, 4, at(list(factors = copies(systems))), 5, nullptr, outcomes.get(), 2);
    const M lower(4, 4, [&](int i, int j) { return i > j ? factors[0](i, j) : Number(i == j); });
    CHECK(lower * factors[0].upper() == systems[0] && outcomes[0] == 0 && outcomes[1] != 0);
    ANY(gelsBatched, kN, 4, 4, 2, at(list(factors = copies(systems))), 5, at(list(out = copies(sides))), 5, &status,
        outcomes.get(), 2);
    CHECK(systems[0] * out[0] == sides[0]);
    ANY(geqrfBatched, 4, 4, at(list(factors = copies(systems))), 5, at(list(out)), &status, 2);
    CHECK(factors[1].upper().h() * factors[1].upper() == systems[1].h() * systems[1]);
  }

  void all() const {
    level_1();
    products_with_vectors();
    rank_updates();
    level_3();
    batches();
  }
};

template <class T>
std::shared_ptr<T[]> holding(std::initializer_list<T> values) {
  auto memory = pinned<T>(values.size());
  std::copy(values.begin(), values.end(), memory.get());
  return memory;
}

void modified_rotations() {
  double first = 1, second = 1, x = 3, parameters[5] = {};
  const double y = 4;
  const auto xs = holding({x}), ys = holding({y});
  OK(hipblasDrotmg(handle, &first, &second, &x, &y, parameters));
  DONE(hipblasDrotm(handle, 1, xs.get(), 1, ys.get(), 1, parameters));
  CHECK(std::abs(ys[0]) < 1e-12 && std::abs(xs[0] * std::sqrt(first) - 5) < 1e-12);
}

void long_sums() {
  constexpr int kLength = 1 << 22;
  const auto x = pinned<float>(kLength);
  std::fill_n(x.get(), kLength, 0.1F);
  float product = 0;
  OK(hipblasSdot(handle, kLength, x.get(), 1, x.get(), 1, &product));
  CHECK(std::abs(product / kLength - 0.01) < 1e-7);
}

void mixed_types() {
  constexpr uint16_t kOne = 0x3c00, kTwo = 0x4000, kMinusThree = 0xc200, kTiny = 1;  // Halves.
  const auto x = holding({kOne, kTwo, kTiny, kMinusThree}), halves = holding<uint16_t>({0, 0, 0, 0});
  const auto floats = holding({1.0F, 1.0F, 1.0F, 1.0F});
  const float one = 1;
  const uint16_t zero = 0;
  DONE(hipblasGemmEx(handle, kN, kT, 2, 2, 1, &one, x.get(), HIP_R_16F, 2, x.get(), HIP_R_16F, 2, &one, floats.get(),
                     HIP_R_32F, 2, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT));
  CHECK(floats[0] == 2 && floats[1] == 3 && floats[3] == 5);
  DONE(hipblasHgemm(handle, kN, kN, 1, 2, 1, &kTwo, &x[3], 1, x.get(), 1, &zero, halves.get(), 2));
  CHECK(halves[0] == 0xc600 && halves[1] == 0 && halves[2] == 0xca00);
  uint16_t product = 0;
  OK(hipblasDotEx_64(handle, 2, x.get(), HIP_R_16F, 3, x.get(), HIP_R_16F, 1, &product, HIP_R_16F, HIP_R_32F));
  CHECK(product == 0xc500);
  OK(hipblasDotEx(handle, 1, &x[1], HIP_R_16BF, 1, &x[1], HIP_R_16BF, 1, &product, HIP_R_16BF, HIP_R_32F));
  CHECK(product == 0x4080);
  const float four = 4;
  DONE(hipblasScalEx(handle, 2, &four, HIP_R_32F, x.get(), HIP_R_16F, 2, HIP_R_32F));
  CHECK(x[0] == 0x4400 && x[1] == kTwo && x[2] == 4);

  constexpr int kDepth = 2048;  // The sums are too long for a float.
  const auto bytes = pinned<int8_t>(4 * kDepth);
  const auto sums = pinned<int>(16);
  std::memset(bytes.get(), 127, 4 * kDepth);
  std::fill_n(sums.get(), 16, 1);
  const int unit = 1;
  DONE(hipblasGemmStridedBatchedEx(handle, kT, kN, 4, 4, kDepth, &unit, bytes.get(), HIP_R_8I, kDepth, 0, bytes.get(),
                                   HIP_R_8I, kDepth, 0, &unit, sums.get(), HIP_R_32I, 4, 16, 1, HIPBLAS_COMPUTE_32I,
                                   HIPBLAS_GEMM_DEFAULT));
  CHECK(sums[15] == 127 * 127 * kDepth + 1);
}

void streams_and_graphs() {
  hipStream_t stream = nullptr;
  CHECK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking) == hipSuccess);
  OK(hipblasSetStream(handle, stream));
  const auto x = holding({0.0F, 0.0F, 0.0F, 0.0F}), square = holding({0.0F});
  const float values[] = {3, 4};
  float factor = 2, result[2] = {};
  OK(hipblasSetVector(2, sizeof(float), values, 1, x.get(), 2));

  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
  OK(hipblasSscal(handle, 4, &factor, x.get(), 1));
  factor = 100;
  OK(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  OK(hipblasSdot(handle, 4, x.get(), 1, x.get(), 1, square.get()));
  OK(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_HOST));
  CHECK(hipStreamEndCapture(stream, &graph) == hipSuccess && x[0] == 3);
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0) == hipSuccess);
  CHECK(hipGraphLaunch(executable, stream) == hipSuccess && hipGraphLaunch(executable, stream) == hipSuccess);
  OK(hipblasGetMatrixAsync(1, 2, sizeof(float), x.get(), 2, result, 1, stream));
  CHECK(hipStreamSynchronize(stream) == hipSuccess && result[0] == 12 && result[1] == 16 && square[0] == 400);

  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
  CHECK(hipblasSnrm2(handle, 4, x.get(), 1, result) == HIPBLAS_STATUS_NOT_SUPPORTED);
  CHECK(hipStreamEndCapture(stream, &graph) == hipErrorStreamCaptureInvalidated);
  OK(hipblasSetStream(handle, nullptr));
}

void bad_arguments() {
  const auto memory = pinned<float>(64);
  float* x = memory.get();
  const float one = 1;
  const auto gemm = [&](hipblasOperation_t operation, int n, const float* alpha, const float* a, int lda) {
    return hipblasSgemm(handle, operation, kN, n, n, n, alpha, a, lda, x, n, &one, x, n);
  };
  OK(gemm(kN, 0, nullptr, nullptr, 1));
  CHECK(gemm(hipblasOperation_t(0), 2, &one, x, 2) == HIPBLAS_STATUS_INVALID_ENUM);
  for (const hipblasStatus_t status :
       {gemm(kN, -1, &one, x, 2), gemm(kN, 2, nullptr, x, 2), gemm(kN, 2, &one, nullptr, 2), gemm(kN, 2, &one, x, 1),
        gemm(kN, 9, &one, x, 9), gemm(kN, 2, &one, x, INT32_MAX),
        hipblasSgemv(handle, kN, 2, 2, &one, x, 2, x, 0, &one, x, 1),
        hipblasSdgmm(handle, kRight, -1, 2, x, 2, x, 1, x, 2),
        hipblasSscal_64(handle, INT64_MAX / 8, &one, x, INT64_MAX)}) {
    CHECK(status == HIPBLAS_STATUS_INVALID_VALUE);
  }
  CHECK(hipblasScalEx(handle, 1, &one, HIP_R_32F, x, HIP_R_4I, 1, HIP_R_32F) == HIPBLAS_STATUS_NOT_SUPPORTED);
  OK(hipblasDestroy(handle));
  CHECK(gemm(kN, 2, &one, x, 2) == HIPBLAS_STATUS_NOT_INITIALIZED);
  CHECK(std::string_view(hipblasStatusToString(hipblasDestroy(handle))) == "HIPBLAS_STATUS_NOT_INITIALIZED");
}

void leave_work_pending() {
  constexpr int kSize = 512;
  const float one = 1;
  float* x = nullptr;
  CHECK(hipMalloc(&x, sizeof(float) * 2 * kSize * kSize) == hipSuccess);
  OK(hipblasCreate(&handle));
  for (int call = 0; call < 100; ++call) {
    OK(hipblasSgemm(handle, kN, kN, kSize, kSize, kSize, &one, x, kSize, x, kSize, &one, x + kSize * kSize, kSize));
  }
}

}  // namespace

int main() {
  OK(hipblasCreate(&handle));
  Precision<float, float, 0>().all();
  Precision<double, double, 1>().all();
  Precision<std::complex<float>, float, 2>().all();
  Precision<std::complex<double>, double, 3>().all();
  modified_rotations();
  long_sums();
  mixed_types();
  streams_and_graphs();
  bad_arguments();
  leave_work_pending();
}
