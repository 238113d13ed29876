// The qualifiers that the kernel languages' headers put on their own functions. Such functions have no debug
// information, so debuggers and diagnostics show the user's line.
#pragma once

#define HEDDLE_INLINE inline __attribute__((always_inline))

#ifdef __HIP__
#define HEDDLE_DEVICE __attribute__((device, nodebug)) HEDDLE_INLINE
#define HEDDLE_HOST_DEVICE __attribute__((host, device, nodebug)) HEDDLE_INLINE
#else
#define HEDDLE_DEVICE HEDDLE_INLINE
#define HEDDLE_HOST_DEVICE inline
#endif
