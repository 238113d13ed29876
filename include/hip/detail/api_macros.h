// Macros that let one declaration serve both C and C++, and both kinds of default stream.
#pragma once

#include <hip/detail/standard_types.h>
#include <hip/hip_common.h>

#ifdef __cplusplus
#define __HEDDLE_API extern "C" HIP_PUBLIC_API
#define __HEDDLE_DEFAULT(value) = value
#else
#define __HEDDLE_API HIP_PUBLIC_API
#define __HEDDLE_DEFAULT(value)
#endif

// Marks a function that may use the default stream. With -fgpu-default-stream=per-thread, calls link to the variant
// NAME_spt, in which the null stream means hipStreamPerThread. An inline function that calls one must be static,
// because source files may differ in that flag. The variant is declared too, since a program may call it by name.
#if defined(HIP_API_PER_THREAD_DEFAULT_STREAM) || defined(__HIP_API_PER_THREAD_DEFAULT_STREAM__)
#define __HEDDLE_STREAMED(name) \
  __asm__(#name "_spt");        \
  __HEDDLE_API __typeof__(name) name##_spt
#else
#define __HEDDLE_STREAMED(name) \
  ;                             \
  __HEDDLE_API __typeof__(name) name##_spt
#endif
