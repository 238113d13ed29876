// hiprandGenerateUniform beside the same algorithm without Heddle: Random123's Philox on a CPU device, and cuRAND on a
// GPU.
#include <Random123/philox.h>
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <hiprand/hiprand.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr size_t kCount = size_t(1) << 26;

using Fill = std::function<void()>;

void check(int status) {
  if (status != 0) throw std::runtime_error("a call failed with status " + std::to_string(status));
}

template <class... Parameters>
auto find(std::initializer_list<const char*> files, const char* name) {
  for (const char* file : files) {
    if (void* library = dlopen(file, RTLD_NOW)) return reinterpret_cast<int (*)(Parameters...)>(dlsym(library, name));
  }
  throw std::runtime_error(std::string("cannot find ") + name);
}

Fill with_curand(hiprandRngType_t type, float* values) {
  constexpr int kXorwow = 101, kPhilox = 161;
  const auto files = {"libcurand.so.10", "/usr/local/cuda/lib64/libcurand.so.10"};
  void* generator = nullptr;
  check(find<void**, int>(files, "curandCreateGenerator")(&generator,
                                                          type == HIPRAND_RNG_PSEUDO_XORWOW ? kXorwow : kPhilox));
  auto generate = find<void*, float*, size_t>(files, "curandGenerateUniform");
  auto synchronize = find<>({"libcuda.so.1"}, "cuCtxSynchronize");
  return [=] {
    check(generate(generator, values, kCount));
    check(synchronize());
  };
}

Fill with_random123(float* values, unsigned threads) {
  const auto fill_part = [=](unsigned part) {
    for (unsigned block = kCount / 4 * part / threads; block < kCount / 4 * (part + 1) / threads; ++block) {
      const auto words = r123::Philox4x32()({{block}}, {{}});
      for (unsigned i = 0; i < 4; ++i) values[size_t(4) * block + i] = (float(words[i]) + 1) * 0x1p-32F;
    }
  };
  return [=] {
    std::vector<std::jthread> workers(threads);
    for (unsigned part = 0; part < threads; ++part) workers[part] = std::jthread(fill_part, part);
  };
}

void uniform(benchmark::State& state, hiprandRngType_t type, bool is_native) {
  hiprandGenerator_t generator = nullptr;
  float* values = nullptr;
  hipDeviceProp_t device{};
  check(hipGetDeviceProperties(&device, 0));
  check(hipMalloc(&values, kCount * sizeof(float)));
  check(hipMemset(values, 0, kCount * sizeof(float)));
  check(hipDeviceSynchronize());
  check(hiprandCreateGenerator(&generator, type));
  Fill fill = [=] {
    check(hiprandGenerateUniform(generator, values, kCount));
    check(hipStreamSynchronize(nullptr));
  };
  const bool is_gpu = std::string(device.name).starts_with("NVIDIA");
  if (is_native) fill = is_gpu ? with_curand(type, values) : with_random123(values, device.multiProcessorCount);
  fill();
  for ([[maybe_unused]] auto turn : state) fill();
  check(hiprandDestroyGenerator(generator));
  check(hipFree(values));
}

BENCHMARK_CAPTURE(uniform, philox_hiprand, HIPRAND_RNG_PSEUDO_PHILOX4_32_10, false)->UseRealTime();
BENCHMARK_CAPTURE(uniform, philox_native, HIPRAND_RNG_PSEUDO_PHILOX4_32_10, true)->UseRealTime();
BENCHMARK_CAPTURE(uniform, xorwow_hiprand, HIPRAND_RNG_PSEUDO_XORWOW, false)->UseRealTime();
BENCHMARK_CAPTURE(uniform, xorwow_native, HIPRAND_RNG_PSEUDO_XORWOW, true)->UseRealTime();

}  // namespace

BENCHMARK_MAIN();
