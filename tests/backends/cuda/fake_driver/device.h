// The attributes of the fake GPUs, and the accounting of their memory.
#pragma once

#include "calls.h"

namespace fake_cuda {

const Gpu& gpu_at(cu::Device gpu);

/// Returns an attribute by the driver's number. The dimensions of a size have consecutive numbers.
size_t attribute(cu::Device gpu, int which);

/// Counts bytes against a GPU's memory for as long as the object lives. If they do not fit, the call fails with
/// out_of_memory.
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
