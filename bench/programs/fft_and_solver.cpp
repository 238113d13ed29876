// hipfftExecZ2Z and hipsolverDnDgetrf beside the libraries beneath them: KissFFT and OpenBLAS on a CPU device, and
// cuFFT and cuSOLVER on a GPU.
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <hipfft/hipfft.h>
#include <hipsolver/hipsolver.h>

#include <functional>
#include <kissfft/kissfft.hh>
#include <random>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

using Job = std::function<void()>;

void succeed(int status) {
  if (status != 0) throw std::runtime_error("status " + std::to_string(status));
}

/// The library of NVIDIA's that Heddle's first call has loaded. Null if the device is a CPU.
void* loaded(const std::string& stem) {
  void* newer = dlopen((stem + ".so.12").c_str(), RTLD_NOW | RTLD_NOLOAD);
  return newer != nullptr ? newer : dlopen((stem + ".so.11").c_str(), RTLD_NOW | RTLD_NOLOAD);
}

template <class... Arguments>
int call(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  if (function == nullptr) throw std::runtime_error(std::string(name) + " is missing");
  return function(arguments...);
}

void wait_for_gpu() {
  static void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
  succeed(call(driver, "cuCtxSynchronize"));
}

/// Device memory that starts with random numbers, and lasts as long as the program.
struct Numbers {
  explicit Numbers(size_t count) : bytes(count * sizeof(double)) {
    std::vector<double> values(count);
    std::minstd_rand engine(count);
    for (double& value : values) value = std::uniform_real_distribution(-1.0, 1.0)(engine);
    succeed(hipMalloc(&data, bytes));
    succeed(hipMemcpy(data, values.data(), bytes, hipMemcpyHostToDevice));
  }

  size_t bytes;
  double* data = nullptr;
};

constexpr int kLength = 1024, kBatch = 16384;

Job native_transform(double* input, double* output) {
  if (void* cufft = loaded("libcufft")) {
    int plan = 0;
    succeed(call(cufft, "cufftPlan1d", &plan, kLength, HIPFFT_Z2Z, kBatch));
    return [=] {
      succeed(call(cufft, "cufftExecZ2Z", plan, input, output, HIPFFT_FORWARD));
      wait_for_gpu();
    };
  }
  const char* setting = std::getenv("HEDDLE_THREADS");
  const int threads =
      setting != nullptr && *setting != 0 ? std::stoi(setting) : int(std::thread::hardware_concurrency());
  return [=, kiss = kissfft<double>(kLength, false)] {
    const auto* from = reinterpret_cast<const std::complex<double>*>(input);
    auto* to = reinterpret_cast<std::complex<double>*>(output);
    std::vector<std::jthread> team(threads);
    for (int member = 0; member < threads; ++member) {
      team[member] = std::jthread([&, member] {
        for (int line = member; line < kBatch; line += threads)
          kiss.transform(from + line * kLength, to + line * kLength);
      });
    }
  };
}

void transform(benchmark::State& state, bool is_native) {
  static const Numbers input(2 * kLength * kBatch), output(2 * kLength * kBatch);
  hipfftHandle plan = nullptr;
  succeed(hipfftPlan1d(&plan, kLength, HIPFFT_Z2Z, kBatch));
  Job job = [&] {
    succeed(hipfftExecZ2Z(plan, reinterpret_cast<hipfftDoubleComplex*>(input.data),
                          reinterpret_cast<hipfftDoubleComplex*>(output.data), HIPFFT_FORWARD));
    succeed(hipStreamSynchronize(nullptr));
  };
  job();
  if (is_native) (job = native_transform(input.data, output.data))();
  for ([[maybe_unused]] auto turn : state) job();
  succeed(hipfftDestroy(plan));
}

constexpr int kOrder = 2048;

Job native_factorisation(double* a, int* pivots, int* info) {
  void* cusolver = loaded("libcusolver");
  if (cusolver == nullptr) {
    // hipSOLVER keeps its copy of OpenBLAS private, so this loads another.
    return [=, lapack = dlopen("libopenblas.so.0", RTLD_NOW)] {
      call(lapack, "dgetrf_", &kOrder, &kOrder, a, &kOrder, pivots, info);
    };
  }
  void* handle = nullptr;
  int size = 0;
  succeed(call(cusolver, "cusolverDnCreate", &handle));
  succeed(call(cusolver, "cusolverDnDgetrf_bufferSize", handle, kOrder, kOrder, a, kOrder, &size));
  return [=, work = Numbers(size + 1)] {
    succeed(call(cusolver, "cusolverDnDgetrf", handle, kOrder, kOrder, a, kOrder, work.data, pivots, info));
    wait_for_gpu();
  };
}

void factorise(benchmark::State& state, bool is_native) {
  static const Numbers original(kOrder * kOrder), a(kOrder * kOrder), integers(kOrder);
  int *pivots = reinterpret_cast<int*>(integers.data), *info = pivots + kOrder;
  hipsolverHandle_t handle = nullptr;
  succeed(hipsolverDnCreate(&handle));
  Job job = [&] {
    succeed(hipsolverDnDgetrf(handle, kOrder, kOrder, a.data, kOrder, nullptr, pivots, info));
    succeed(hipStreamSynchronize(nullptr));
  };
  job();
  if (is_native) (job = native_factorisation(a.data, pivots, info))();
  for ([[maybe_unused]] auto turn : state) {
    state.PauseTiming();
    succeed(hipMemcpy(a.data, original.data, a.bytes, hipMemcpyDeviceToDevice));
    succeed(hipDeviceSynchronize());
    state.ResumeTiming();
    job();
  }
  succeed(hipsolverDnDestroy(handle));
}

BENCHMARK_CAPTURE(transform, heddle, false)->UseRealTime();
BENCHMARK_CAPTURE(transform, native, true)->UseRealTime();
BENCHMARK_CAPTURE(factorise, heddle, false)->UseRealTime();
BENCHMARK_CAPTURE(factorise, native, true)->UseRealTime();

}  // namespace

BENCHMARK_MAIN();
