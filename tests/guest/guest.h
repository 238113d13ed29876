// What the tests in this folder share.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "../hip/check.h"

/// A test whose body runs in a child that has not used the runtime, and must end as `ending` says. Use CHECK in it.
#define GUEST_TEST_ENDING(suite, name, ending)                              \
  static void suite##name();                                                \
  TEST(suite, name) { EXPECT_EXIT((suite##name(), _exit(0)), ending, ""); } \
  static void suite##name()

#define GUEST_TEST(suite, name) GUEST_TEST_ENDING(suite, name, testing::ExitedWithCode(0))

/// Turns the kernel cache off, so that every kernel needs the compiler.
inline void use_no_cache() { setenv("HEDDLE_CACHE_DIR", "/dev/null/none", 1); }

template <class T>
T* managed(size_t count = 1) {
  T* values = nullptr;
  CHECK(hipMallocManaged(&values, count * sizeof(T)) == hipSuccess);
  return values;
}

#ifdef __HIP__
template <int kValue>
__global__ void store(int* place) {
  *place = kValue;
}

/// Launches a kernel that stores kValue, and waits. Each value gives a separate kernel, which is compiled separately.
template <int kValue = 1>
hipError_t launch_store(int* place) {
  store<kValue><<<1, 1>>>(place);
  const hipError_t code = hipGetLastError();
  return code != hipSuccess ? code : hipDeviceSynchronize();
}

template <int kValue = 1>
void run_a_kernel() {
  static int* const place = managed<int>();
  *place = 0;
  CHECK(launch_store<kValue>(place) == hipSuccess && *place == kValue);
}
#endif
