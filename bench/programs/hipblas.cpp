// hipblasSgemm and hipblasLtMatmul beside the library beneath them: OpenBLAS on a CPU device, and cuBLAS on a GPU.
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <hipblas/hipblas.h>
#include <hipblaslt/hipblaslt.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr float kOne = 1, kZero = 0;

void check(int status) {
  if (status != 0) throw std::runtime_error("a call failed with status " + std::to_string(status));
}

/// hipblasCreate has loaded cuBLAS if the device is a GPU. Otherwise this returns null.
void* loaded_cublas() {
  for (const char* file : {"libcublas.so.13", "libcublas.so.12"}) {
    if (void* library = dlopen(file, RTLD_NOW | RTLD_NOLOAD)) return library;
  }
  return nullptr;
}

template <class... Parameters>
auto find(void* library, const char* name) {
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("cannot find ") + name);
  return reinterpret_cast<int (*)(Parameters...)>(function);
}

std::function<void()> native_product(hipblasHandle_t, int n, float* a, float* b, float* c) {
  using In = const float*;
  void* cublas = loaded_cublas();
  if (cublas == nullptr) {
    // hipBLAS keeps its copy of OpenBLAS private, so this loads another.
    auto sgemm = find<int, int, int, int, int, int, float, In, int, In, int, float, float*, int>(
        dlopen("libopenblas.so.0", RTLD_NOW), "cblas_sgemm");
    constexpr int kColumnMajor = 102;
    return [=] { sgemm(kColumnMajor, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, kOne, a, n, b, n, kZero, c, n); };
  }
  void* handle = nullptr;
  check(find<void**>(cublas, "cublasCreate_v2")(&handle));
  auto sgemm = find<void*, int, int, int, int, int, In, In, int, In, int, In, float*, int>(cublas, "cublasSgemm_v2");
  auto synchronize = find<>(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxSynchronize");
  return [=] {
    check(sgemm(handle, 0, 0, n, n, n, &kOne, a, n, b, n, &kZero, c, n));
    check(synchronize());
  };
}

std::function<void()> hipblas_product(hipblasHandle_t handle, int n, float* a, float* b, float* c) {
  return [=] {
    check(hipblasSgemm(handle, HIPBLAS_OP_N, HIPBLAS_OP_N, n, n, n, &kOne, a, n, b, n, &kZero, c, n));
    check(hipStreamSynchronize(nullptr));
  };
}

/// The handle and the descriptors last until the program ends.
std::function<void()> described_product(hipblasHandle_t, int n, float* a, float* b, float* c) {
  hipblasLtHandle_t handle = nullptr;
  hipblasLtMatmulDesc_t product = nullptr;
  hipblasLtMatrixLayout_t square = nullptr;
  check(hipblasLtCreate(&handle));
  check(hipblasLtMatmulDescCreate(&product, HIPBLAS_COMPUTE_32F, HIP_R_32F));
  check(hipblasLtMatrixLayoutCreate(&square, HIP_R_32F, n, n, n));
  return [=] {
    check(hipblasLtMatmul(handle, product, &kOne, a, square, b, square, &kZero, c, square, c, square, nullptr, nullptr,
                          0, nullptr));
    check(hipStreamSynchronize(nullptr));
  };
}

void sgemm(benchmark::State& state, decltype(&native_product) prepare) {
  const int n = int(state.range());
  const size_t count = size_t(n) * n;
  hipblasHandle_t handle = nullptr;
  float* a = nullptr;
  check(hipblasCreate(&handle));
  check(hipMalloc(&a, 3 * count * sizeof(float)));
  check(hipMemcpy(a, std::vector(3 * count, 0.5F).data(), 3 * count * sizeof(float), hipMemcpyHostToDevice));
  float *b = a + count, *c = b + count;
  const std::function<void()> product = prepare(handle, n, a, b, c);
  product();
  for ([[maybe_unused]] auto turn : state) product();
  state.counters["FLOPS"] = {2.0 * n * n * n, benchmark::Counter::kIsIterationInvariantRate};
  check(hipFree(a));
  check(hipblasDestroy(handle));
}

BENCHMARK_CAPTURE(sgemm, hipblas, hipblas_product)->Arg(2048)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(sgemm, hipblaslt, described_product)->Arg(2048)->UseRealTime()->MeasureProcessCPUTime();
BENCHMARK_CAPTURE(sgemm, native, native_product)->Arg(2048)->UseRealTime()->MeasureProcessCPUTime();

}  // namespace

BENCHMARK_MAIN();
