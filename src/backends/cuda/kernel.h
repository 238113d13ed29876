#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "backends/cuda/context.h"

namespace heddle::cuda {

/// Loads PTX into one GPU.
class Loader {
 public:
  Loader(Context& context, CudaOptions options) : context_(context), options_(options) {}

  Context& context() const { return context_; }
  const CudaOptions& options() const { return options_; }

  /// `max_registers` is 0 for no limit. Throws compile_failed with the driver's log.
  cu::Module load(const std::string& kernel, const std::string& ptx, uint32_t max_registers);

  /// Unloading must wait for pending launches, which the end of a program must not. So the next load does it.
  void retire(cu::Module module);

 private:
  void unload_retired();

  Context& context_;
  const CudaOptions options_;
  std::mutex mutex_;
  std::vector<cu::Module> retired_;
};

std::unique_ptr<backend::Kernel> create_kernel(Loader& loader, backend::KernelSource source);

/// A launch as the driver takes it. It points into the Launch.
class LaunchParameters {
 public:
  explicit LaunchParameters(const Launch& launch, void* grid_state = nullptr);
  LaunchParameters(const LaunchParameters&) = delete;
  LaunchParameters& operator=(const LaunchParameters&) = delete;

  const cu::KernelNode& node() const { return node_; }

 private:
  std::array<void*, 32> few_;
  std::vector<void*> many_;
  void* grid_state_;
  cu::KernelNode node_;
};

}  // namespace heddle::cuda
