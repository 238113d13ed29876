// The sizes of the work that the benchmark does both in SYCL and in HIP.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>

constexpr size_t kSide = 4096;  // Of the stencil's grid. An array is larger than a GPU's cache.
constexpr size_t kCount = kSide * kSide;
constexpr size_t kOrder = 1024;  // Of the matrices.
constexpr size_t kTile = 16;
constexpr int kLaunches = 1000;

/// Reports the wall time, and beside it the CPU time of all threads, which says more on a busy machine.
inline void time_whole_process(benchmark::internal::Benchmark* bench) {
  bench->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMicrosecond);
}
