// A hipBLAS handle's settings, and the path through which every routine runs.
#pragma once

#include <cstdint>
#include <span>

#include "libraries/hipblas/call.h"

namespace heddle::blas {

/// What a program may set on a handle.
struct Modes {
  hipStream_t stream = nullptr;
  hipblasPointerMode_t pointers = HIPBLAS_POINTER_MODE_HOST;
  hipblasMath_t maths = HIPBLAS_DEFAULT_MATH;
  hipblasAtomicsMode_t atomics = HIPBLAS_ATOMICS_NOT_ALLOWED;
};

/// Submits the routine to the handle's stream. Waits for it only if it writes a result to host memory.
hipblasStatus_t run(const Routine& routine, hipblasHandle_t handle, std::span<const int64_t> arguments);

}  // namespace heddle::blas
