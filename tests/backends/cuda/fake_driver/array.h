// The fake driver's CUDA arrays.
#pragma once

#include "memory.h"

namespace fake_cuda {

struct Array {
  static constexpr char kKind[] = "array";

  Context* context = nullptr;
  unsigned flags = 0;
  size_t texel_bytes = 0;
  size_t row_bytes = 0, rows = 0, slices = 0;
  std::shared_ptr<Region> memory;
};

using Arrays = Table<cu::Array, Array>;

}  // namespace fake_cuda
