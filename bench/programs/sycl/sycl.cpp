// Four SYCL kernels, with USM and with buffers, and the cost of a submission. hip.hip has the same in HIP.
#include <benchmark/benchmark.h>

#include <sycl/detail/core.hpp>
#include <sycl/reduction.hpp>

#include "sizes.h"

namespace {

using sycl::handler;

// Each takes three pointers or three accessors.

const auto triad = [](handler& group, const auto& a, const auto& b, const auto& c) {
  group.parallel_for(kCount, [=](size_t at) { a[at] = b[at] + 3 * c[at]; });
};

const auto dot = [](handler& group, const auto& a, const auto& b, const auto& c) {
  group.parallel_for(kCount, sycl::reduction(&a[0], sycl::plus<>()),
                     [=](size_t at, auto& sum) { sum += b[at] * c[at]; });
};

const auto stencil = [](handler& group, const auto& a, const auto& b, const auto&) {
  group.parallel_for({kSide - 2, kSide - 2}, [=](sycl::id<2> inner) {
    const size_t at = (inner[0] + 1) * kSide + inner[1] + 1;
    a[at] = b[at - 1] + b[at + 1] + b[at - kSide] + b[at + kSide];
  });
};

const auto product = [](handler& group, const auto& a, const auto& b, const auto& c) {
  const sycl::local_accessor<float> left{kTile * kTile, group}, right{kTile * kTile, group};
  group.parallel_for(sycl::nd_range<2>{{kOrder, kOrder}, {kTile, kTile}}, [=](sycl::nd_item<2> item) {
    const size_t x = item.get_local_id(1), y = item.get_local_id(0);
    const size_t column = item.get_global_id(1), row = item.get_global_id(0);
    float sum = 0;
    for (size_t start = 0; start < kOrder; start += kTile) {
      left[y * kTile + x] = b[row * kOrder + start + x];
      right[y * kTile + x] = c[(start + y) * kOrder + column];
      item.barrier();
      for (size_t step = 0; step < kTile; ++step) sum += left[y * kTile + step] * right[step * kTile + x];
      item.barrier();
    }
    a[row * kOrder + column] = sum;
  });
};

void measure(benchmark::State& state, sycl::queue& queue, int submissions, const auto& command_group) {
  const auto run = [&] {
    for (int count = 0; count < submissions; ++count) queue.submit(command_group);
    queue.wait();
  };
  run();
  while (state.KeepRunning()) run();
}

void usm(benchmark::State& state, const auto& work) {
  sycl::queue queue{sycl::property::queue::in_order()};
  float* arrays[3];
  for (float*& array : arrays) {
    array = sycl::malloc_device<float>(kCount, queue);
    queue.fill(array, 0.0F, kCount);
  }
  measure(state, queue, 1, [&](handler& group) { work(group, arrays[0], arrays[1], arrays[2]); });
  for (float* array : arrays) sycl::free(array, queue);
}

void buffers(benchmark::State& state, const auto& work) {
  sycl::queue queue;
  sycl::buffer<float> a{kCount}, b{kCount}, c{kCount};
  for (auto* buffer : {&a, &b, &c}) queue.fill(sycl::accessor{*buffer}, 0.0F);
  measure(state, queue, 1, [&](handler& group) {
    work(group, sycl::accessor{a, group}, sycl::accessor{b, group, sycl::read_only},
         sycl::accessor{c, group, sycl::read_only});
  });
}

void in_order_launches(benchmark::State& state) {
  sycl::queue queue{sycl::property::queue::in_order()};
  measure(state, queue, kLaunches, [](handler& group) { group.single_task([] {}); });
}

BENCHMARK_CAPTURE(usm, triad, triad)->Apply(time_whole_process);
BENCHMARK_CAPTURE(usm, dot, dot)->Apply(time_whole_process);
BENCHMARK_CAPTURE(usm, stencil, stencil)->Apply(time_whole_process);
BENCHMARK_CAPTURE(usm, product, product)->Apply(time_whole_process);
BENCHMARK_CAPTURE(buffers, triad, triad)->Apply(time_whole_process);
BENCHMARK_CAPTURE(buffers, dot, dot)->Apply(time_whole_process);
BENCHMARK_CAPTURE(buffers, stencil, stencil)->Apply(time_whole_process);
BENCHMARK_CAPTURE(buffers, product, product)->Apply(time_whole_process);
BENCHMARK(in_order_launches)->Apply(time_whole_process);

}  // namespace

BENCHMARK_MAIN();
