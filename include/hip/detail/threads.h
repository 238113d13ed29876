// The built-in variables (threadIdx and the like), barriers, fences, clocks and traps.
#pragma once

#include <heddle/primitives.h>
#include <heddle/qualifiers.h>
#include <heddle/service_primitives.h>
#include <hip/detail/dim3.h>
#include <hip/hip_vector_types.h>

#ifndef __HIPCC_RTC__
#include <hip/hip_runtime_api.h>
#endif

#define HEDDLE_COORDINATE(primitive, axis)                                      \
  static HEDDLE_DEVICE unsigned __get_##axis() { return primitive##_##axis(); } \
  __declspec(property(get = __get_##axis)) unsigned axis;

#define HEDDLE_BUILTIN_VARIABLE(name, primitive)                    \
  struct __hip_builtin_##name##_t {                                 \
    HEDDLE_COORDINATE(primitive, x)                                 \
    HEDDLE_COORDINATE(primitive, y)                                 \
    HEDDLE_COORDINATE(primitive, z)                                 \
    HEDDLE_DEVICE operator dim3() const { return dim3(x, y, z); }   \
    HEDDLE_DEVICE operator uint3() const { return uint3(x, y, z); } \
  };                                                                \
  constexpr __hip_builtin_##name##_t name = {};

HEDDLE_BUILTIN_VARIABLE(threadIdx, __heddle_thread_id)
HEDDLE_BUILTIN_VARIABLE(blockIdx, __heddle_block_id)
HEDDLE_BUILTIN_VARIABLE(blockDim, __heddle_block_size)
HEDDLE_BUILTIN_VARIABLE(gridDim, __heddle_grid_size)
#undef HEDDLE_BUILTIN_VARIABLE
#undef HEDDLE_COORDINATE

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#ifdef __HEDDLE_WARP_SIZE__
constexpr int warpSize = __HEDDLE_WARP_SIZE__;
#else
struct __hip_builtin_warpSize_t {
  HEDDLE_DEVICE operator int() const { return static_cast<int>(__heddle_warp_size()); }
};
constexpr __hip_builtin_warpSize_t warpSize = {};
#endif

// This is a macro because clang already has an NVIDIA builtin named __syncthreads.
#define __syncthreads __heddle_barrier

HEDDLE_DEVICE void __named_sync() { __heddle_barrier(); }
HEDDLE_DEVICE int __syncthreads_count(int vote) { return static_cast<int>(__heddle_barrier_count(vote != 0)); }
HEDDLE_DEVICE int __syncthreads_and(int vote) { return __heddle_barrier_count(vote == 0) == 0; }
HEDDLE_DEVICE int __syncthreads_or(int vote) { return __heddle_barrier_count(vote != 0) != 0; }

HEDDLE_DEVICE void __threadfence_block() { __heddle_fence(__ATOMIC_SEQ_CST, __heddle_scope_block); }
HEDDLE_DEVICE void __threadfence() { __heddle_fence(__ATOMIC_SEQ_CST, __heddle_scope_device); }
HEDDLE_DEVICE void __threadfence_system() { __heddle_fence(__ATOMIC_SEQ_CST, __heddle_scope_system); }

HEDDLE_DEVICE long long clock64() { return static_cast<long long>(__heddle_clock()); }
HEDDLE_DEVICE long long clock() { return clock64(); }
HEDDLE_DEVICE long long __clock64() { return clock64(); }
HEDDLE_DEVICE long long __clock() { return clock64(); }
HEDDLE_DEVICE long long wall_clock64() { return static_cast<long long>(__heddle_wall_clock()); }

HEDDLE_DEVICE __attribute__((noreturn)) void __trap() { __heddle_abort(); }

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

#ifdef __HIP_DEVICE_COMPILE__
#define HEDDLE_IN_DEVICE_PASS 1
#else
#define HEDDLE_IN_DEVICE_PASS 0
#endif
#define __HIP_ARCH_HAS_3DGRID__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_DOUBLES__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_DYNAMIC_PARALLEL__ 0
#define __HIP_ARCH_HAS_FLOAT_ATOMIC_ADD__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_GLOBAL_FLOAT_ATOMIC_EXCH__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_GLOBAL_INT32_ATOMICS__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_GLOBAL_INT64_ATOMICS__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_FLOAT_ATOMIC_EXCH__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_INT32_ATOMICS__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SHARED_INT64_ATOMICS__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SURFACE_FUNCS__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_SYNC_THREAD_EXT__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_THREAD_FENCE_SYSTEM__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_BALLOT__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_FUNNEL_SHIFT__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_SHUFFLE__ HEDDLE_IN_DEVICE_PASS
#define __HIP_ARCH_HAS_WARP_VOTE__ HEDDLE_IN_DEVICE_PASS
