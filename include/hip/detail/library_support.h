// What lets libraries that fix their warp size as they compile build unmodified. Their own headers come before HIP's
// and name them, so hip_runtime.h reads this each time that it is included.

#if defined(KOKKOS_ARCH_AMD_GFX906) || defined(KOKKOS_ARCH_AMD_GFX908) || defined(KOKKOS_ARCH_AMD_GFX90A) || \
    defined(KOKKOS_ARCH_AMD_GFX940) || defined(KOKKOS_ARCH_AMD_GFX942) || defined(KOKKOS_ARCH_AMD_GFX942_APU)
#define HEDDLE_LIBRARY_WARP_SIZE 64
#elif defined(KOKKOS_ARCH_AMD_GPU) || defined(ROCPRIM_CONFIG_HPP_) || defined(HIPCUB_CONFIG_HPP_)
#define HEDDLE_LIBRARY_WARP_SIZE 32
#endif

// The file's kernels then get warps of that size on every device. rocPRIM reads the macro, and would else take 64.
#if defined(HEDDLE_LIBRARY_WARP_SIZE) && !defined(__AMDGCN_WAVEFRONT_SIZE)
#define __AMDGCN_WAVEFRONT_SIZE HEDDLE_LIBRARY_WARP_SIZE
#if defined(__HIP_DEVICE_COMPILE__) && HEDDLE_LIBRARY_WARP_SIZE == 64
extern "C" inline __attribute__((device, used)) void __heddle_assumes_warps_of_64() {}
#elif defined(__HIP_DEVICE_COMPILE__)
extern "C" inline __attribute__((device, used)) void __heddle_assumes_warps_of_32() {}
#endif
#endif

// These would be AMD's assembly.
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
