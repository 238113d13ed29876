// What the planted faults in HIP share.
#pragma once

#include <hip/hip_runtime.h>

#include "cases.h"

constexpr int kCount = 64;
constexpr size_t kBytes = kCount * sizeof(int);

/// An allocation that lasts for one case. Only its first `set_bytes` are initialised.
struct Ints {
  explicit Ints(size_t set_bytes = kBytes) {
    (void)hipMalloc(&data, kBytes);
    (void)hipMemset(data, 0, set_bytes);
    (void)hipDeviceSynchronize();
  }
  Ints(const Ints&) = delete;
  ~Ints() { (void)hipFree(data); }

  int* data = nullptr;
};
