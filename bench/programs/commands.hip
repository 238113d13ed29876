// What a command costs the host, in wall and CPU time. Run it plainly and under `heddle trace`, and compare.
#include <hip/hip_runtime.h>
#include <time.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

// Few enough that the trace has room for all.
constexpr int kRounds = 20;
constexpr int kCommands = 2000;

__global__ void nothing() {}

double microseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1e6 + now.tv_nsec * 1e-3;
}

void measure(const char* name, auto submit) {
  double wall = 1e9, cpu = 1e9;
  for (int round = 0; round < kRounds; ++round) {
    const double wall_start = microseconds(CLOCK_MONOTONIC), cpu_start = microseconds(CLOCK_PROCESS_CPUTIME_ID);
    for (int command = 0; command < kCommands; ++command) submit();
    if (hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess) std::exit(EXIT_FAILURE);
    wall = std::min(wall, (microseconds(CLOCK_MONOTONIC) - wall_start) / kCommands);
    cpu = std::min(cpu, (microseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu_start) / kCommands);
  }
  std::printf("%-6s %6.3f us of wall time, %6.3f us of CPU time, in the best of %d rounds\n", name, wall, cpu, kRounds);
}

}  // namespace

int main() {
  char* memory = nullptr;
  if (hipMalloc(&memory, 128) != hipSuccess) return EXIT_FAILURE;
  measure("launch", [] { nothing<<<1, 1>>>(); });
  measure("copy", [&] { static_cast<void>(hipMemcpyAsync(memory, memory + 64, 64, hipMemcpyDeviceToDevice)); });
}
