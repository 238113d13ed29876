// What the SYCL and HIP halves of the overlap benchmark share.
#pragma once

#include <benchmark/benchmark.h>

constexpr int kKernels = 8;
constexpr int kBlock = 256;

/// Each step needs the last, so one block keeps one core busy.
constexpr void iterate(float& value, int steps) {
  float x = value;
  for (int step = 0; step < steps; ++step) x = x * 0.999F + 1;
  value = x;
}

inline bool is_chain(const benchmark::State& state) { return state.range(0) != 0; }
inline int steps(const benchmark::State& state) { return static_cast<int>(state.range(1)); }

inline void add_cases(benchmark::internal::Benchmark* cases) {
  cases->ArgNames({"chain", "steps"})->ArgsProduct({{1, 0}, {1, 20'000, 1'000'000}});
  cases->UseRealTime()->Unit(benchmark::kMicrosecond);
}

inline void measure(benchmark::State& state, const auto& run) {
  run();  // It compiles the kernel.
  for ([[maybe_unused]] const auto iteration : state) run();
}
