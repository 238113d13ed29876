// From a kernel's bitcode to code that a device runs: out of the kernel cache, or else from heddle-kernelc.
#pragma once

#include <functional>
#include <vector>

#include "abi/compile_request.h"
#include "jit/shared_object.h"
#include "support/container.h"

namespace heddle::jit {

struct Compilation {
  CompiledKernel kernel;  // For the CPU, `code` is empty: it is in `library`.
  /// The loaded code, for the CPU only. It is not returned as a path, because a cache entry can be removed at any
  /// moment, and its folder may forbid execution.
  Library library;
  double milliseconds = 0;  // How long compile() took.
  bool may_print = false;   // Whether CPU code may call printf.
  bool was_cached = false;
};

class Cache;

/// The cache that the user's settings select.
Cache user_cache();

/// Only a hint: the entry may be damaged, or gone a moment later.
bool is_cached(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

/// `modules` holds the kernel's module, then all that it is linked with. Several threads may compile at once. Throws
/// compile_failed with the compiler's message, which names the kernel. Throws Status::system for a shortage that may be
/// transient, such as of descriptors.
Compilation compile(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

/// As compile, but returns at once. `receiver` is called on a thread of the runtime's, or never if anything fails. The
/// kernel reaches the cache even if the program ends first. The modules are not needed once this returns.
void compile_in_background(const CompileOptions& options, const std::vector<const ModuleImage*>& modules,
                           std::function<void(Compilation)> receiver);

}  // namespace heddle::jit
