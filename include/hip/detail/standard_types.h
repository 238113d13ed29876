// The C library's basic types. hipRTC's built-in headers declare only size_t, so that a source may define the others.
#pragma once

#ifdef __HIPCC_RTC__
typedef __SIZE_TYPE__ size_t;
#else
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#endif
