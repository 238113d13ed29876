// HIP's function and variable qualifiers. A compiler that is not in HIP mode sees ordinary host code.
#pragma once

#include <hip/detail/internal_types.h>

// Thrust undefines the qualifiers unless this include guard of ROCm's is defined.
#define HIP_INCLUDE_HIP_AMD_DETAIL_HOST_DEFINES_H

#ifdef __HIP__

#define __HIP_CLANG_ONLY__ 1
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ inline __attribute__((always_inline))
// __noinline__ is one of clang's keywords in this mode.

#else

#define __HIP_CLANG_ONLY__ 0
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __forceinline__ inline
// Versions of libstdc++ that have <format> use [[__gnu__::__noinline__]], which this macro would break.
#if !__has_include(<format>)
#define __noinline__
#endif

#endif

#define __align__(bytes) __attribute__((aligned(bytes)))

#ifndef __HOST_DEVICE__
#define __HOST_DEVICE__ __host__ __device__
#endif
