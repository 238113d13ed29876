// The routines that BLAS itself lacks, rocBLAS's own behaviour, and the special values of scalars.
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include <cmath>

#include "buffer.h"

namespace {

using Floats = std::vector<float>;
using M = Matrix<Number>;

constexpr auto kN = HIPBLAS_OP_N, kC = HIPBLAS_OP_C;
constexpr auto kUpper = HIPBLAS_FILL_MODE_UPPER, kLower = HIPBLAS_FILL_MODE_LOWER;
constexpr auto kNone = rocblas_operation_none;
constexpr float kZero = 0, kOne = 1, kTwo = 2;
constexpr uint16_t kHalfOne = 0x3c00, kHalfTwo = 0x4000, kHalfThree = 0x4200, kHalfFour = 0x4400;

#define ARG(matrix) (matrix).data(), (matrix).step
#define DONE(call) \
  OK(call);        \
  OK(hipDeviceSynchronize())

struct Blas : testing::Test {
  Blas() { OK(rocblas_create_handle(&handle)); }
  ~Blas() override { OK(rocblas_destroy_handle(handle)); }

  rocblas_handle handle = nullptr;
  const Number alpha{2, 1}, beta{-1, 3};
};

TEST_F(Blas, ProductsThatFillOneTriangle) {
  constexpr int kOrder = 131;  // More than one block.
  const M left(kOrder, 2), start(kOrder, kOrder), turned = left.h(), doubled = 2.0 * left;
  M c = start.copy();
  DONE(hipblasZsyrkx(handle, kUpper, kN, kOrder, 2, Pointer{&alpha}, ARG(left), ARG(doubled), Pointer{&beta}, ARG(c)));
  EXPECT_TRUE(c == (alpha * left * doubled.t() + beta * start).upper() + start.band(kOrder, -1));

  const Number two = 2;
  const double three = 3;
  const M hermitian = start + start.h();
  DONE(hipblasZherkx(handle, kLower, kC, kOrder, 2, Pointer{&two}, ARG(turned), ARG(turned), &three,
                     (c = hermitian.copy()).data(), c.step));
  EXPECT_TRUE(c == (2.0 * left * turned + 3.0 * hermitian).band(kOrder, 0) + hermitian.band(-1, kOrder));

  const M a(3, 4), b(3, 4), small(4, 4);
  DONE(rocblas_zgemmt(handle, rocblas_fill_upper, rocblas_operation_conjugate_transpose, kNone, 4, 3, Pointer{&alpha},
                      ARG(a), ARG(b), Pointer{&beta}, (c = small.upper()).data(), 5));
  EXPECT_TRUE(c == (alpha * a.h() * b + beta * small).upper());
}

TEST_F(Blas, ComplexSymmetricUpdates) {
  const M x(1, 4), y(1, 4), start(4, 4);
  M c = start.upper();
  DONE(hipblasZsyr2(handle, kUpper, 4, Pointer{&alpha}, ARG(x), ARG(y), ARG(c)));
  EXPECT_TRUE(c == (start + alpha * x.t() * y + alpha * y.t() * x).upper());
  DONE(hipblasZspr_v2(handle, kUpper, 4, Pointer{&alpha}, ARG(x), (c = start.upper_packed()).data()));
  EXPECT_TRUE(c == (start + alpha * x.t() * x).upper_packed());
}

TEST_F(Blas, InverseOfATriangle) {
  const M identity(4, 4, [](int i, int j) { return Number(i == j); }), a = M(4, 4) + 9.0 * identity, inverse(4, 4);
  DONE(hipblasZtrtri(handle, kUpper, HIPBLAS_DIAG_NON_UNIT, 4, ARG(a), ARG(inverse)));
  EXPECT_TRUE(a.upper() * inverse == identity);
}

TEST_F(Blas, SolversWithoutLists) {
  const Floats systems{0, 2, 4, 0, 1, 1, 1, -1};
  const Buffer<float> a(systems), b{8, 6, 5, 1};
  const Buffer<int> pivots{0, 0, 0, 0}, outcomes{-1, -1};
  int status = 1;
  OK(hipblasSgetrfStridedBatched(handle, 2, a.get(), 2, 4, pivots.get(), 2, outcomes.get(), 2));
  OK(hipblasSgetrsStridedBatched(handle, kN, 2, 1, a.get(), 2, 4, pivots.get(), 2, b.get(), 2, 2, &status, 2));
  EXPECT_TRUE(are_close(b.read(), {3, 2, 3, 2}));
  EXPECT_EQ(outcomes.read(), (std::vector{0, 0}));
  EXPECT_EQ(status, 0);

  const Buffer<float> wide{3, 4}, side{25, 0};  // The shortest solution of 3x + 4y = 25.
  OK(hipblasSgels(handle, kN, 1, 2, 1, wide.get(), 1, side.get(), 2, &status, outcomes.get()));
  EXPECT_TRUE(are_close(side.read(), {3, 4}));
  EXPECT_EQ(hipblasSgetrs(handle, kN, 2, 1, a.get(), 2, pivots.get(), b.get(), 1, &status),
            HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(status, -8);
}

TEST_F(Blas, SixteenBitVectors) {
  const Buffer<uint16_t> x{kHalfOne, kHalfTwo}, y{kHalfOne, 0};
  OK(hipblasHaxpy(handle, 2, &kHalfTwo, x.get(), 1, y.get(), 1));
  EXPECT_EQ(y.read(), (std::vector{kHalfThree, kHalfFour}));
  uint16_t results[2] = {};
  OK(hipblasHdotStridedBatched(handle, 1, x.get(), 1, 1, x.get(), 1, 1, 2, results));
  EXPECT_TRUE(results[0] == kHalfOne && results[1] == kHalfFour);
  float norm = 0;
  OK(rocblas_nrm2_ex(handle, 2, y.get(), rocblas_datatype_f16_r, 1, &norm, rocblas_datatype_f32_r,
                     rocblas_datatype_f32_r));
  EXPECT_FLOAT_EQ(norm, 5);
  const uint16_t cosine = 0;
  OK(hipblasRotEx(handle, 2, x.get(), HIP_R_16F, 1, y.get(), HIP_R_16F, 1, &cosine, &kHalfOne, HIP_R_16F, HIP_R_32F));
  EXPECT_EQ(x.read(), (std::vector{kHalfThree, kHalfFour}));

  const Buffer<float> sums{1, 1};
  OK(rocblas_hssgemv_strided_batched(handle, kNone, 1, 1, &kTwo, x.any(), 1, 1, x.any(), 1, 0, &kOne, sums.get(), 1, 1,
                                     2));
  EXPECT_EQ(sums.read(), (Floats{19, 25}));
}

TEST_F(Blas, AProductIntoAnotherMatrix) {
  constexpr auto kFloat = rocblas_datatype_f32_r;
  const Buffer<uint16_t> a{kHalfOne, kHalfTwo}, b{kHalfThree, kHalfFour};
  const Buffer<float> c{1, 2, 3, 4}, d(Floats(6, -1));
  const auto multiply = [&](const float& factor, const float& addend_factor) {
    OK(rocblas_gemm_ex(handle, kNone, kNone, 2, 2, 1, &factor, a.get(), rocblas_datatype_f16_r, 2, b.get(),
                       rocblas_datatype_f16_r, 1, &addend_factor, c.get(), kFloat, 2, d.get(), kFloat, 3, kFloat,
                       rocblas_gemm_algo_standard, 0, 0));
    return d.read();
  };
  EXPECT_EQ(multiply(1, 2), (Floats{5, 10, -1, 10, 16, -1}));
  EXPECT_EQ(multiply(0, 1), (Floats{1, 2, -1, 3, 4, -1}));
  EXPECT_EQ(multiply(1, 0), (Floats{3, 6, -1, 4, 8, -1}));
  OK(rocblas_geam_ex(handle, kNone, kNone, 2, 1, 2, &kOne, c.get(), kFloat, 2, c.get(), kFloat, 2, &kOne, d.get(),
                     kFloat, 2, d.get(), kFloat, 2, kFloat, rocblas_geam_ex_operation_min_plus));
  EXPECT_EQ(d.read(), (Floats{2, 3, -1, 4, 8, -1}));
  EXPECT_EQ(c.read(), (Floats{1, 2, 3, 4}));
}

TEST_F(Blas, ZeroScalarsLeaveTheirOperandsUnread) {
  const Buffer<float> nans(Floats(4, NAN)), x(Floats(4, 1)), overwritten(Floats(4, NAN));
  OK(hipblasSgemm(handle, kN, kN, 2, 2, 2, &kZero, nans.get(), 2, nans.get(), 2, &kTwo, x.get(), 2));
  OK(hipblasSgemv(handle, kN, 4, 2, &kZero, nullptr, 4, nullptr, 1, &kTwo, x.get(), 1));
  OK(hipblasSaxpy(handle, 4, &kZero, nans.get(), 1, x.get(), 1));
  OK(hipblasSsyrk(handle, kUpper, kN, 2, 0, nullptr, nullptr, 2, &kTwo, x.get(), 2));
  EXPECT_EQ(x.read(), (Floats{8, 4, 8, 8}));
  OK(hipblasSgemm(handle, kN, kN, 2, 2, 1, &kOne, x.get(), 2, x.get(), 1, &kZero, overwritten.get(), 2));
  EXPECT_EQ(overwritten.read(), (Floats{64, 32, 32, 16}));
  OK(hipblasSscal(handle, 4, &kZero, nans.get(), 1));
  EXPECT_TRUE(std::isnan(nans.read()[3]));
  OK(hipblasStrsm(handle, HIPBLAS_SIDE_LEFT, kUpper, kN, HIPBLAS_DIAG_UNIT, 2, 2, &kZero, nullptr, 2, nans.get(), 2));
  EXPECT_EQ(nans.read(), Floats(4, 0));
}

TEST_F(Blas, ManySmallProducts) {
  constexpr size_t kCount = 3000;
  const Floats values = numbers(4 * kCount, 1);
  const Buffer<float> a(values), swap{0, 1, 1, 0}, c(Floats(4 * kCount));
  OK(hipblasSgemmStridedBatched(handle, kN, kN, 2, 2, 2, &kOne, swap.get(), 2, 0, a.get(), 2, 4, &kZero, c.get(), 2, 4,
                                kCount));
  Floats expected(values.size());
  for (size_t index = 0; index < values.size(); ++index) expected[index] = values[index ^ 1];
  EXPECT_EQ(c.read(), expected);
}

// cuBLAS has no batched axpy, so on a GPU this one runs on copies, between two routines that do not.
TEST_F(Blas, AListedBatchCanBeCaptured) {
  const Buffer<float> x{1, 100, 2, 100};
  const Buffer<float*> from{x.get()}, to{x.get() + 2};
  capture_and_run_twice([&](hipStream_t stream) {
    OK(rocblas_set_stream(handle, stream));
    OK(rocblas_sscal(handle, 2, &kTwo, x.get(), 2));
    OK(rocblas_saxpy_batched(handle, 1, &kOne, from.get(), 1, to.get(), 1, 1));
    OK(rocblas_sswap(handle, 1, x.get(), 1, x.get() + 2, 1));
  });
  EXPECT_EQ(x.read(), (Floats{16, 100, 12, 100}));
}

TEST_F(Blas, AComplexRotationKeepsThePhaseOfItsFirstNumber) {
  hipDoubleComplex a{0, 3}, b{4, 0}, sine{};
  double cosine = 0;
  OK(hipblasZrotg(handle, &a, &b, &cosine, &sine));
  EXPECT_TRUE(are_close(std::vector{a.x, a.y, cosine, sine.x, sine.y}, std::vector{0.0, 5.0, 0.6, 0.0, 0.8}, 1e-12));
}

TEST_F(Blas, RotationsOfABatchOnTheHost) {
  float a[] = {3, 0, 8}, b[] = {4, 0, 6}, cosines[2] = {}, sines[2] = {};
  OK(hipblasSrotgStridedBatched(handle, a, 2, b, 2, cosines, 1, sines, 1, 2));
  EXPECT_TRUE(are_close(Floats{a[0], a[2], cosines[1], sines[1]}, {5, 10, 0.8, 0.6}));
}

TEST_F(Blas, RocblasTellsBadArgumentsApart) {
  const Buffer<float> x{1, 2, 3, 4};
  const auto gemv = [&](rocblas_handle on, int operation, int n, const float* a, int lda, int count) {
    return rocblas_sgemv_strided_batched(on, rocblas_operation(operation), n, n, &kOne, a, lda, 0, a, 1, 0, &kOne,
                                         x.get(), 1, 2, count);
  };
  EXPECT_EQ(gemv(nullptr, kNone, 2, x.get(), 2, 1), rocblas_status_invalid_handle);
  EXPECT_EQ(gemv(handle, 0, 2, x.get(), 2, 1), rocblas_status_invalid_value);
  EXPECT_EQ(gemv(handle, kNone, 2, nullptr, 1, 1), rocblas_status_invalid_size);
  EXPECT_EQ(gemv(handle, kNone, 2, x.get(), 2, -1), rocblas_status_invalid_size);
  EXPECT_EQ(gemv(handle, kNone, 2, nullptr, 2, 1), rocblas_status_invalid_pointer);
  EXPECT_EQ(gemv(handle, kNone, 2, x.get(), 2, 3), rocblas_status_invalid_pointer);
  OK(gemv(handle, kNone, 2, nullptr, 2, 0));
  EXPECT_EQ(rocblas_scal_ex(handle, 4, &kTwo, rocblas_datatype_f32_r, x.get(), rocblas_datatype_u8_r, 1,
                            rocblas_datatype_f32_r),
            rocblas_status_not_implemented);
  EXPECT_STREQ(rocblas_status_to_string(rocblas_destroy_handle(nullptr)), "rocblas_status_invalid_handle");
  EXPECT_EQ(hipblasSetWorkspace(handle, x.get(), 17), HIPBLAS_STATUS_INVALID_VALUE);
  EXPECT_EQ(hipGetLastError(), hipSuccess);
  EXPECT_EQ(x.read(), (Floats{1, 2, 3, 4}));
}

TEST_F(Blas, AWorkspaceQueryComputesNothing) {
  const Buffer<float> x{1};
  size_t size = 1;
  EXPECT_EQ(rocblas_stop_device_memory_size_query(handle, &size), rocblas_status_size_query_mismatch);
  OK(rocblas_start_device_memory_size_query(handle));
  EXPECT_EQ(rocblas_sscal(handle, 1, &kTwo, x.get(), 1), rocblas_status_size_unchanged);
  OK(rocblas_stop_device_memory_size_query(handle, &size));
  float value = 0;
  OK(rocblas_get_vector(1, sizeof value, x.get(), 1, &value, 1));
  EXPECT_TRUE(size == 0 && value == 1);
}

}  // namespace
