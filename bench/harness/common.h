// Sizes, test data, timing and verification: what the HIP and OpenCL hosts have in common.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "process_memory.h"

/// Each benchmark defines this. It measures, verifies, and only then reports.
void benchmark();

/// hip_host.h and opencl_host.h each define this. It waits for everything enqueued.
void synchronize();

inline double size_scale = 1;
inline size_t device_bytes = 0;  // The sum of all buffers made so far.

template <class... Args>
[[noreturn]] void fail(const char* format, Args... args) {
  std::fprintf(stderr, format, args...);
  std::fputc('\n', stderr);
  std::_Exit(EXIT_FAILURE);
}

/// A multiple of `step` near `base`, grown so that its `power`th power is in proportion to the scale.
inline int scaled(int base, int step, int power = 1) {
  return step * std::max(1, int(std::lround(base * std::pow(size_scale, 1.0 / power) / step)));
}

inline int blocks_for(int threads, int block) { return (threads + block - 1) / block; }

/// Gives the same sequence with every compiler, so that all runtimes get the same data.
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

inline double now_ms() {
  using namespace std::chrono;
  return duration<double, std::milli>(steady_clock::now().time_since_epoch()).count();
}

/// The median time of `run`, after warming up: of five runs or more, or of three if they are slow. `reset` precedes
/// each run and is not timed.
template <class Run, class Reset>
double median_ms(Run run, Reset reset) {
  constexpr double kWarmUpMs = 30, kEnoughMs = 150, kPatienceMs = 1000;
  auto once = [&] {
    reset();
    const double start = now_ms();
    run();
    return now_ms() - start;
  };
  once();  // The first run compiles the kernel.
  for (const double start = now_ms(); now_ms() - start < kWarmUpMs;) once();

  std::vector<double> times;
  for (const double start = now_ms();;) {
    times.push_back(once());
    const double spent = now_ms() - start;
    if (times.size() >= 5 ? spent > kEnoughMs : times.size() >= 3 && spent > kPatienceMs) break;
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

/// The median time of enqueueing some work and waiting for it.
template <class Enqueue, class Reset>
double measure(Enqueue enqueue, Reset reset) {
  return median_ms([&] { enqueue(), synchronize(); }, [&] { reset(), synchronize(); });
}
template <class Enqueue>
double measure(Enqueue enqueue) {
  return median_ms([&] { enqueue(), synchronize(); }, [] {});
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

/// Prints a time for measure.py. The other arguments give the least time that the hardware allows: the `bytes` that
/// must cross the memory bus, the `flops` that must be done, or a `limit_ms` that the benchmark measured itself.
inline void report(const char* name, double ms, double bytes = 0, double flops = 0, double limit_ms = 0) {
  std::printf("result %s %g %g %g %g\n", name, ms, bytes, flops, limit_ms);
}

/// PROGRAM [SCALE]. The last line of output has the MiB of device memory, and the peak MiB of the whole process.
int main(int count, char** words) {
  if (count > 1) size_scale = std::strtod(words[1], nullptr);
  // The kernels' indices have 32 bits.
  if (!(size_scale > 0 && size_scale <= 64)) fail("the scale must be above 0 and at most 64, not %s", words[1]);
  benchmark();
  std::printf("memory %g %g\n", device_bytes / 0x1p20, peak_resident_mib());
}
