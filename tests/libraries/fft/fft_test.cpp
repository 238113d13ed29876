// Compares hipFFT and rocFFT with the definition of the Fourier transform, in many layouts.
#include <gtest/gtest.h>
#include <hipfft/hipfftXt.h>
#include <rocfft/rocfft.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numbers>
#include <random>
#include <vector>

namespace {

using Number = std::complex<double>;
using Numbers = std::vector<Number>;
using Axes = std::array<size_t, 4>;  // Three dimensions, fastest first, and the batch.

size_t product(const Axes& axes) { return axes[0] * axes[1] * axes[2] * axes[3]; }

Axes packed(const Axes& counts) { return {1, counts[0], counts[0] * counts[1], counts[0] * counts[1] * counts[2]}; }

size_t offset_of(size_t index, const Axes& counts, const Axes& strides) {
  size_t offset = 0;
  for (size_t axis = 0; axis < 4; index /= counts[axis++]) offset += index % counts[axis] * strides[axis];
  return offset;
}

Numbers random_numbers(size_t count, bool is_real) {
  static std::minstd_rand engine;
  const auto next = [] { return double(engine() % 33) / 16 - 1; };  // Exact in half precision.
  Numbers numbers(count);
  for (Number& number : numbers) number = {next(), is_real ? 0 : next()};
  return numbers;
}

Numbers transformed(Numbers data, const Axes& lengths, int sign) {
  for (size_t axis = 0; axis < 3; ++axis) {
    const size_t n = lengths[axis], step = packed(lengths)[axis];
    Numbers result(data.size()), roots(n);
    for (size_t k = 0; k < n; ++k) roots[k] = std::polar(1.0, sign * 2 * std::numbers::pi * double(k) / double(n));
    for (size_t index = 0; index < data.size(); ++index) {
      const size_t k = index / step % n;
      for (size_t j = 0; j < n; ++j) result[index] += data[index - k * step + j * step] * roots[j * k % n];
    }
    data = result;
  }
  return data;
}

/// Device memory for real numbers of one precision, which the test sees as doubles.
class Memory {
 public:
  Memory(size_t count, rocfft_precision precision) : count_(count), precision_(precision) {
    EXPECT_EQ(hipMalloc(&address, count * sizeof(double)), hipSuccess);
  }
  Memory(const Memory&) = delete;
  ~Memory() { EXPECT_EQ(hipFree(address), hipSuccess); }

  void write(const std::vector<double>& values) const {
    with_type([&]<class T>(T) {
      const std::vector<T> stored(values.begin(), values.end());
      EXPECT_EQ(hipMemcpy(address, stored.data(), stored.size() * sizeof(T), hipMemcpyDefault), hipSuccess);
    });
  }

  std::vector<double> read() const {
    std::vector<double> values;
    with_type([&]<class T>(T) {
      std::vector<T> stored(count_);
      EXPECT_EQ(hipMemcpy(stored.data(), address, count_ * sizeof(T), hipMemcpyDefault), hipSuccess);
      values.assign(stored.begin(), stored.end());
    });
    return values;
  }

  char* address = nullptr;

 private:
  void with_type(const auto& body) const {
    if (precision_ == rocfft_precision_half) return body(_Float16{});
    precision_ == rocfft_precision_single ? body(0.0F) : body(0.0);
  }

  size_t count_;
  rocfft_precision precision_;
};

struct Layout {
  Axes strides{};  // All zero for the default layout.
  size_t offset = 0;
  bool is_planar = false;
};

constexpr auto kForward = rocfft_transform_type_complex_forward, kInverse = rocfft_transform_type_complex_inverse;
constexpr auto kRealForward = rocfft_transform_type_real_forward, kRealInverse = rocfft_transform_type_real_inverse;
constexpr auto kSingle = rocfft_precision_single, kDouble = rocfft_precision_double, kHalf = rocfft_precision_half;

struct Case {
  size_t rank = 1;
  Axes lengths{1, 1, 1, 1};
  rocfft_transform_type type = kForward;
  rocfft_precision precision = kSingle;
  bool is_in_place = false;
  Layout input, output;
  double scale = 1;
};

/// The input or the output of a case. The second plane of planar data is the second half of its memory.
struct Array {
  Array(const Case& test, bool is_input) : Array(test, is_input ? test.input : test.output, is_input) {}
  Array(const Case& test, const Layout& given, bool is_input)
      : is_real(test.type == (is_input ? kRealForward : kRealInverse)), counts(test.lengths), layout(given) {
    if (test.type >= kRealForward && !is_real) counts[0] = counts[0] / 2 + 1;
    Axes extents = counts;
    if (is_real && test.is_in_place) extents[0] = counts[0] / 2 * 2 + 2;
    if (given.strides[0] == 0) layout.strides = packed(extents);
    type = is_real                     ? rocfft_array_type_real
           : test.type >= kRealForward ? rocfft_array_type(rocfft_array_type_hermitian_interleaved + given.is_planar)
                                       : rocfft_array_type(rocfft_array_type_complex_interleaved + given.is_planar);
  }

