#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "core/backend/kernel.h"
#include "core/module/variants.h"
#include "core/queue/command.h"

namespace heddle::cpu {

class Device;

/// A kernel, compiled for one block shape or for any, and bound to one device's variables.
struct Variant final : backend::Executable {
  std::string name;  // KernelIdentity::name.
  CpuOptions options;
  CompiledKernel compiled;
  uint32_t warp_size = 0;
  std::shared_ptr<void> library;
  void* entry = nullptr;
  std::vector<void*> variables;
  bool may_print = false;

  /// The code for one block shape, which is compiled in the background while this variant, for any shape, stands in for
  /// it. Both give bit-identical results.
  struct Successor {
    std::unique_ptr<const Variant> variant;
    std::atomic<bool> is_ready = false;
    // The fork_depth() of the process that requested it, since a forked child must request it again.
    std::atomic<unsigned> asked_at_depth = UINT32_MAX;
  };
  std::shared_ptr<Successor> successor;

  /// The successor if it is ready, and otherwise null.
  const Variant* better() const {
    return successor && successor->is_ready.load(std::memory_order_acquire) ? successor->variant.get() : nullptr;
  }
};

inline bool may_print(const Command& command) {
  const auto* launch = std::get_if<Launch>(&command.work);
  return launch != nullptr && static_cast<const Variant*>(launch->executable)->may_print;
}

class Kernel final : public backend::Kernel {
 public:
  Kernel(Device& device, backend::KernelSource source) : device_(device), source_(std::move(source)) {}

  const backend::Executable& prepare(const LaunchShape& shape) override;
  KernelAttributes attributes() override;
  uint32_t resident_blocks(uint32_t block_threads, size_t shared_bytes) override;

 private:
  /// A program that tries many block shapes gets generic code after this many, instead of a compilation for each.
  static constexpr size_t kSpecializedShapes = 4;

  VariantKey key_for(const LaunchShape& shape) const;
  CompileOptions options_for(const VariantKey& key) const;
  CompileOptions successor_options(const VariantKey& key) const;
  std::unique_ptr<Variant> build(const VariantKey& key) const;
  std::unique_ptr<Variant> compile(const CompileOptions& options) const;
  void compile_successor(const Variant& stand_in, const VariantKey& key) const;

  Device& device_;
  const backend::KernelSource source_;
  Variants<Variant> variants_;
};

}  // namespace heddle::cpu
