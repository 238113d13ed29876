// What the kernels' programs share: sizes, data, timing and verification. `PROGRAM [SCALE]` prints the kernel's median
// time in milliseconds, the bytes of device memory that it allocated, and the process's peak resident bytes.
#pragma once

#include <hip/hip_runtime.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

/// Each program defines this. It measures, verifies, and only then reports.
void benchmark();

inline double size_scale = 1;
inline size_t device_bytes = 0;

int main(int count, char** words) {
  if (count > 1) size_scale = std::strtod(words[1], nullptr);
  benchmark();
}

template <class... Args>
[[noreturn]] void fail(const char* format, Args... args) {
  std::fprintf(stderr, format, args...);
  std::fputc('\n', stderr);
  std::_Exit(EXIT_FAILURE);
}

inline void check(hipError_t error) {
  if (error != hipSuccess) fail("%s", hipGetErrorString(error));
}

#define LAUNCH(kernel, grid, block, ...) hipLaunchKernelGGL(kernel, dim3(grid), dim3(block), 0, nullptr, __VA_ARGS__)

/// Device memory. Without initial values it is all ones (NaN, -1), so a missed store shows.
template <class T>
class Buffer {
 public:
  explicit Buffer(size_t count) : count_(count) {
    check(hipMalloc(&data_, bytes()));
    device_bytes += bytes();
    fill(0xff);
  }
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) { write(values); }
  Buffer(const Buffer&) = delete;
  ~Buffer() { check(hipFree(data_)); }

  T* get() const { return data_; }
  void fill(unsigned char byte) { check(hipMemset(data_, byte, bytes())); }
  void write(const std::vector<T>& values) { check(hipMemcpy(data_, values.data(), bytes(), hipMemcpyHostToDevice)); }
  std::vector<T> read() const {
    std::vector<T> values(count_);
    check(hipMemcpy(values.data(), data_, bytes(), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  size_t bytes() const { return count_ * sizeof(T); }

  size_t count_;
  T* data_ = nullptr;
};

/// A multiple of `step` near `base`, grown so that its `power`th power is in proportion to the scale.
inline int scaled(int base, int step, int power = 1) {
  return step * std::max(1, int(std::lround(base * std::pow(size_scale, 1.0 / power) / step)));
}

inline int blocks_for(int threads, int block) { return (threads + block - 1) / block; }

inline uint32_t random_bits() {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return uint32_t(state >> 32);
}

/// Uniform in [low, high).
template <class T>
std::vector<T> random_values(size_t count, double low, double high) {
  std::vector<T> values(count);
  for (T& value : values) value = T(low + (high - low) * 0x1p-32 * random_bits());
  return values;
}

/// The median time of enqueueing some work and waiting for it. `reset` precedes each run and is not timed.
template <class Enqueue, class Reset>
double measure(Enqueue enqueue, Reset reset) {
  constexpr double kEnoughMs = 100;
  constexpr size_t kFewestRuns = 3;
  const auto once = [&] {
    reset();
    check(hipDeviceSynchronize());
    const auto start = std::chrono::steady_clock::now();
    enqueue();
    check(hipGetLastError());
    check(hipDeviceSynchronize());
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  };
  once();  // This one compiles the kernel.
  std::vector<double> times;
  for (double spent = 0; times.size() < kFewestRuns || spent < kEnoughMs;) spent += times.emplace_back(once());
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

template <class Enqueue>
double measure(Enqueue enqueue) {
  return measure(enqueue, [] {});
}

/// Ends the program unless `got` is within tolerance * (1 + |want|) of `want`.
inline void expect(size_t index, double got, double want, double tolerance = 0) {
  if (!(std::abs(got - want) <= tolerance * (1 + std::abs(want))))
    fail("wrong result at %zu: got %.9g, want %.9g", index, got, want);
}

template <class T, class U>
void expect_all(const std::vector<T>& got, const std::vector<U>& want, double tolerance = 0) {
  for (size_t i = 0; i < want.size(); ++i) expect(i, got[i], want[i], tolerance);
}

/// Indices to verify where the reference is too slow for all of [0, size): both ends, the rest random.
inline std::vector<int> sample(int size, int count) {
  std::vector<int> indices = random_values<int>(count, 0, size);
  indices.insert(indices.end(), {0, size - 1});
  return indices;
}

inline void report(double ms) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  std::printf("%g %zu %ld\n", ms, device_bytes, usage.ru_maxrss * 1024);
}
