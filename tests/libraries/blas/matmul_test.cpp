// hipBLASLt, against plain arithmetic on the host.
#include <hipblaslt/hipblaslt.h>

#include <cmath>
#include <cstring>

#include "buffer.h"

namespace {

using Floats = std::vector<float>;

constexpr int kM = 32, kN = 48, kK = 16;

/// Converts between float and one element of a type.
struct Type {
  hipDataType name;
  size_t bytes;
  void (*store)(void*, float);
  float (*load)(const void*);
};

template <class T>
constexpr Type type_of(hipDataType name) {
  return {name, sizeof(T), [](void* to, float value) { *static_cast<T*>(to) = T(value); },
          [](const void* from) { return float(*static_cast<const T*>(from)); }};
}

constexpr Type kFloat = type_of<float>(HIP_R_32F), kDouble = type_of<double>(HIP_R_64F);
constexpr Type kHalf = type_of<__half>(HIP_R_16F), kBfloat = type_of<hipblasLtBfloat16>(HIP_R_16BF);
constexpr Type kInt8 = type_of<int8_t>(HIP_R_8I), kInt32 = type_of<int32_t>(HIP_R_32I);
constexpr Type kFp8 = type_of<hipblaslt_f8>(HIP_R_8F_E4M3), kFnuz = type_of<hipblaslt_f8_fnuz>(HIP_R_8F_E4M3_FNUZ);

/// A batch of matrices on the device, with gaps between their lines, and its layout.
class Tensor {
 public:
  Tensor(Type type, int rows, int columns, unsigned seed, bool by_rows = false, int count = 1)
      : type_(type),
        rows_(rows),
        columns_(columns),
        count_(count),
        by_rows_(by_rows),
        step_((by_rows ? columns : rows) + 16),
        stride_(step_ * (by_rows ? rows : columns)),
        values_(numbers(stride_ * count, seed)),
        memory_(encoded()) {
    const int32_t order = by_rows ? HIPBLASLT_ORDER_ROW : HIPBLASLT_ORDER_COL;
    OK(hipblasLtMatrixLayoutCreate(&layout, type.name, rows, columns, step_));
    OK(hipblasLtMatrixLayoutSetAttribute(layout, HIPBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    OK(hipblasLtMatrixLayoutSetAttribute(layout, HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof count));
    OK(hipblasLtMatrixLayoutSetAttribute(layout, HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride_,
                                         sizeof stride_));
  }
  Tensor(const Tensor&) = delete;
  ~Tensor() { OK(hipblasLtMatrixLayoutDestroy(layout)); }

  void* get() const { return memory_.get(); }
  int64_t step() const { return step_; }

  /// The value that an element had at first.
  float operator()(int row, int column, int item = 0) const { return values_[index_of(row, column, item)]; }

  /// Whether the elements are now as `expected` says, and the gaps as they were.
  testing::AssertionResult holds(const std::function<double(int, int, int)>& expected, double tolerance = 1e-4) const {
    Floats wanted = values_, found;
    for (int item = 0; item < count_; ++item) {
      for (int column = 0; column < columns_; ++column) {
        for (int row = 0; row < rows_; ++row) wanted[index_of(row, column, item)] = float(expected(row, column, item));
      }
    }
    const std::vector<char> bytes = memory_.read();
    for (size_t offset = 0; offset < bytes.size(); offset += type_.bytes) found.push_back(type_.load(&bytes[offset]));
    return are_close(found, wanted, tolerance);
  }

  hipblasLtMatrixLayout_t layout = nullptr;

 private:
  size_t index_of(int row, int column, int item) const {
    return item * stride_ + (by_rows_ ? row * step_ + column : row + column * step_);
  }
  std::vector<char> encoded() const {
    std::vector<char> bytes(values_.size() * type_.bytes);
    for (size_t index = 0; index < values_.size(); ++index) type_.store(&bytes[index * type_.bytes], values_[index]);
    return bytes;
  }

  Type type_;
  int rows_, columns_, count_;
  bool by_rows_;
  int64_t step_, stride_;
  Floats values_;
  Buffer<char> memory_;
};

/// An element of the transpose of `a` times `b`. That is the only form that cuBLASLt has for every type.
double product(const Tensor& a, const Tensor& b, int row, int column, int item = 0) {
  double sum = 0;
  for (int term = 0; term < kK; ++term) sum += a(term, row, item) * b(term, column, item);
  return sum;
}

double gelu(double x) { return x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2; }

struct Matmul : testing::Test {
  Matmul() {
    OK(hipblasLtCreate(&handle));
    describe(HIPBLAS_COMPUTE_32F, kFloat);
  }
  ~Matmul() override {
    OK(hipblasLtMatmulDescDestroy(descriptor));
    OK(hipblasLtDestroy(handle));
  }

  void describe(hipblasComputeType_t compute, Type scalars) {
    if (descriptor != nullptr) OK(hipblasLtMatmulDescDestroy(descriptor));
    OK(hipblasLtMatmulDescCreate(&descriptor, compute, scalars.name));
    set(HIPBLASLT_MATMUL_DESC_TRANSA, HIPBLAS_OP_T);
    scalar_type = scalars;
  }

  void set(hipblasLtMatmulDescAttributes_t attribute, auto value) {
    OK(hipblasLtMatmulDescSetAttribute(descriptor, attribute, &value, sizeof value));
  }

  hipblasStatus_t run(const void* alpha, const Tensor& a, const Tensor& b, const void* beta, const Tensor& c,
                      const Tensor& d, hipStream_t stream = nullptr) const {
    return hipblasLtMatmul(handle, descriptor, alpha, a.get(), a.layout, b.get(), b.layout, beta, c.get(), c.layout,
                           d.get(), d.layout, nullptr, workspace.get(), kWorkspaceBytes, stream);
  }
  hipblasStatus_t multiply(float alpha, const Tensor& a, const Tensor& b, float beta, const Tensor& c, const Tensor& d,
                           hipStream_t stream = nullptr) const {
    double scalars[2];
    scalar_type.store(&scalars[0], alpha);
    scalar_type.store(&scalars[1], beta);
    return run(&scalars[0], a, b, &scalars[1], c, d, stream);
  }

  static constexpr size_t kWorkspaceBytes = 1 << 20;
  hipblasLtHandle_t handle = nullptr;
  hipblasLtMatmulDesc_t descriptor = nullptr;
  Type scalar_type = kFloat;
  const Buffer<char> workspace{std::vector<char>(kWorkspaceBytes)};
  const Tensor left{kFloat, kK, kM, 1}, right{kFloat, kK, kN, 2}, addend{kFloat, kM, kN, 3};
};

TEST_F(Matmul, TypesAndBatches) {
  struct Case {
    Type input, output, scalars;
    hipblasComputeType_t compute;
  };
  for (const Case& types : {Case{kFloat, kFloat, kFloat, HIPBLAS_COMPUTE_32F},
                            {kDouble, kDouble, kDouble, HIPBLAS_COMPUTE_64F},
                            {kHalf, kHalf, kFloat, HIPBLAS_COMPUTE_32F},
                            {kBfloat, kFloat, kFloat, HIPBLAS_COMPUTE_32F},
                            {kInt8, kInt32, kInt32, HIPBLAS_COMPUTE_32I},
                            {kFp8, kHalf, kFloat, HIPBLAS_COMPUTE_32F},
                            {kFnuz, kFloat, kFloat, HIPBLAS_COMPUTE_32F}}) {
    describe(types.compute, types.scalars);
    const Tensor a(types.input, kK, kM, 1, false, 2), b(types.input, kK, kN, 2, false, 2);
    const Tensor c(types.output, kM, kN, 3, false, 2), d(types.output, kM, kN, 4, false, 2);
    OK(multiply(2, a, b, -1, c, d));
    EXPECT_TRUE(d.holds([&](int i, int j, int item) { return 2 * product(a, b, i, j, item) - c(i, j, item); }))
        << types.input.name;
  }
}

TEST_F(Matmul, EachMatrixHasItsOwnOrder) {
  for (const int orders : {0b0001, 0b0110, 0b1000, 0b1111}) {
    const Tensor a(kFloat, kK, kM, 1, orders & 1), b(kFloat, kK, kN, 2, orders & 2);
    const Tensor c(kFloat, kM, kN, 3, orders & 4), d(kFloat, kM, kN, 4, orders & 8);
    OK(multiply(1, a, b, 3, c, d));
    EXPECT_TRUE(d.holds([&](int i, int j, int) { return product(a, b, i, j) + 3 * c(i, j); })) << orders;
  }
}

TEST_F(Matmul, BiasAndActivations) {
  const std::pair<hipblasLtEpilogue_t, double (*)(double)> cases[] = {
      {HIPBLASLT_EPILOGUE_BIAS, [](double x) { return x; }},
      {HIPBLASLT_EPILOGUE_RELU_BIAS, [](double x) { return std::max(x, 0.0); }},
      {HIPBLASLT_EPILOGUE_RELU_AUX_BIAS, [](double x) { return std::max(x, 0.0); }},
      {HIPBLASLT_EPILOGUE_GELU_BIAS, gelu},
      {HIPBLASLT_EPILOGUE_GELU_AUX_BIAS, gelu},
      {HIPBLASLT_EPILOGUE_SWISH_BIAS_EXT, [](double x) { return x / (1 + std::exp(-x)); }},
      {HIPBLASLT_EPILOGUE_CLAMP_BIAS_EXT, [](double x) { return std::clamp(x, -1.0, 2.0); }}};
  const Tensor bias(kFloat, kM, 1, 5);
  set(HIPBLASLT_MATMUL_DESC_BIAS_POINTER, bias.get());
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG0_EXT, -1.0F);
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE_ACT_ARG1_EXT, 2.0F);
  const auto before = [&](int i, int j, int) { return product(left, right, i, j) / 8 + bias(i, 0); };
  for (const auto& [epilogue, activation] : cases) {
    const Tensor d(kFloat, kM, kN, 4), aux(kFloat, kM, kN, 6);
    set(HIPBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    set(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux.get());
    set(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, aux.step());
    OK(multiply(0.125, left, right, 0, d, d));
    EXPECT_TRUE(d.holds([&](int i, int j, int) { return activation(before(i, j, 0)); }, 2e-3)) << epilogue;
    if (epilogue == HIPBLASLT_EPILOGUE_GELU_AUX_BIAS || epilogue == HIPBLASLT_EPILOGUE_RELU_AUX_BIAS)
      EXPECT_TRUE(aux.holds(before)) << epilogue;
  }
}

TEST_F(Matmul, Gradients) {
  const auto sum_of = [](int count, const std::function<double(int, int)>& element) {
    return [=](int row, int, int) {
      double sum = 0;
      for (int index = 0; index < count; ++index) sum += element(row, index);
      return sum;
    };
  };
  const Tensor d(kFloat, kM, kN, 4), by_row(kFloat, kM, 1, 5), by_column(kFloat, kN, 1, 6);
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_DGELU_BGRAD);
  set(HIPBLASLT_MATMUL_DESC_BIAS_POINTER, by_row.get());
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, addend.get());
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, addend.step());
  OK(multiply(1, left, right, 0, d, d));
  const auto gradient = [&](int i, int j, int = 0) {
    return product(left, right, i, j) * (gelu(addend(i, j) + 1e-5) - gelu(addend(i, j) - 1e-5)) / 2e-5;
  };
  EXPECT_TRUE(d.holds(gradient, 1e-2));
  EXPECT_TRUE(by_row.holds(sum_of(kN, gradient), 1e-2));

  set(HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_BGRADA);
  OK(multiply(1, left, right, 0, d, d));
  EXPECT_TRUE(by_row.holds(sum_of(kK, [&](int i, int term) { return left(term, i); })));
  set(HIPBLASLT_MATMUL_DESC_EPILOGUE, HIPBLASLT_EPILOGUE_BGRADB);
  set(HIPBLASLT_MATMUL_DESC_BIAS_POINTER, by_column.get());
  OK(multiply(1, left, right, 0, d, d));
  EXPECT_TRUE(by_column.holds(sum_of(kK, [&](int j, int term) { return right(term, j); })));
  EXPECT_TRUE(d.holds([&](int i, int j, int) { return product(left, right, i, j); }));
}

