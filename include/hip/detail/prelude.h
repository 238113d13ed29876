// The driver includes this before every HIP file. It provides the qualifiers, and the C and C++ libraries in device
// code.
#pragma once
#pragma clang system_header

#ifdef __HIP__

#include <heddle/qualifiers.h>
#include <heddle/service_primitives.h>
#include <hip/detail/builtin_overloads.h>
#include <hip/detail/host_defines.h>

// These must come before the standard headers, whose using-declarations then bring them into std.
extern "C" {
__device__ void* malloc(__SIZE_TYPE__ bytes);
__device__ void free(void* address);
__device__ int printf(const char* format, ...);
}

static HEDDLE_DEVICE __attribute__((noreturn)) void abort() { __heddle_abort(); }

static HEDDLE_DEVICE __attribute__((noreturn)) void __assert_fail(const char* condition, const char* file,
                                                                  unsigned line, const char* function) {
  __heddle_assert_fail(condition, file, line, function);
}

static HEDDLE_DEVICE void* memcpy(void* to, const void* from, __SIZE_TYPE__ bytes) {
  return __builtin_memcpy(to, from, bytes);
}

static HEDDLE_DEVICE void* memset(void* to, int byte, __SIZE_TYPE__ bytes) { return __builtin_memset(to, byte, bytes); }

#include <hip/detail/math.h>

// Clang's wrappers of these two headers add the device overloads. Its <complex> does too, but takes as long to parse as
// everything else together, so it is left for the program to include.
#ifndef __HIPCC_RTC__
#include <algorithm>
#include <new>
#endif

#endif
