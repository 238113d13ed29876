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
  /// CPU only. It is loaded here, not named, because an entry can be cleared at any moment, and its folder may forbid
  /// execution.
  Library library;
  double milliseconds = 0;  // How long compile() took.
  bool may_print = false;   // For CPU code.
  bool was_cached = false;
};

class Cache;

/// The one that the settings describe.
Cache user_cache();

/// A hint: the entry may be damaged, or gone a moment later.
bool is_cached(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

/// `modules` holds the kernel's module, then all that it is linked with. Any thread may call this, and several
/// compile at once. Throws compile_failed with the compiler's message, which names the kernel. Throws
/// Status::system if the process lacks something that it may have later, such as a descriptor.
Compilation compile(const CompileOptions& options, const std::vector<const ModuleImage*>& modules);

/// The same without waiting. `receiver` is called on a thread of the runtime's, or never if anything fails. The kernel
/// reaches the cache even if the program ends first. The modules are not needed once this returns.
void compile_in_background(const CompileOptions& options, const std::vector<const ModuleImage*>& modules,
                           std::function<void(Compilation)> receiver);

}  // namespace heddle::jit
