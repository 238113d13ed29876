// When the program binds its threads to cores or changes their floating-point mode, the runtime's threads are not
// affected.
#include <sched.h>
#include <xmmintrin.h>

#include <cfenv>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "guest.h"

namespace {

constexpr unsigned kFlushAndZeroSubnormals = 0x8040;

__global__ void calculate(float* values) {
  values[0] += values[1];
  values[2] *= 0.5f;
  values[3] = 1 / values[3];
}

int own_cpus() {
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  return CPU_COUNT(&cpus);
}

int on_a_runtime_thread(int (*question)()) {
  static int answer;
  const auto ask = [](void* function) { answer = reinterpret_cast<int (*)()>(function)(); };
  CHECK(hipLaunchHostFunc(nullptr, ask, reinterpret_cast<void*>(question)) == hipSuccess);
  CHECK(hipDeviceSynchronize() == hipSuccess);
  return answer;
}

}  // namespace

GUEST_TEST(Threads, TheRuntimesDoNotInheritABinding) {
  const int all = own_cpus();
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(sched_getcpu(), &one);
  CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
  CHECK(on_a_runtime_thread(own_cpus) == all);
  CHECK(own_cpus() == 1);
}

GUEST_TEST(Threads, TheFloatingPointModeStaysWithTheProgram) {
  fesetround(FE_UPWARD);
  feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW | FE_UNDERFLOW | FE_INEXACT);
  _mm_setcsr(_mm_getcsr() | kFlushAndZeroSubnormals);
  const unsigned chosen = _mm_getcsr();
  float* values = managed<float>(4);
  const float given[] = {1, 0x1p-30f, FLT_MIN, 0}, expected[] = {1, 0x1p-30f, FLT_MIN / 2, INFINITY};
  for (int round = 0; round < 100; ++round) {  // Some run on a worker, and some on this thread.
    std::memcpy(values, given, sizeof given);
    calculate<<<1, 1>>>(values);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): this thread would compare a subnormal number as zero.
    CHECK(hipDeviceSynchronize() == hipSuccess && std::memcmp(values, expected, sizeof expected) == 0);
  }
  CHECK(on_a_runtime_thread(
            [] { return fegetround() | fegetexcept() | int(_mm_getcsr() & kFlushAndZeroSubnormals); }) == 0);
  CHECK(_mm_getcsr() == chosen && fegetround() == FE_UPWARD);
}