  size_t numbers() const { return 2 * (layout.offset + offset_of(product(counts) - 1, counts, layout.strides) + 2); }

  /// Copies the stored part of `all` to its places in `memory`.
  void place(const Numbers& all, const Axes& lengths, std::vector<double>& memory) const {
    for (size_t index = 0; index < product(counts); ++index) {
      const Number value = all[offset_of(index, counts, packed(lengths))];
      const size_t at =
          (layout.offset + offset_of(index, counts, layout.strides)) * (is_real || layout.is_planar ? 1 : 2);
      memory[at] = value.real();
      if (!is_real) memory[at + (layout.is_planar ? memory.size() / 2 : 1)] = value.imag();
    }
  }

  bool is_real;
  Axes counts;
  Layout layout;
  rocfft_array_type type;
};

using Planes = std::array<void*, 2>;

void run_rocfft(const Case& test, Planes from, Planes to) {
  const Array input(test, true), output(test, false);
  const size_t input_offsets[] = {test.input.offset, test.input.offset};
  const size_t output_offsets[] = {test.output.offset, test.output.offset};
  const auto strides = [](const Layout& layout) { return layout.strides[0] != 0 ? layout.strides.data() : nullptr; };
  rocfft_plan_description description = nullptr;
  rocfft_plan plan = nullptr;
  ASSERT_EQ(rocfft_plan_description_create(&description), 0);
  ASSERT_EQ(rocfft_plan_description_set_scale_factor(description, test.scale), 0);
  ASSERT_EQ(rocfft_plan_description_set_data_layout(description, input.type, output.type, input_offsets, output_offsets,
                                                    test.rank, strides(test.input), test.input.strides[3], test.rank,
                                                    strides(test.output), test.output.strides[3]),
            0);
  ASSERT_EQ(rocfft_plan_create(&plan, test.is_in_place ? rocfft_placement_inplace : rocfft_placement_notinplace,
                               test.type, test.precision, test.rank, test.lengths.data(), test.lengths[3], description),
            0);
  EXPECT_EQ(rocfft_plan_description_destroy(description), 0);
  EXPECT_EQ(rocfft_execute(plan, from.data(), test.is_in_place ? nullptr : to.data(), nullptr), 0);
  EXPECT_EQ(rocfft_plan_destroy(plan), 0);  // The transform may not have begun.
}

void run_hipfft(const Case& test, Planes from, Planes to) {
  std::array<long long, 3> n{}, inembed{}, onembed{};
  const Axes &in = test.input.strides, &out = test.output.strides;
  const bool is_packed = in[0] == 0;
  for (size_t axis = 0; axis < test.rank; ++axis) {
    n[test.rank - 1 - axis] = int(test.lengths[axis]);
    inembed[test.rank - 1 - axis] = is_packed ? 0 : int(in[axis + 1] / std::max<size_t>(in[axis], 1));
    onembed[test.rank - 1 - axis] = is_packed ? 0 : int(out[axis + 1] / std::max<size_t>(out[axis], 1));
  }
  const hipDataType real = std::array{HIP_R_32F, HIP_R_64F, HIP_R_16F}[test.precision];
  const hipDataType complex = std::array{HIP_C_32F, HIP_C_64F, HIP_C_16F}[test.precision];
  hipfftHandle plan = nullptr;
  size_t work = 0;
  ASSERT_EQ(hipfftCreate(&plan), 0);
  ASSERT_EQ(hipfftExtPlanScaleFactor(plan, test.scale), 0);
  ASSERT_EQ(hipfftXtMakePlanMany(plan, int(test.rank), n.data(), is_packed ? nullptr : inembed.data(), int(in[0]),
                                 int(in[3]), test.type == kRealForward ? real : complex,
                                 is_packed ? nullptr : onembed.data(), int(out[0]), int(out[3]),
                                 test.type == kRealInverse ? real : complex, int(test.lengths[3]), &work, complex),
            0);
  EXPECT_EQ(hipfftXtExec(plan, from[0], to[0], test.type == kInverse ? HIPFFT_BACKWARD : HIPFFT_FORWARD), 0);
  EXPECT_EQ(hipfftDestroy(plan), 0);
}

/// Checks the output, and that out of place the gaps in it are left alone.
void check(const Case& test, void (*run)(const Case&, Planes, Planes)) {
  SCOPED_TRACE(testing::Message() << testing::PrintToString(test.lengths) << " type " << test.type << " precision "
                                  << test.precision << " in place " << test.is_in_place << " strides "
                                  << testing::PrintToString(test.input.strides) << " scale " << test.scale);
  const size_t count = product(test.lengths), size = count / test.lengths[3];
  Numbers given = random_numbers(count, test.type >= kRealForward);
  Numbers expected = transformed(given, test.lengths, test.type == kInverse ? 1 : -1);
  if (test.type == kRealInverse) std::swap(given, expected);
  double largest = 0;
  for (Number& value : expected) {
    value *= test.scale * double(test.type == kRealInverse ? size : 1);
    largest = std::max(largest, std::abs(value));
  }

  constexpr double kGap = 8192;
  const Array input(test, true), output(test, false);
  const size_t numbers = std::max(input.numbers(), output.numbers());
  const Memory first(numbers, test.precision), second(numbers, test.precision);
  const Memory& result = test.is_in_place ? first : second;
  std::vector<double> contents(numbers, kGap), wanted = contents;
  second.write(contents);
  input.place(given, test.lengths, contents);
  output.place(expected, test.lengths, wanted);
  first.write(contents);
  const size_t half = numbers / 2 * std::array{4, 8, 2}[test.precision];
  run(test, {first.address, first.address + half}, {result.address, result.address + half});

  const std::vector<double> found = result.read();
  const double tolerance = largest * std::array{3e-6, 1e-13, 1e-2}[test.precision];
  for (size_t index = 0; index < numbers; ++index) {
    if (wanted[index] == kGap && test.is_in_place) continue;
    ASSERT_NEAR(found[index], wanted[index], tolerance) << "at " << index;
  }
}

void check_every_type(Case test, void (*run)(const Case&, Planes, Planes)) {
  for (const auto type : {kForward, kInverse, kRealForward, kRealInverse}) {
    test.type = type;
    check(test, run);
  }
}

TEST(Fft, DefaultLayouts) {
  const std::pair<size_t, Axes> shapes[] = {{1, {1, 1, 1, 2}},  {1, {16, 1, 1, 3}}, {1, {105, 1, 1, 2}},
                                            {1, {74, 1, 1, 1}}, {2, {9, 37, 1, 2}}, {3, {4, 3, 10, 2}},
                                            {3, {6, 1, 5, 1}}};
  for (const auto& [rank, lengths] : shapes) {
    for (const bool is_in_place : {false, true}) {
      check_every_type({rank, lengths, kForward, kSingle, is_in_place}, run_hipfft);
      check_every_type({rank, lengths, kForward, kDouble, is_in_place}, run_rocfft);
    }
  }
}

TEST(Fft, ManyLinesOnSeveralThreads) { check_every_type({3, {22, 14, 12, 6}, kForward, kDouble, true}, run_hipfft); }

TEST(Fft, HalfPrecisionAndScale) {
  check_every_type({2, {8, 4, 1, 2}, kForward, kHalf}, run_hipfft);
  check_every_type({.rank = 2, .lengths = {6, 5, 1, 1}, .precision = kHalf, .scale = 0.25}, run_rocfft);
  check_every_type({.lengths = {12, 1, 1, 2}, .precision = kDouble, .is_in_place = true, .scale = 0.5}, run_hipfft);
}

TEST(Fft, Strides) {
  check_every_type({2, {6, 5, 1, 2}, kForward, kSingle, false, {{2, 16, 0, 100}}, {{3, 21, 0, 120}}}, run_hipfft);
  // The items of the batch are interleaved.
  check_every_type({1, {10, 1, 1, 3}, kForward, kDouble, false, {{3, 0, 0, 1}}, {{3, 0, 0, 1}}}, run_hipfft);
  // A transposed output, and offsets that leave reals at an odd address.
  check_every_type({3, {4, 3, 5, 2}, kForward, kSingle, false, {{1, 5, 17, 90}, 3}, {{15, 5, 1, 61}, 1}}, run_rocfft);
  // In place, with results that land on other lines' input.
  check_every_type({1, {8, 1, 1, 4}, kForward, kDouble, true, {{1, 0, 0, 8}}, {{4, 0, 0, 1}}}, run_rocfft);
  check_every_type({2, {4, 6, 1, 1}, kForward, kSingle, true, {{1, 4, 0, 24}}, {{6, 1, 0, 24}}}, run_rocfft);
}

TEST(Fft, Planar) {
  const Layout planar{.offset = 2, .is_planar = true};
  check({2, {6, 4, 1, 2}, kForward, kDouble, true, planar, planar}, run_rocfft);
  check({1, {7, 1, 1, 2}, kInverse, kSingle, false, {}, planar}, run_rocfft);
  check({2, {6, 4, 1, 1}, kRealForward, kSingle, false, {}, planar}, run_rocfft);
  check({2, {5, 4, 1, 1}, kRealInverse, kDouble, false, planar, {}}, run_rocfft);
}

// A quadratic algorithm would take the test past its time limit.
TEST(Fft, LargePrime) {
  constexpr size_t kLength = 500009, kImpulse = 12345;
  const Memory data(2 * kLength, kDouble);
  std::vector<double> values(2 * kLength);
  values[2 * kImpulse] = 1;
  data.write(values);
  run_hipfft({1, {kLength, 1, 1, 1}, kForward, kDouble}, {data.address}, {data.address});
  values = data.read();
  for (size_t k = 0; k < kLength; k += 997) {
    const Number expected = std::polar(1.0, -2 * std::numbers::pi * double(k * kImpulse % kLength) / kLength);
    ASSERT_LT(std::abs(Number(values[2 * k], values[2 * k + 1]) - expected), 1e-12) << k;
  }
}

TEST(Fft, CapturedTransformsOutliveTheirPlans) {
  const Memory real(24, kSingle), spectrum(32, kSingle);
  auto* reals = reinterpret_cast<float*>(real.address);
  auto* complexes = reinterpret_cast<hipfftComplex*>(spectrum.address);
  hipStream_t stream = nullptr;
  hipfftHandle forward = nullptr, inverse = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  std::vector<double> values(24);
  for (size_t index = 0; index < values.size(); ++index) values[index] = double(index);
  real.write(values);
  ASSERT_EQ(hipStreamCreate(&stream), 0);
  ASSERT_EQ(hipfftPlan2d(&forward, 4, 6, HIPFFT_R2C) | hipfftCreate(&inverse), 0);
  ASSERT_EQ(hipfftExtPlanScaleFactor(inverse, 2.0 / 24), 0);
  ASSERT_EQ(hipfftMakePlan2d(inverse, 4, 6, HIPFFT_C2R, nullptr), 0);
  ASSERT_EQ(hipfftSetStream(forward, stream) | hipfftSetStream(inverse, stream), 0);
  ASSERT_EQ(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), 0);
  EXPECT_EQ(hipfftExecR2C(forward, reals, complexes), 0);
  EXPECT_EQ(hipfftExecC2R(inverse, complexes, reals), 0);
  ASSERT_EQ(hipStreamEndCapture(stream, &graph), 0);
  EXPECT_EQ(hipfftDestroy(forward) | hipfftDestroy(inverse), 0);
  EXPECT_EQ(real.read(), values);
  ASSERT_EQ(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0), 0);
  EXPECT_EQ(hipGraphLaunch(executable, stream) | hipGraphLaunch(executable, stream), 0);
  const std::vector<double> found = real.read();
  for (size_t index = 0; index < values.size(); ++index) EXPECT_NEAR(found[index], 4 * values[index], 1e-3);
  EXPECT_EQ(hipGraphExecDestroy(executable) | hipGraphDestroy(graph) | hipStreamDestroy(stream), 0);
}

