// Three streams make a pipeline: one uploads a piece of the data, one computes on it, and one brings it back. Events
// hand each piece on, and roctx names the steps for `heddle trace`.
//   hipcc -O2 examples/pipeline.hip -lroctx64 -o pipeline

#include <hip/hip_runtime.h>
#include <roctracer/roctx.h>

#include <algorithm>
#include <cstdio>

#include "check.h"

constexpr int kPieces = 4;
constexpr int kPieceSize = 1 << 20;
constexpr int kBlockSize = 256;

/// Newton's method.
__global__ void square_root(float* values) {
  float& value = values[blockIdx.x * blockDim.x + threadIdx.x];
  float root = value;
  for (int step = 0; step < 8; ++step) root = (root + value / root) / 2;
  value = root;
}

/// Makes all future work in `later` wait for the work that is already in `earlier`.
void hand_on(hipStream_t earlier, hipStream_t later) {
  hipEvent_t event;
  CHECK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  CHECK(hipEventRecord(event, earlier));
  CHECK(hipStreamWaitEvent(later, event));
  CHECK(hipEventDestroy(event));
}

int main() {
  constexpr size_t kCount = size_t{kPieces} * kPieceSize, kPieceBytes = kPieceSize * sizeof(float);
  float *host, *device;
  CHECK(hipHostMalloc(&host, kPieces * kPieceBytes));
  CHECK(hipMalloc(&device, kPieces * kPieceBytes));
  std::fill_n(host, kCount, 256.0F);

  hipStream_t upload, compute, download;
  for (hipStream_t* stream : {&upload, &compute, &download}) CHECK(hipStreamCreate(stream));

  for (const char* pass : {"first pass", "second pass"}) {
    roctxRangePush(pass);
    for (size_t at = 0; at < kCount; at += kPieceSize) {
      CHECK(hipMemcpyAsync(device + at, host + at, kPieceBytes, hipMemcpyHostToDevice, upload));
      hand_on(upload, compute);
      square_root<<<kPieceSize / kBlockSize, kBlockSize, 0, compute>>>(device + at);
      hand_on(compute, download);
      CHECK(hipMemcpyAsync(host + at, device + at, kPieceBytes, hipMemcpyDeviceToHost, download));
    }
    CHECK(hipDeviceSynchronize());
    roctxRangePop();
  }
  const auto [least, most] = std::minmax_element(host, host + kCount);
  std::printf("The fourth roots of 256 lie between %.3f and %.3f\n", *least, *most);

  for (hipStream_t stream : {upload, compute, download}) CHECK(hipStreamDestroy(stream));
  CHECK(hipFree(device));
  CHECK(hipHostFree(host));
}
