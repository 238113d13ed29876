// Decides whether the tests for a real GPU are skipped.
#pragma once

#include <dlfcn.h>

/// Whether NVIDIA's driver is missing or finds no GPU. It does not ask Heddle, so a GPU that is there and that Heddle
/// cannot use fails the tests, and so does a driver that does not start.
inline bool machine_has_no_gpu() {
  constexpr int kStubLibrary = 34;  // The toolkit's, which is only for linking.
  constexpr int kNoDevice = 100;
  void* driver = dlopen("libcuda.so.1", RTLD_LAZY);
  if (driver == nullptr) return true;
  const auto start = reinterpret_cast<int (*)(unsigned)>(dlsym(driver, "cuInit"));
  const int result = start != nullptr ? start(0) : 0;
  return result == kNoDevice || result == kStubLibrary;
}