TEST(Fft, HipfftRefusesBadInput) {
  const Memory data(16, kDouble);
  auto* numbers = reinterpret_cast<hipfftDoubleComplex*>(data.address);
  const std::vector<double> ones(16, 1);
  data.write(ones);
  hipfftHandle plan = nullptr;
  int n[] = {8, 8, 8, 8}, huge[] = {INT32_MAX, INT32_MAX, INT32_MAX};
  EXPECT_EQ(hipfftPlan1d(&plan, 0, HIPFFT_Z2Z, 1), HIPFFT_INVALID_SIZE);
  EXPECT_EQ(hipfftPlan1d(&plan, 8, HIPFFT_Z2Z, -1), HIPFFT_INVALID_SIZE);
  EXPECT_EQ(hipfftPlan1d(&plan, 8, hipfftType(1), 1), HIPFFT_INVALID_TYPE);
  EXPECT_EQ(hipfftPlanMany(&plan, 4, n, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_Z2Z, 1), HIPFFT_INVALID_SIZE);
  EXPECT_EQ(hipfftPlanMany(&plan, 1, n, n, 1, 8, nullptr, 1, 8, HIPFFT_Z2Z, 1), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftPlanMany(&plan, 1, n, n, 1, 8, n, 1, 0, HIPFFT_Z2Z, 2), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftPlanMany(&plan, 3, huge, nullptr, 1, 0, nullptr, 1, 0, HIPFFT_Z2Z, 1), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(plan, nullptr);
  ASSERT_EQ(hipfftCreate(&plan), 0);
  EXPECT_EQ(hipfftExecZ2Z(plan, numbers, numbers, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtSetGPUs(plan, 2, n), HIPFFT_NOT_SUPPORTED);
  ASSERT_EQ(hipfftMakePlan1d(plan, 8, HIPFFT_Z2Z, 1, nullptr), 0);
  EXPECT_EQ(hipfftExecZ2Z(plan, numbers, numbers + 1, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftExecZ2Z(plan, nullptr, numbers, HIPFFT_FORWARD), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftExecZ2Z(plan, numbers, numbers, 0), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftExecZ2D(plan, numbers, &numbers->x), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftXtClearCallback(plan, HIPFFT_CB_LD_REAL), HIPFFT_INVALID_VALUE);
  EXPECT_EQ(hipfftDestroy(plan), 0);
  EXPECT_EQ(hipfftExecZ2Z(plan, numbers, numbers, HIPFFT_FORWARD), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(hipfftDestroy(plan), HIPFFT_INVALID_PLAN);
  EXPECT_EQ(data.read(), ones);
}

TEST(Fft, RocfftRefusesBadInput) {
  const size_t lengths[] = {4, 4, 0};
  rocfft_plan plan = nullptr;
  rocfft_plan_description description = nullptr;
  const auto create = [&](rocfft_transform_type type, size_t rank) {
    return rocfft_plan_create(&plan, rocfft_placement_inplace, type, kSingle, rank, lengths, 1, description);
  };
  constexpr auto kComplex = rocfft_array_type_complex_interleaved;
  EXPECT_EQ(create(kForward, 3), rocfft_status_invalid_dimensions);
  ASSERT_EQ(rocfft_plan_description_create(&description), 0);
  ASSERT_EQ(rocfft_plan_description_set_data_layout(description, kComplex, kComplex, {}, {}, 1, lengths, 0, 0, {}, 0),
            0);
  EXPECT_EQ(create(kRealForward, 1), rocfft_status_invalid_array_type);
  EXPECT_EQ(create(kForward, 2), rocfft_status_invalid_strides);
  EXPECT_EQ(rocfft_plan_description_destroy(description), 0);
  EXPECT_EQ(create(kForward, 1), rocfft_status_invalid_arg_value);
  EXPECT_EQ(rocfft_execute(plan, nullptr, nullptr, nullptr), rocfft_status_invalid_arg_value);
}

}  // namespace
