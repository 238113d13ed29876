#pragma once

#include "calls.h"

namespace fake_cuda {

const Gpu& gpu_at(cu::Device gpu);

/// Where an attribute is a size, the next numbers give its further dimensions.
size_t attribute(cu::Device gpu, int which);

/// Counts bytes against a GPU's memory for as long as it lives. Refuses with out_of_memory.
class Charge {
 public:
  Charge(cu::Device gpu, size_t bytes);
  Charge(const Charge&) = delete;
  ~Charge();

 private:
  const cu::Device gpu_;
  const size_t bytes_;
};

size_t free_bytes(cu::Device gpu);

}  // namespace fake_cuda
