// Finding the cuBLAS that a GPU can run, and its functions.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/device/device_info.h"

namespace heddle::blas {

/// Opens the newest cuBLAS that suits the GPU and its driver, and returns dlopen's handle. Each place is the start of
/// a path, where "{}" stands for the major version, or is empty for the loader's search. Throws not_found.
void* open_cublas(const DeviceInfo& gpu, const std::vector<std::string>& places);

/// Never unloaded. GPUs of different ages in one machine may each have their own.
class CublasLibrary {
 public:
  /// Throws not_found. `gpu` lives for ever.
  static CublasLibrary& suited_to(const DeviceInfo& gpu);

  explicit CublasLibrary(void* library) : library_(library) {}

  /// Null if cuBLAS lacks the function that hipBLAS calls `name`. `name` lives for ever.
  void* find(const char* name);

 private:
  void* const library_;
  std::mutex mutex_;
  std::map<const char*, void*> known_;  // A look-up takes as long as a small routine's launch.
};

}  // namespace heddle::blas