TEST_F(Matmul, ScalesOfEightBitMatrices) {
  for (const Type type : {kFp8, kFnuz}) {
    const Tensor a(type, kK, kM, 1), b(type, kK, kN, 2), c(kHalf, kM, kN, 3), d(type, kM, kN, 4);
    const Buffer<float> scale_a{2}, scale_b{4}, scale_d{1.0 / 32}, amax{-1};
    set(HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, scale_a.get());
    set(HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER, scale_b.get());
    set(HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER, scale_d.get());
    set(HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER, amax.get());
    OK(multiply(1, a, b, 1, c, d));
    double largest = 0;
    const auto expected = [&](int i, int j, int) {
      const double value = 8 * product(a, b, i, j) + c(i, j);
      largest = std::max(largest, std::abs(value));
      return value / 32;
    };
    EXPECT_TRUE(d.holds(expected, 1.0 / 16));
    EXPECT_EQ(amax.read()[0], largest);
  }
}

TEST_F(Matmul, VectorsOfScales) {
  const Tensor alphas(kFloat, kM, 1, 5), rows(kFloat, kM, 1, 6), columns(kFloat, kN, 1, 7), d(kFloat, kM, kN, 4);
  const float beta = 2;
  set(HIPBLASLT_MATMUL_DESC_POINTER_MODE, HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);
  OK(run(alphas.get(), left, right, &beta, addend, d));
  EXPECT_TRUE(d.holds([&](int i, int j, int) { return alphas(i, 0) * product(left, right, i, j) + 2 * addend(i, j); }));

  const Buffer<float> scalars{3, 0};
  set(HIPBLASLT_MATMUL_DESC_POINTER_MODE, HIPBLASLT_POINTER_MODE_DEVICE);
  set(HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER, rows.get());
  set(HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER, columns.get());
  set(HIPBLASLT_MATMUL_DESC_A_SCALE_MODE, HIPBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F);
  set(HIPBLASLT_MATMUL_DESC_B_SCALE_MODE, HIPBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F);
  OK(run(scalars.get(), left, right, scalars.get() + 1, addend, d));
  EXPECT_TRUE(d.holds([&](int i, int j, int) { return 3 * rows(i, 0) * columns(j, 0) * product(left, right, i, j); }));
}

