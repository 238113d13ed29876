#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "core/module/kernel_identity.h"
#include "core/module/launch.h"
#include "support/container.h"

namespace heddle {

class Module;

/// One kernel of a module, on every device. Module::kernel makes it.
class Kernel {
 public:
  Kernel(Module& module, const ModuleImage& image, const KernelInfo& info, std::vector<uint32_t> shared_parameters);
  ~Kernel();

  Module& module() const { return module_; }
  const KernelInfo& info() const { return info_; }
  const KernelIdentity& identity() const { return identity_; }

  /// Packs arguments from an array with a pointer to each. Throws invalid_value if the array or an element is null.
  Arguments pack(const void* const* values) const;

  /// Copies arguments that are packed already. Throws invalid_value if the bytes end before the last parameter does.
  Arguments pack_buffer(std::span<const std::byte> bytes) const;

  /// Checks the shape, and compiles what it needs the first time. Throws:
  ///  - invalid_launch_shape for a zero dimension, a block or grid beyond the device, or 2^32 threads along an axis;
  ///  - invalid_launch_shape too for a cooperative launch whose blocks cannot all run at once;
  ///  - invalid_value for too much shared memory, or arguments of the wrong size;
  ///  - out_of_resources for a block beyond the kernel's launch bounds, or too large for its code;
  ///  - not_found for an import that nothing defines, and compile_failed.
  Launch launch(Device& device, const LaunchShape& shape, const Arguments& arguments);

  /// Both may compile, and throw as launch does.
  KernelAttributes attributes(Device& device);
  uint32_t resident_blocks(Device& device, uint32_t block_threads, size_t shared_bytes);
  /// Whether all the blocks could run at once. It may compile too.
  bool can_cooperate(Device& device, const LaunchShape& shape);

 private:
  struct Instance;

  Instance& instance(Device& device);

  Module& module_;
  const ModuleImage& image_;
  const KernelInfo& info_;
  const KernelIdentity identity_;
  const std::vector<uint32_t> shared_parameters_;
  std::mutex mutex_;
  std::atomic<Instance*> instances_ = nullptr;  // A list that only grows, so that launches read it with no lock.
};

}  // namespace heddle
