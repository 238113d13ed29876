// Every routine's batched and strided forms must do to each item what its plain form does, which ../hipblas.cpp checks.
// On a GPU this also compares cuBLAS with the CPU's code, which runs most listed batches there.
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include <map>
#include <string>

#include "buffer.h"

namespace {

constexpr int kItems = 3, kStep = 6, kStride = 40;

/// The operands of one call, each made when it is first named. They are held as floats or doubles.
template <class Real>
class Operands {
 public:
  template <class T>
  T* first(const std::string& name, int offset = 0) {
    auto found = buffers_.find(name);
    if (found == buffers_.end()) found = buffers_.emplace(name, contents(name)).first;
    return reinterpret_cast<T*>(found->second.get()) + offset;
  }

  template <class T>
  T* const* list(const std::string& name) {
    std::vector<const void*> pointers(kItems);
    for (int index = 0; index < kItems; ++index) pointers[index] = first<T>(name, index * kStride);
    return lists_.emplace_back(pointers).any();
  }

  void expect_like(const Operands& other, const char* routine) const {
    for (const auto& [name, buffer] : buffers_)
      EXPECT_TRUE(are_close(buffer.read(), other.buffers_.at(name).read(), 1e-3)) << name << " of " << routine;
  }

  int item = 0;

 private:
  static std::vector<Real> contents(const std::string& name) {
    std::vector<Real> values;
    for (const float number : numbers(2 * kItems * kStride, std::hash<std::string>()(name)))
      values.push_back(1 + number / 8);
    for (int index = 0; index < kItems && name == "param"; ++index) values[index * kStride] = -1;  // A full matrix.
    return values;
  }

  std::map<std::string, Buffer<Real>> buffers_;
  std::vector<Buffer<const void*>> lists_;
};

/// `calls` makes the plain, the listed and the strided call.
template <class Real>
void compare_forms(const char* routine, std::array<int (*)(void*, Operands<Real>&), 3> calls, void* handle) {
  Operands<Real> plain;
  for (; plain.item < kItems; ++plain.item) EXPECT_EQ(calls[0](handle, plain), 0) << routine;
  for (const int form : {1, 2}) {
    Operands<Real> batched;
    EXPECT_EQ(calls[form](handle, batched), 0) << routine;
    batched.expect_like(plain, routine);
  }
}

constexpr int m = 3, n = 4, k = 2, kl = 1, ku = 2;

// These turn a signature of heddle/blas_signatures.h into arguments.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define ONE_POINTER(T, name) operands.first<T>(#name, operands.item * kStride)
#define ONE_STRIDE
#define ONE_COUNT(I)
#define LISTED_POINTER(T, name) operands.list<T>(#name)
#define LISTED_STRIDE
#define LISTED_COUNT(I) , kItems
#define STRIDED_POINTER(T, name) operands.first<T>(#name)
#define STRIDED_STRIDE , kStride
#define STRIDED_COUNT(I) , kItems

#define ENUM_operation HIPBLAS_OP_N
#define ENUM_fill HIPBLAS_FILL_MODE_LOWER
#define ENUM_diagonal HIPBLAS_DIAG_NON_UNIT
#define ENUM_side HIPBLAS_SIDE_RIGHT

#define GIVE_VALUE(T, name) name
#define GIVE_ENUM(L, kind, name) L##_##kind(ENUM_##kind)
#define GIVE_SCALAR(T, name) operands.first<T>(#name, std::is_const_v<T> ? 0 : operands.item)
#define GIVE_ARRAY(F, T, name, I, step) F##_POINTER(T, name), kStep F##_STRIDE
#define GIVE_PACKED(P, F, T, name) F##_POINTER(T, name) F##_STRIDE
#define GIVE_ALSO(...) __VA_ARGS__

#define CALL(L, name, F, I, signature, T, R)                                       \
  [](void* opaque, Operands<Real>& operands) -> int {                              \
    return name(L##_handle(opaque), HEDDLE_BLAS_##signature(GIVE, L, F, I, T, R)); \
  }
#define COMPARE(L, plain, listed, strided, ...)                                                \
  compare_forms<Real>(#plain,                                                                  \
                      {CALL(L, plain, ONE, __VA_ARGS__), CALL(L, listed, LISTED, __VA_ARGS__), \
                       CALL(L, strided, STRIDED, __VA_ARGS__)},                                \
                      handle);

#define HIP_ROW(X, name, routine, ...) \
  COMPARE(HEDDLE_HIPBLAS, name, name##Batched, name##StridedBatched, int, __VA_ARGS__)
#define HIP_ROW_32 HIP_ROW
#define ROC_ROW(X, name, routine, ...) \
  COMPARE(HEDDLE_ROCBLAS, name##_64, name##_batched_64, name##_strided_batched_64, int64_t, __VA_ARGS__)
#define ROC_ROW_32(X, name, routine, ...) \
  COMPARE(HEDDLE_ROCBLAS, name, name##_batched, name##_strided_batched, int, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

struct Forms : testing::Test {
  Forms() {
    OK(hipblasCreate(&handle));
    OK(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE));
  }
  ~Forms() override { OK(hipblasDestroy(handle)); }

  void* handle = nullptr;  // As on ROCm, rocBLAS accepts it too.
};

TEST_F(Forms, HipblasInFloat) {
  using Real = float;
  HEDDLE_BLAS_REAL(HIP_ROW, , hipblasS, float, hipblasIs)
}

TEST_F(Forms, RocblasInDoubleComplex) {
  using Real = double;
  HEDDLE_BLAS_COMPLEX(ROC_ROW, , rocblas_z, rocblas_double_complex, double, rocblas_iz, rocblas_dz, rocblas_zd)
  ROC_ROW(, rocblas_zgemmt, , gemmt, rocblas_double_complex, double)
}

}  // namespace
