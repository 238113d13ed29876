// Eight one-block kernels in a chain, and the same eight with nothing to order them: on a SYCL queue, in a SYCL graph
// and in a HIP graph. With enough cores, the second of each pair takes an eighth of the time.
#include <benchmark/benchmark.h>

#include <sycl/sycl.hpp>

#include "overlap.h"

namespace {

namespace dpcpp = sycl::ext::oneapi::experimental;

sycl::queue make_queue(const benchmark::State& state) {
  return is_chain(state) ? sycl::queue(sycl::property::queue::in_order()) : sycl::queue();
}

void submit_kernels(sycl::queue& queue, float* values, int steps) {
  for (int kernel = 0; kernel < kKernels; ++kernel) {
    queue.parallel_for(sycl::nd_range<1>(kBlock, kBlock),
                       [=](sycl::nd_item<1> item) { iterate(values[kernel * kBlock + item.get_local_id(0)], steps); });
  }
}

void sycl_queue(benchmark::State& state) {
  sycl::queue queue = make_queue(state);
  float* values = sycl::malloc_device<float>(kKernels * kBlock, queue);
  queue.fill(values, 0.0F, kKernels * kBlock).wait();
  measure(state, [&] {
    submit_kernels(queue, values, steps(state));
    queue.wait();
  });
  sycl::free(values, queue);
}

void sycl_graph(benchmark::State& state) {
  sycl::queue queue = make_queue(state);
  float* values = sycl::malloc_device<float>(kKernels * kBlock, queue);
  queue.fill(values, 0.0F, kKernels * kBlock).wait();
  dpcpp::command_graph graph{queue};
  graph.begin_recording(queue);
  submit_kernels(queue, values, steps(state));
  graph.end_recording();
  const auto executable = graph.finalize();
  measure(state, [&] { queue.ext_oneapi_graph(executable).wait(); });
  sycl::free(values, queue);
}

BENCHMARK(sycl_queue)->Apply(add_cases);
BENCHMARK(sycl_graph)->Apply(add_cases);

}  // namespace

BENCHMARK_MAIN();
