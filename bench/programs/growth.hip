// Does COUNT of one thing, checks the outcome, and prints the seconds taken and the MiB that the process grew by.
// The number of kernels is fixed when it is built, by -DKERNELS=N.
#include <hip/hip_runtime.h>

#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "../../examples/check.h"
#include "process_memory.h"

#ifndef KERNELS
#define KERNELS 1
#endif

namespace {

unsigned* total;

__global__ void add_one(unsigned* sum) { atomicAdd(sum, 1); }

template <unsigned Index>
__global__ void distinct(unsigned* sum) {
  atomicAdd(sum, threadIdx.x * Index + 1);
}

void launches(unsigned count) {
  for (unsigned index = 0; index < count; ++index) add_one<<<1, 1>>>(total);
}

void streams(unsigned count) {
  std::vector<hipStream_t> all(count);
  for (hipStream_t& stream : all) CHECK(hipStreamCreate(&stream));
  for (hipStream_t stream : all) add_one<<<1, 1, 0, stream>>>(total);
  for (hipStream_t stream : all) CHECK(hipStreamDestroy(stream));
}

void allocations(unsigned count) {
  std::vector<void*> all(count);
  for (void*& memory : all) CHECK(hipMalloc(&memory, 256));
  for (void* memory : all) CHECK(hipFree(memory));
  CHECK(hipMemcpy(total, &count, sizeof count, hipMemcpyHostToDevice));
}

void graph_nodes(unsigned count) {
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  CHECK(hipStreamCreate(&stream));
  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  for (unsigned index = 0; index < count; ++index) add_one<<<1, 1, 0, stream>>>(total);
  CHECK(hipStreamEndCapture(stream, &graph));
  CHECK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  CHECK(hipGraphLaunch(executable, stream));
  CHECK(hipGraphExecDestroy(executable));
  CHECK(hipGraphDestroy(graph));
}

template <unsigned... Index>
void kernels(std::integer_sequence<unsigned, Index...>) {
  for (void (*kernel)(unsigned*) : {distinct<Index>...}) kernel<<<1, 1>>>(total);
}

}  // namespace

int main(int words, char** arguments) {
  const std::map<std::string, std::function<void(unsigned)>> jobs = {
      {"launches", launches},
      {"streams", streams},
      {"allocations", allocations},
      {"nodes", graph_nodes},
      {"kernels", [](unsigned) { kernels(std::make_integer_sequence<unsigned, KERNELS>()); }}};
  if (words != 3 || !jobs.contains(arguments[1])) {
    std::fputs("Usage: growth launches|streams|allocations|nodes|kernels COUNT\n", stderr);
    return 2;
  }
  const unsigned count = std::stoul(arguments[2]);
  CHECK(hipMalloc(&total, sizeof *total));
  launches(1);
  CHECK(hipMemset(total, 0, sizeof *total));
  CHECK(hipDeviceSynchronize());

  const double mib_before = peak_resident_mib();
  const auto start = std::chrono::steady_clock::now();
  jobs.at(arguments[1])(count);
  unsigned counted = 0;
  CHECK(hipDeviceSynchronize());
  CHECK(hipMemcpy(&counted, total, sizeof counted, hipMemcpyDeviceToHost));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("%.6f %.1f\n", taken.count(), peak_resident_mib() - mib_before);
  if (counted != count) std::fprintf(stderr, "%u of %u were done\n", counted, count);
  return counted != count;
}
