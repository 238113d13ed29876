// How the kernel languages' headers mark their own functions. These carry no debug information, so debuggers and
// diagnostics name the user's line.
#pragma once

#define HEDDLE_INLINE inline __attribute__((always_inline))

#ifdef __HIP__
#define HEDDLE_DEVICE __attribute__((device, nodebug)) HEDDLE_INLINE
#define HEDDLE_HOST_DEVICE __attribute__((host, device, nodebug)) HEDDLE_INLINE
#else
#define HEDDLE_DEVICE HEDDLE_INLINE
#define HEDDLE_HOST_DEVICE inline
#endif
