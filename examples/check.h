#pragma once

#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>

/// Ends the program with the place and the reason if a HIP call fails.
#define CHECK(call) check_result(call, __FILE__, __LINE__)

inline void check_result(hipError_t result, const char* file, int line) {
  if (result == hipSuccess) return;
  std::fprintf(stderr, "%s:%d: %s\n", file, line, hipGetErrorString(result));
  std::exit(1);
}
