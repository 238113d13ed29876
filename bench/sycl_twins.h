// The sizes of the work that sycl_bench does both in SYCL and in HIP.
#pragma once

#include <cstddef>

constexpr size_t kSide = 2048;  // Of the stencil's grid.
constexpr size_t kCount = kSide * kSide;
constexpr size_t kOrder = 512;  // Of the matrices.
constexpr size_t kTile = 16;
constexpr int kLaunches = 1000;
