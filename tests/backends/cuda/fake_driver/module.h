// What a launch needs to know about a loaded kernel.
#pragma once

#include "memory.h"
#include "ptx.h"

namespace fake_cuda {

struct Function {
  static constexpr char kKind[] = "function";

  Context* context = nullptr;
  std::string name;
  PtxEntry entry;
  size_t registers = 0;
  size_t shared_bytes = 0;
  size_t max_dynamic_shared_bytes = 0;
  bool prints = false;
  bool allocates = false;

  size_t max_block_threads() const;
  size_t blocks_per_multiprocessor(size_t block_threads, size_t dynamic_shared_bytes) const;
};

using Functions = Table<cu::Function, Function>;

}  // namespace fake_cuda
