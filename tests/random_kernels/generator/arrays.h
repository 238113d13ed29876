// The interpreter's memory: the contents of a kernel's arrays during one launch.
#pragma once

#include "tree.h"

namespace random_kernels {

/// An access throws Undefined if it lies outside its array, or reads shared memory that nothing wrote.
class Memory {
 public:
  Memory(const std::vector<Array>& arrays, unsigned threads);

  /// Renews shared and private memory.
  void begin_block();

  Space space_of(uint64_t address) const { return arrays_[array_of(address)].space; }
  uint64_t read(uint64_t address, Scalar scalar, unsigned thread) const;
  void write(uint64_t address, Scalar scalar, unsigned thread, uint64_t value);

  /// The global arrays, one after another as a kernel finds them.
  std::vector<uint8_t> global_bytes() const;

 private:
  struct Contents {
    std::vector<uint8_t> bytes;
    std::vector<bool> is_written;
  };

  size_t array_of(uint64_t address) const;
  size_t offset_of(uint64_t address, Scalar scalar, unsigned thread) const;

  const std::vector<Array>& arrays_;
  unsigned threads_;
  std::vector<Contents> contents_;
};

}  // namespace random_kernels
