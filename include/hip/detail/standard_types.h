// The C library's basic types. hipRTC's built-in headers declare only size_t, so that a source may define the others.
#pragma once

#ifdef __HIPCC_RTC__
typedef __SIZE_TYPE__ size_t;
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif

typedef __SIZE_TYPE__ __hip_size_t;
typedef signed char __hip_int8_t;
typedef short __hip_int16_t;
typedef int __hip_int32_t;
typedef long long __hip_int64_t;
typedef unsigned char __hip_uint8_t;
typedef unsigned short __hip_uint16_t;
typedef unsigned int __hip_uint32_t;
typedef unsigned long long __hip_uint64_t;
