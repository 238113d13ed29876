// The maths library in device code. Clang's headers define the C and C++ overloads in terms of __ocml_* functions,
// which Heddle's device library provides.
#pragma once

#include <heddle/qualifiers.h>
#include <hip/detail/host_defines.h>
#include <hip/detail/standard_types.h>

#ifdef __HIPCC_RTC__
// Clang's headers use these names of the C library, which a hipRTC source must not see.
#define CHAR_BIT __CHAR_BIT__
#define INT_MAX __INT_MAX__
#define INT_MIN (-__INT_MAX__ - 1)
#define NULL nullptr
#define uint32_t __UINT32_TYPE__
#define uint64_t __UINT64_TYPE__
#else
#include <math.h>
#include <stdlib.h>

#include <cmath>
#include <cstdlib>
#endif

extern "C" {
__device__ float __ocml_native_divide_f32(float, float);
__device__ float __ocml_native_exp2_f32(float);
__device__ float __ocml_native_log2_f32(float);
__device__ float __ocml_native_recip_f32(float);
__device__ float __ocml_native_rsqrt_f32(float);
}

// Makes clang's headers declare __fadd_rd and the like, and keeps __fmul_rn from being fused.
#define OCML_BASIC_ROUNDED_OPERATIONS 1
#include <__clang_hip_libdevice_declares.h>

// The AMD GPU builtins that clang's headers call.
#ifndef __HEDDLE_NATIVE_BUILTINS__
HEDDLE_DEVICE float __builtin_amdgcn_exp2f(float x) { return __ocml_native_exp2_f32(x); }
HEDDLE_DEVICE float __builtin_amdgcn_logf(float x) { return __ocml_native_log2_f32(x); }
HEDDLE_DEVICE float __builtin_amdgcn_rcpf(float x) { return __ocml_native_recip_f32(x); }
HEDDLE_DEVICE float __builtin_amdgcn_rsqf(float x) { return __ocml_native_rsqrt_f32(x); }
HEDDLE_DEVICE float __builtin_amdgcn_ldexpf(float x, int exponent) { return __ocml_ldexp_f32(x, exponent); }
HEDDLE_DEVICE double __builtin_amdgcn_ldexp(double x, int exponent) { return __ocml_ldexp_f64(x, exponent); }
#endif

// Rename clang's versions of these, to make way for the ones below, which are faster or (__frsqrt_rn) correctly
// rounded.
#define __fdividef __heddle_clang_fdividef
#define __frsqrt_rn __heddle_clang_frsqrt_rn
#define __log10f __heddle_clang_log10f
#define __logf __heddle_clang_logf
// No back end has an instruction for frexp, so call the device library.
#define __builtin_frexp(x, exponent) __ocml_frexp_f64(x, (__attribute__((opencl_private)) int*)exponent)
#define __builtin_frexpf(x, exponent) __ocml_frexp_f32(x, (__attribute__((opencl_private)) int*)exponent)
#include <__clang_hip_math.h>
#undef __builtin_frexp
#undef __builtin_frexpf
#undef __fdividef
#undef __frsqrt_rn
#undef __log10f
#undef __logf

static HEDDLE_DEVICE float __fdividef(float x, float y) { return __ocml_native_divide_f32(x, y); }
static HEDDLE_DEVICE float __frsqrt_rn(float x) { return static_cast<float>(1.0 / __builtin_sqrt(x)); }
static HEDDLE_DEVICE float __log10f(float x) { return __log2f(x) * 0.30102999566f; }
static HEDDLE_DEVICE float __logf(float x) { return __log2f(x) * 0.69314718056f; }

// clang-format off: each needs the one before it.
#ifndef __HIPCC_RTC__
#include <__clang_cuda_math_forward_declares.h>
#endif
#include <__clang_hip_cmath.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on

#ifdef __HIPCC_RTC__
#undef CHAR_BIT
#undef INT_MAX
#undef INT_MIN
#undef NULL
#undef uint32_t
#undef uint64_t
#endif
