// Under -fgpu-default-stream=per-thread, the null stream is the thread's own.
#include <hip/hip_runtime.h>

#include <thread>

#include "check.h"

__global__ void store(int* address) { *address = 5; }

unsigned long long id_of(hipStream_t stream) {
  unsigned long long id = 0;
  CHECK(hipStreamGetId(stream, &id) == hipSuccess);
  return id;
}

int main() {
  const unsigned long long own = id_of(nullptr);
  CHECK(own == id_of(hipStreamPerThread) && own != id_of(hipStreamLegacy));
  std::thread([&] { CHECK(id_of(nullptr) != own); }).join();

  // The legacy stream could not be captured, nor take work meanwhile.
  int* memory = nullptr;
  int value = 0;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  CHECK(hipMalloc(&memory, sizeof value) == hipSuccess);
  CHECK(hipStreamBeginCapture(nullptr, hipStreamCaptureModeGlobal) == hipSuccess);
  store<<<1, 1>>>(memory);
  CHECK(hipMemcpyAsync(&value, memory, sizeof value, hipMemcpyDeviceToHost) == hipSuccess);
  CHECK(hipStreamEndCapture(nullptr, &graph) == hipSuccess && value == 0);
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0) == hipSuccess);
  CHECK(hipGraphLaunch(executable, nullptr) == hipSuccess && hipStreamSynchronize(nullptr) == hipSuccess);
  CHECK(value == 5);
}
