// What the runtime asks of `heddle-kernelc serve --background`, which answers as in abi/compile_request.h.
#pragma once

#include <string>

#include "abi/compile_request.h"
#include "support/hash.h"

namespace heddle::jit {

/// The compiler takes any number of these ahead of its answers. It stores the kernels itself, and works through what
/// it has taken even when the program has ended.
struct BackgroundRequest {
  CompileRequest request;
  Hash key;
  std::string cache_root;
  uint64_t cache_bytes = 0;

  static void fields(auto& self, auto& visit) { visit(self.request, self.key, self.cache_root, self.cache_bytes); }
};

}  // namespace heddle::jit
