// The declarations that a hipRTC program gets without including anything.
#pragma once

#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>
#include <hip/hip_math_constants.h>
#include <hip/hip_runtime.h>

// Defined last, because clang's own headers would take it to mean that there is no standard library.
#define __HIPCC_RTC__ 1
