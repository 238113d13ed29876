// From a kernel's bitcode to code that a device runs: out of the kernel cache, or else from heddle-kernelc.
#pragma once

#include <vector>

#include "abi/compile_request.h"
#include "support/container.h"

namespace heddle::jit {

struct Compilation {
  CompiledKernel kernel;  // For the CPU, `code` is empty: it is in `library`.
  /// CPU only: the shared object, loaded, for dlsym. The caller may dlclose it. It is loaded here, not named, because
  /// an entry can be cleared at any moment, and its folder may forbid execution.
  void* library = nullptr;
  double milliseconds = 0;  // How long compile() took.
  bool was_cached = false;
};

class Cache;

/// The one that the settings describe.
Cache user_cache();

/// A hint: the entry may be damaged, or gone a moment later.
bool is_cached(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

/// `modules` holds the kernel's module, then all that it is linked with. Any thread may call this, and several
/// compile at once. Throws compile_failed with the compiler's message, which names the kernel.
Compilation compile(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

}  // namespace heddle::jit
