// Kernels for the tests on the fake driver. The fake cannot run PTX, so it runs a host function in a kernel's place.
#pragma once

#include "api/fixtures.h"
#include "process.h"

namespace fake_cuda {

using namespace conformance;

/// An empty kernel, which HeldKernel("linger") keeps running.
template <int = 0>
__global__ void linger() {}

/// Gives append_digit a body on the fake driver.
inline void define_append_digit() {
  define_kernel("append_digit", [](const Launch& launch) {
    int& number = *static_cast<int*>(reach(launch.gpu, launch.parameter<int*>(0), sizeof(int)));
    number = number * 10 + launch.parameter<int>(1);
    return cu::Result::success;
  });
}

}  // namespace fake_cuda