TEST_F(Matmul, ACapturedProductOutlivesItsDescriptor) {
  capture_and_run_twice([&](hipStream_t stream) {
    OK(multiply(1, left, right, 1, addend, addend, stream));
    describe(HIPBLAS_COMPUTE_64F, kDouble);
  });
  EXPECT_TRUE(addend.holds([&](int i, int j, int) { return 2 * product(left, right, i, j) + addend(i, j); }));
}

TEST_F(Matmul, TheHeuristicAndBadArguments) {
  hipblasLtMatmulPreference_t preference = nullptr;
  hipblasLtMatmulHeuristicResult_t results[2];
  int found = -1;
  const auto ask = [&](const Tensor& b) {
    return hipblasLtMatmulAlgoGetHeuristic(handle, descriptor, left.layout, b.layout, addend.layout, addend.layout,
                                           preference, 2, results, &found);
  };
  OK(hipblasLtMatmulPreferenceCreate(&preference));
  OK(ask(right));
  EXPECT_TRUE(found == 1 && results[0].state == HIPBLAS_STATUS_SUCCESS && results[0].workspaceSize == 0);
  EXPECT_EQ(ask(left), HIPBLAS_STATUS_INVALID_VALUE);
  OK(hipblasLtMatmulPreferenceDestroy(preference));
  EXPECT_EQ(ask(right), HIPBLAS_STATUS_NOT_INITIALIZED);

  int32_t operation = 0;
  size_t size = 0;
  OK(hipblasLtMatmulDescGetAttribute(descriptor, HIPBLASLT_MATMUL_DESC_TRANSA, &operation, sizeof operation, &size));
  EXPECT_TRUE(operation == HIPBLAS_OP_T && size == sizeof operation);
  EXPECT_EQ(hipblasLtMatmulDescSetAttribute(descriptor, HIPBLASLT_MATMUL_DESC_TRANSA, &operation, 2),
            HIPBLAS_STATUS_INVALID_VALUE);
  for (const int epilogue : {3, int(HIPBLASLT_EPILOGUE_BIAS), int(HIPBLASLT_EPILOGUE_DGELU)}) {
    set(HIPBLASLT_MATMUL_DESC_EPILOGUE, epilogue);  // The first is no epilogue, and the others lack their pointers.
    EXPECT_EQ(multiply(1, left, right, 1, addend, addend), HIPBLAS_STATUS_INVALID_VALUE);
  }
  describe(HIPBLAS_COMPUTE_32F, kFloat);
  set(HIPBLASLT_MATMUL_DESC_A_SCALE_MODE, HIPBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0);
  EXPECT_EQ(multiply(1, left, right, 1, addend, addend), HIPBLAS_STATUS_NOT_SUPPORTED);
  EXPECT_TRUE(addend.holds(std::ref(addend)));
}

