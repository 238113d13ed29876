// Heat spreads along a rod. Each step is a tiny kernel, so launching costs more than computing. The program captures a
// batch of steps into a graph once, and replays that until the temperatures settle.

#include <hip/hip_runtime.h>

#include <cstdio>

#include "check.h"

constexpr int kCells = 65;
constexpr int kStepsInBatch = 200;

/// The two ends keep their temperatures.
__global__ void diffuse(const double* before, double* after) {
  const int cell = threadIdx.x;
  const bool is_end = cell == 0 || cell == kCells - 1;
  after[cell] = is_end ? before[cell] : (before[cell - 1] + before[cell] + before[cell + 1]) / 3;
}

/// Nothing runs here: while a stream is captured, its work goes into the graph.
hipGraphExec_t capture_batch(hipStream_t stream, double* rod, double* scratch, double* middle) {
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (int step = 0; step < kStepsInBatch; step += 2) {
    diffuse<<<1, kCells, 0, stream>>>(rod, scratch);
    diffuse<<<1, kCells, 0, stream>>>(scratch, rod);
  }
  CHECK(hipMemcpyAsync(middle, rod + kCells / 2, sizeof(double), hipMemcpyDeviceToHost, stream));

  hipGraph_t graph;
  hipGraphExec_t batch;
  CHECK(hipStreamEndCapture(stream, &graph));
  CHECK(hipGraphInstantiate(&batch, graph, nullptr, nullptr, 0));
  CHECK(hipGraphDestroy(graph));
  return batch;
}

int main() {
  const double start[kCells] = {100};  // One end is at 100 degrees, and the rest at 0.
  double *rod, *scratch, *middle;
  CHECK(hipMalloc(&rod, sizeof start));
  CHECK(hipMalloc(&scratch, sizeof start));
  CHECK(hipHostMalloc(&middle, sizeof(double)));
  CHECK(hipMemcpy(rod, start, sizeof start, hipMemcpyHostToDevice));

  hipStream_t stream;
  CHECK(hipStreamCreate(&stream));
  hipGraphExec_t batch = capture_batch(stream, rod, scratch, middle);

  int steps = 0;
  double previous;
  *middle = 0;
  do {
    previous = *middle;
    CHECK(hipGraphLaunch(batch, stream));
    CHECK(hipStreamSynchronize(stream));
    steps += kStepsInBatch;
  } while (*middle - previous > 1e-4);
  std::printf("After %d steps, the middle of the rod has settled at %.2f degrees\n", steps, *middle);

  CHECK(hipGraphExecDestroy(batch));
  CHECK(hipStreamDestroy(stream));
  CHECK(hipHostFree(middle));
  CHECK(hipFree(scratch));
  CHECK(hipFree(rod));
}
