// The HIP half of the overlap benchmark, which sycl.cpp describes.
#include <hip/hip_runtime.h>

#include <cstdlib>

#include "overlap.h"

namespace {

__global__ void work(float* values, int count) { iterate(values[threadIdx.x], count); }

void check(hipError_t result) {
  if (result != hipSuccess) std::abort();
}

void hip_graph(benchmark::State& state) {
  float* values = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphNode_t last = nullptr;
  hipGraphExec_t executable = nullptr;
  check(hipMalloc(&values, sizeof(float) * kKernels * kBlock));
  check(hipMemset(values, 0, sizeof(float) * kKernels * kBlock));
  check(hipGraphCreate(&graph, 0));
  for (int kernel = 0; kernel < kKernels; ++kernel) {
    float* own = values + kernel * kBlock;
    int count = steps(state);
    void* arguments[] = {static_cast<void*>(&own), &count};
    hipKernelNodeParams node{};
    node.func = reinterpret_cast<void*>(work);
    node.gridDim = dim3(1);
    node.blockDim = dim3(kBlock);
    node.kernelParams = arguments;
    const hipGraphNode_t before = last;
    check(hipGraphAddKernelNode(&last, graph, &before, is_chain(state) && kernel != 0 ? 1 : 0, &node));
  }
  check(hipGraphInstantiateWithFlags(&executable, graph, 0));
  measure(state, [&] {
    check(hipGraphLaunch(executable, nullptr));
    check(hipStreamSynchronize(nullptr));
  });
  check(hipGraphExecDestroy(executable));
  check(hipGraphDestroy(graph));
  check(hipFree(values));
}

BENCHMARK(hip_graph)->Apply(add_cases);

}  // namespace
