#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "abi/compile_request.h"
#include "core/backend/kernel.h"

namespace heddle::cpu {

class Device;

/// A kernel, compiled for one block shape or for any, and bound to one device's variables.
struct Variant final : backend::Executable {
  std::string name;  // Demangled.
  CpuOptions options;
  CompiledKernel compiled;
  uint32_t warp_size = 0;
  std::shared_ptr<void> library;
  void* entry = nullptr;
  std::vector<void*> variables;
};

class Kernel final : public backend::Kernel {
 public:
  Kernel(Device& device, backend::KernelSource source) : device_(device), source_(std::move(source)) {}

  const backend::Executable& prepare(const LaunchShape& shape) override;
  KernelAttributes attributes() override;
  uint32_t resident_blocks(uint32_t block_threads, size_t shared_bytes) override;

 private:
  /// A program that tries many block shapes gets generic code after this many, instead of a compilation for each.
  static constexpr size_t kSpecializedShapes = 4;

  CpuOptions options_for(const Dimensions& block, bool is_specialized) const;
  const Variant* find(const LaunchShape& shape) const;
  const Variant& compile(const LaunchShape& shape);

  Device& device_;
  const backend::KernelSource source_;
  std::mutex mutex_;
  std::optional<Error> failure_;
  std::array<Variant, kSpecializedShapes + 2> variants_;  // The generic ones: with rows that fill warps, and without.
  std::atomic<size_t> variant_count_ = 0;
};

}  // namespace heddle::cpu
