// A kernel that faults gives a lasting error code and leaves no waiter hanging, and the process lives on.
#undef NDEBUG
#include <sys/resource.h>

#include <cassert>
#include <climits>
#include <csignal>

#include "../hip/check.h"
#include "stress.h"

namespace conformance {
namespace {

using testing::ExitedWithCode;

/// One thread fails, while the rest of its block heads for a barrier.
__device__ bool is_culprit() { return blockIdx.x == 5 && threadIdx.x == 77; }

__global__ void store(int* address) {
  if (is_culprit()) *address = 1;
  __syncthreads();
}

__global__ void insist(int* address) {
  assert(!is_culprit() || address != nullptr);
  __syncthreads();
}

void survive(void (*kernel)(int*), uintptr_t address, hipError_t code) {
  hipStream_t first = nullptr;
  hipStream_t second = nullptr;
  hipEvent_t done = nullptr;
  CHECK(hipStreamCreate(&first) == hipSuccess && hipStreamCreate(&second) == hipSuccess);
  CHECK(hipEventCreate(&done) == hipSuccess);
  kernel<<<64, 256, 0, first>>>(reinterpret_cast<int*>(address));
  // These three calls may or may not report the fault yet, but they must return.
  (void)hipEventRecord(done, first);
  (void)hipStreamWaitEvent(second, done, 0);
  (void)hipStreamSynchronize(second);

  void* memory = nullptr;
  CHECK(hipDeviceSynchronize() == code);
  CHECK(hipGetLastError() == code);
  CHECK(hipMalloc(&memory, 4) == code);
}

TEST(KernelFaultsDeathTest, OneThreadsFaultReleasesItsBlockAndOtherStreams) {
  // ThreadSanitizer keeps its shadow memory at the high address.
  constexpr uintptr_t kUnmapped = SANITIZED ? 0x1000 : 0x123456789000;
  EXPECT_IN_NEW_PROCESS(survive(store, 0, hipErrorIllegalAddress), ExitedWithCode(0));
  EXPECT_IN_NEW_PROCESS(survive(store, kUnmapped, hipErrorIllegalAddress), ExitedWithCode(0));
  EXPECT_IN_NEW_PROCESS(survive(insist, 0, hipErrorLaunchFailure), ExitedWithCode(0));
}

__global__ void divide(int* out, int dividend, int divisor) {
  out[threadIdx.x] = (dividend + static_cast<int>(threadIdx.x)) / divisor;
}

/// A GPU gives some value for these divisions and carries on, where x86 would raise SIGFPE.
void divide_badly() {
  const DeviceBuffer<int> out(32);
  divide<<<1, 32>>>(out, 1, 0);
  divide<<<1, 32>>>(out, INT_MIN, -1);
  finish_kernels();
}

TEST(KernelFaultsDeathTest, ABadDivisionIsNoFault) { EXPECT_IN_NEW_PROCESS(divide_badly(), ExitedWithCode(0)); }

void crash_on_the_host() {
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  signal(SIGSEGV, SIG_DFL);  // A sanitizer has installed a handler.
  divide_badly();
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;  // NOLINT(clang-analyzer-core.NullDereference): the crash is what is tested.
}

TEST(KernelFaultsDeathTest, TheRuntimesHandlersLetTheHostCrash) {
  EXPECT_IN_NEW_PROCESS(crash_on_the_host(), testing::KilledBySignal(SIGSEGV));
}

}  // namespace
}  // namespace conformance
