// Kernels for the tests on the fake driver, which runs their host-side twins in their place.
#pragma once

#include "api/fixtures.h"
#include "process.h"

namespace fake_cuda {

using namespace conformance;

/// For HeldKernel("linger").
template <int = 0>
__global__ void linger() {}

/// Has append_digit take effect.
inline void define_append_digit() {
  define_kernel("append_digit", [](const Launch& launch) {
    int& number = *static_cast<int*>(reach(launch.gpu, launch.parameter<int*>(0), sizeof(int)));
    number = number * 10 + launch.parameter<int>(1);
    return cu::Result::success;
  });
}

}  // namespace fake_cuda
