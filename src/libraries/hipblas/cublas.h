// Runs routines on an NVIDIA GPU, through cuBLAS.
#pragma once

#include <memory>
#include <mutex>

#include "core/queue/command.h"
#include "libraries/hipblas/cublas_library.h"
#include "libraries/hipblas/handle.h"

namespace heddle::blas {

/// A cuBLAS handle. Creating one is slow and destroying one waits for the GPU, so released handles are kept for reuse.
class Cublas : public std::enable_shared_from_this<Cublas> {
 public:
  /// Throws not_found if cuBLAS is missing or does not start.
  static std::shared_ptr<Cublas> acquire(Device& device);

  Cublas(Device& device, CublasLibrary& library, void* handle) : device_(device), library_(library), handle_(handle) {}
  ~Cublas();

  Device& device() const { return device_; }
  LibraryCall command(const std::shared_ptr<const Call>& call, const Modes& modes, bool is_for_graph);

 private:
  void enqueue(const Call& call, const Modes& modes, void* stream, void* workspace);

  Device& device_;
  CublasLibrary& library_;
  void* const handle_;
  std::mutex mutex_;
};

}  // namespace heddle::blas
