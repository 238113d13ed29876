// What the runtime asks of `heddle-kernelc serve --background`, which answers as in abi/compile_request.h.
#pragma once

#include <string>

#include "abi/compile_request.h"
#include "support/hash.h"

namespace heddle::jit {

/// Any number of these may be sent without waiting for replies. The compiler stores each kernel in the cache itself,
/// and finishes the requests that it has received even if the program has ended.
struct BackgroundRequest {
  CompileRequest request;
  Hash key;
  std::string cache_root;
  uint64_t cache_bytes = 0;

  static void fields(auto& self, auto& visit) { visit(self.request, self.key, self.cache_root, self.cache_bytes); }
};

}  // namespace heddle::jit
