// A program that exits from a signal handler, one that can start no thread, and one that asks for blocking launches.
#include <hip/hip_runtime.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <vector>

#include "check.h"

namespace {

constexpr int kStatus = 7;
constexpr int kBlocks = 8;

int* results = nullptr;

/// Each block spins for `duration` nanoseconds, and then counts itself.
__global__ void count(int* counts, long long duration) {
  for (const long long start = wall_clock64(); wall_clock64() - start < duration;) {
  }
  ++counts[blockIdx.x];
}

__global__ void await(const volatile int* flag) {
  while (*flag == 0) {
  }
}

void prepare() {
  CHECK(hipMalloc(&results, kBlocks * sizeof(int)) == hipSuccess);
  count<<<kBlocks, 1>>>(results, 0);
  CHECK(hipMemset(results, 0, kBlocks * sizeof(int)) == hipSuccess && hipDeviceSynchronize() == hipSuccess);
}

void expect_counts(int expected) {
  std::vector<int> counts(kBlocks);
  CHECK(hipMemcpy(counts.data(), results, kBlocks * sizeof(int), hipMemcpyDeviceToHost) == hipSuccess);
  CHECK(counts == std::vector(kBlocks, expected));
}

void in_child(void (*body)()) {
  const pid_t child = fork();
  if (child == 0) {
    body();
    exit(kStatus);
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == kStatus);
}

// The kernel that the signal finds running still finishes, and the exit handler can use the device.
void exit_from_a_handler() {
  prepare();
  atexit([] {
    count<<<kBlocks, 1>>>(results, 0);
    expect_counts(2);
    CHECK(hipFree(results) == hipSuccess);
  });
  std::signal(SIGALRM, [](int) { exit(kStatus); });  // NOLINT(bugprone-signal-handler): as programs do.
  usleep(1000);
  count<<<kBlocks, 1>>>(results, 100'000'000);
  const itimerval soon{{0, 0}, {0, 50'000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  pause();
}

/// Makes the creation of threads fail, and returns the earlier limit.
rlimit forbid_threads() {
  if (getuid() == 0) CHECK(setuid(65534) == 0);  // The limit does not hold for root.
  rlimit before{};
  getrlimit(RLIMIT_NPROC, &before);
  const rlimit none{0, before.rlim_max};
  CHECK(setrlimit(RLIMIT_NPROC, &none) == 0);
  return before;
}

void have_no_threads() {
  const rlimit before = forbid_threads();
  count<<<kBlocks, 1>>>(results, 0);
  CHECK(hipStreamQuery(nullptr) == hipSuccess);
  expect_counts(1);
  bool has_run = false;
  const auto set = [](void* flag) { *static_cast<bool*>(flag) = true; };
  CHECK(hipLaunchHostFunc(nullptr, set, &has_run) == hipErrorOperatingSystem);

  CHECK(setrlimit(RLIMIT_NPROC, &before) == 0);
  CHECK(hipLaunchHostFunc(nullptr, set, &has_run) == hipSuccess && hipDeviceSynchronize() == hipSuccess && has_run);
  _exit(kStatus);  // LeakSanitizer cannot work in a process that has changed its user.
}

void wait_for_the_host_with_no_threads() {
  forbid_threads();
  await<<<1, 1>>>(results);
  CHECK(hipDeviceSynchronize() == hipErrorLaunchOutOfResources);
  _exit(kStatus);
}

void launch_and_block(const char* variable, const char* value) {
  setenv(variable, value, 1);
  prepare();
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  CHECK(hipStreamCreate(&stream) == hipSuccess);
  count<<<kBlocks, 1, 0, stream>>>(results, 5'000'000);
  CHECK(hipStreamQuery(stream) == hipSuccess);

  CHECK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) == hipSuccess);
  count<<<kBlocks, 1, 0, stream>>>(results, 5'000'000);
  CHECK(hipStreamEndCapture(stream, &graph) == hipSuccess);
  CHECK(hipGraphInstantiateWithFlags(&executable, graph, 0) == hipSuccess);
  CHECK(hipGraphLaunch(executable, stream) == hipSuccess && hipStreamQuery(stream) == hipSuccess);
  expect_counts(2);
}

}  // namespace

int main() {
  in_child(exit_from_a_handler);
  in_child([] { launch_and_block("HIP_LAUNCH_BLOCKING", "1"); });
  in_child([] { launch_and_block("AMD_SERIALIZE_KERNEL", "3"); });

  // These children have the kernels' code, and none of the threads.
  prepare();
  count<<<1, 1>>>(results, 0);
  await<<<1, 1>>>(results);
  CHECK(hipMemset(results, 0, sizeof(int)) == hipSuccess && hipDeviceSynchronize() == hipSuccess);
  in_child(have_no_threads);
  in_child(wait_for_the_host_with_no_threads);
}
