// Finds and loads a cuBLAS that suits a GPU, and looks up its functions.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "core/device/device_info.h"

namespace heddle::blas {

/// Opens the newest cuBLAS that suits the GPU and its driver, and returns dlopen's handle. Each of `places` is a folder
/// to try, in which "{}" stands for the major version. An empty one means the loader's own search path. Throws
/// not_found.
void* open_cublas(const DeviceInfo& gpu, const std::vector<std::string>& places);

/// A loaded cuBLAS, which is never unloaded. GPUs of different generations in one machine may need different versions.
class CublasLibrary {
 public:
  /// Throws not_found. `gpu` must outlive all later calls, since its address is the cache's key.
  static CublasLibrary& suited_to(const DeviceInfo& gpu);

  explicit CublasLibrary(void* library) : library_(library) {}

  /// cuBLAS's counterpart of the hipBLAS function `name`, or null. `name` must be a static string, since its address is
  /// the cache's key.
  void* find(const char* name);

 private:
  void* const library_;
  std::mutex mutex_;
  std::map<const char*, void*> known_;  // A cache, because dlsym takes as long as launching a small routine.
};

}  // namespace heddle::blas
