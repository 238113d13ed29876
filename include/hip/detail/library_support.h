// Lets libraries that fix their warp size at compile time (Kokkos, rocPRIM and hipCUB) build unmodified. Each is
// detected by macros that it defines before it includes HIP, so hip_runtime.h reads this file every time it is
// included.

#if defined(KOKKOS_ARCH_AMD_GFX906) || defined(KOKKOS_ARCH_AMD_GFX908) || defined(KOKKOS_ARCH_AMD_GFX90A) || \
    defined(KOKKOS_ARCH_AMD_GFX940) || defined(KOKKOS_ARCH_AMD_GFX942) || defined(KOKKOS_ARCH_AMD_GFX942_APU)
#define HEDDLE_LIBRARY_WARP_SIZE 64
#elif defined(KOKKOS_ARCH_AMD_GPU) || defined(ROCPRIM_CONFIG_HPP_) || defined(HIPCUB_CONFIG_HPP_)
#define HEDDLE_LIBRARY_WARP_SIZE 32
#endif

// The marker function gives this file's kernels that warp size on every device. rocPRIM reads the macro, and without it
// would assume 64.
#if defined(HEDDLE_LIBRARY_WARP_SIZE) && !defined(__AMDGCN_WAVEFRONT_SIZE)
#define __AMDGCN_WAVEFRONT_SIZE HEDDLE_LIBRARY_WARP_SIZE
#if defined(__HIP_DEVICE_COMPILE__) && HEDDLE_LIBRARY_WARP_SIZE == 64
extern "C" inline __attribute__((device, used)) void __heddle_assumes_warps_of_64() {}
#elif defined(__HIP_DEVICE_COMPILE__)
extern "C" inline __attribute__((device, used)) void __heddle_assumes_warps_of_32() {}
#endif
#endif

// Turn off the cache modifiers, which are written in AMD's assembly.
#if defined(ROCPRIM_CONFIG_HPP_) || defined(HIPCUB_CONFIG_HPP_)
#ifndef ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS
#define ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS 0
#endif
#ifndef HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS
#define HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS 0
#endif
#endif
