#pragma once

#include <array>
#include <string>
#include <vector>

#include "backends/cuda/loader.h"

namespace heddle::cuda {

/// A kernel's machine code. The driver compiles it at once, but can load it into the GPU only while the GPU is idle
/// (activity.h), so loading is left to the first launch.
class Executable final : public backend::Executable {
 public:
  /// `max_registers` is 0 for no limit. Throws compile_failed with the driver's log, and invalid_value if the kernel
  /// has too much shared memory.
  Executable(Loader& loader, const backend::KernelSource& source, const CompiledKernel& compiled,
             uint32_t max_registers);

  const KernelInfo& info() const { return info_; }
  bool prints() const { return needs_.printing; }
  uint32_t attribute(cu::FunctionAttribute which) const;
  uint32_t max_block_threads() const { return max_block_threads_; }
  size_t static_shared_bytes() const { return static_shared_bytes_; }
  size_t max_dynamic_bytes() const { return max_dynamic_bytes_; }

  /// Static shared memory that is too large for the driver's static limit, and so is requested as dynamic.
  size_t extra_dynamic_bytes() const { return extra_dynamic_bytes_; }

  /// Null until it is loaded.
  cu::Function function() const { return function_.load(std::memory_order_acquire); }
  bool is_loaded() const { return function() != nullptr; }

  /// Loads the code if the GPU is idle, without waiting. Returns whether the code is loaded.
  bool try_load() const {
    return is_loaded() || loader_.context().activity().try_when_idle([this] { load(); });
  }

  /// For a launch that is next in its queue. Waits for an idle GPU, loads the code and returns true. However, the
  /// kernel that keeps the GPU busy may be waiting for this very launch. So after a short wait, this runs the launch to
  /// completion in a spare context instead, if it can, and returns false.
  bool load_or_run_aside(const Launch& launch) const;

 private:
  void compile(const std::string& ptx, uint32_t max_registers);
  void load() const;
  cu::Function load_into(Context& context) const;
  void run_in(Context& spare, const Launch& launch) const;

  Loader& loader_;
  const KernelInfo& info_;
  const CudaNeeds needs_;
  std::shared_ptr<cu::LibraryTag> library_;
  cu::Kernel kernel_ = nullptr;
  std::vector<void*> variables_;
  uint32_t max_block_threads_ = 0;
  size_t static_shared_bytes_ = 0;
  size_t extra_dynamic_bytes_ = 0;
  size_t max_dynamic_bytes_ = 0;
  mutable std::atomic<cu::Function> function_ = nullptr;
};

inline const Executable& code_of(const Launch& launch) { return static_cast<const Executable&>(*launch.executable); }

/// A launch's parameters in the driver's format. They point into the Launch, which must outlive them.
class LaunchParameters {
 public:
  LaunchParameters(const Launch& launch, cu::Function function, void* grid_state = nullptr);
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