TEST_F(Matmul, Transform) {
  hipblasLtMatrixTransformDesc_t sum = nullptr;
  const hipblasOperation_t operation = HIPBLAS_OP_T;
  const float alpha = 2, beta = -1;
  OK(hipblasLtMatrixTransformDescCreate(&sum, HIP_R_32F));
  OK(hipblasLtMatrixTransformDescSetAttribute(sum, HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &operation,
                                              sizeof operation));
  for (const Type type : {kFloat, kInt8}) {
    const Tensor a(kFloat, 70, 33, 1, false, 2), b(type, 33, 70, 2, true, 2), c(type, 33, 70, 3, false, 2);
    OK(hipblasLtMatrixTransform(handle, sum, &alpha, a.get(), a.layout, &beta, b.get(), b.layout, c.get(), c.layout,
                                nullptr));
    EXPECT_TRUE(c.holds([&](int i, int j, int item) { return 2 * a(j, i, item) - b(i, j, item); }));
    OK(hipblasLtMatrixTransform(handle, sum, &alpha, a.get(), a.layout, nullptr, nullptr, nullptr, b.get(), b.layout,
                                nullptr));
    EXPECT_TRUE(b.holds([&](int i, int j, int item) { return 2 * a(j, i, item); }));
  }
  OK(hipblasLtMatrixTransformDescDestroy(sum));
}

}  // namespace
