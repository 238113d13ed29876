// Replays a captured chain of 1,000 tiny kernels. OpenCL 1.2 has no graphs, so that side reports nothing.
#include "bench.h"

#if KERNELS
__global__ void fold(GLOBAL unsigned* hash, unsigned node) {
  if (threadIdx.x == 0) *hash = *hash * 31 + node;
}
#endif

#if HOST
void benchmark() {
#if BENCH_HIP
  Buffer<unsigned> d_hash(1);
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  unsigned want = 0;
  synchronize();
  CHECK(hipStreamCreate(&stream));
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (unsigned node = 0; node < 1000; ++node) {
    hipLaunchKernelGGL(fold, dim3(1), dim3(32), 0, stream, d_hash.get(), node);
    want = want * 31 + node;
  }
  CHECK(hipStreamEndCapture(stream, &graph));
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  const double ms = measure([&] { CHECK(hipGraphLaunch(executable, stream)); }, [&] { d_hash.fill(0); });

  expect(0, d_hash.read()[0], want);
  report("graph_replay_1k", ms);
  CHECK(hipGraphExecDestroy(executable));
  CHECK(hipGraphDestroy(graph));
  CHECK(hipStreamDestroy(stream));
#endif
}
#endif
