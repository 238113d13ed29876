#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "abi/compile_request.h"
#include "core/module/kernel_identity.h"
#include "core/module/launch.h"
#include "support/container.h"

namespace heddle::backend {

/// All that is needed to compile one kernel for one device. What it points to outlives the Kernel, but the modules'
/// bitcode may be read only within Kernel::prepare and Kernel::attributes.
struct KernelSource {
  const KernelInfo* info = nullptr;
  const KernelIdentity* identity = nullptr;
  std::vector<const ModuleImage*> modules;  // The kernel's own module, then those that it is linked with.
  uint32_t warp_size = 32;                  // The module's warp size if it fixes one, else the device's.
  std::vector<uint32_t> shared_parameters;  // As in CompileOptions.

  /// Returns a variable's address on this device. The first request allocates and initialises the variable, and so
  /// calls back into this back end.
  std::function<void*(const VariableReference&)> address_of;
};

/// Loaded code that is ready to launch. Each back end derives its own.
class Executable {
 public:
  virtual ~Executable() = default;
};

/// One kernel on one device. It is destroyed when its module is, which may be while its launches are pending.
class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Returns code for launches of this shape, which lives as long as the kernel. Every launch calls this, so it must be
  /// quick after the first time. Throws compile_failed; invalid_value if static and dynamic shared memory together
  /// exceed the limit; and out_of_resources if the code cannot run in so large a block.
  virtual const Executable& prepare(const LaunchShape& shape) = 0;

  /// May compile, and throw as prepare does.
  virtual KernelAttributes attributes() = 0;

  /// How many such blocks one compute unit holds at once.
  virtual uint32_t resident_blocks(uint32_t block_threads, size_t shared_bytes) = 0;
};

}  // namespace heddle::backend
