#include "libraries/hipblas/cublas_library.h"

#include <dlfcn.h>

#include <string_view>

#include "support/error.h"

namespace heddle::blas {
namespace {

constexpr uint32_t kOldestMajor = 12;  // The first version with the _64 routines.

/// cuBLAS needs a driver of its own major version or later, and cuBLAS 13 dropped the GPUs before sm_75.
uint32_t newest_major(const DeviceInfo& gpu) {
  const bool is_before_turing = std::pair(gpu.version_major, gpu.version_minor) < std::pair(7U, 5U);
  return is_before_turing ? kOldestMajor : gpu.driver_version / 1000;
}

/// Whether this cuBLAS has no machine code for the GPU, so that the driver must compile what it can from PTX. That is
/// so for sm_100 and later before cuBLAS 12.8.
bool predates_gpu(void* library, uint32_t major, const DeviceInfo& gpu) {
  if (major > 12 || gpu.version_major < 10) return false;
  constexpr int kMinorVersion = 1;
  int minor = 0;
  const auto property = reinterpret_cast<int (*)(int, int*)>(dlsym(library, "cublasGetProperty"));
  return property == nullptr || property(kMinorVersion, &minor) != 0 || minor < 8;
}

std::string path_in(std::string place, uint32_t major) {
  if (const size_t at = place.find("{}"); at != std::string::npos) place.replace(at, 2, std::to_string(major));
  return format("{}libcublas.so.{}", place, major);
}

void* look_up(void* library, std::string_view name) {
  const bool is_wide = name.ends_with("_64");
  const std::string stem = "cu" + std::string(name.substr(3, name.size() - (is_wide ? 6 : 3)));
  const std::string width = is_wide && !stem.ends_with("rotg") && !stem.ends_with("rotmg") ? "_64" : "";
  // Prefer the _v2 name, because some names without it belong to cuBLAS's legacy API.
  void* function = dlsym(library, (stem + "_v2" + width).c_str());
  return function != nullptr ? function : dlsym(library, (stem + width).c_str());
}

}  // namespace

void* open_cublas(const DeviceInfo& gpu, const std::vector<std::string>& places) {
  void* last_resort = nullptr;
  std::string wanted;
  for (uint32_t major = newest_major(gpu); major >= kOldestMajor; --major) {
    wanted += (wanted.empty() ? "" : " or ") + path_in("", major);
    for (const std::string& place : places) {
      void* library = dlopen(path_in(place, major).c_str(), RTLD_NOW | RTLD_LOCAL);
      if (library == nullptr) continue;
      if (!predates_gpu(library, major, gpu)) return library;
      if (last_resort == nullptr) last_resort = library;
    }
  }
  if (last_resort != nullptr) return last_resort;
  fail(Status::not_found,
       "on {} ({}) with a driver for CUDA {}.{}, hipBLAS needs {}. Add its folder to LD_LIBRARY_PATH", gpu.name,
       gpu.architecture, gpu.driver_version / 1000, gpu.driver_version % 1000 / 10, wanted);
}

CublasLibrary& CublasLibrary::suited_to(const DeviceInfo& gpu) {
  static std::mutex mutex;
  static auto& chosen = *new std::map<const DeviceInfo*, CublasLibrary>;
  const std::lock_guard lock(mutex);
  if (const auto found = chosen.find(&gpu); found != chosen.end()) return found->second;
  void* library = open_cublas(gpu, {"", "/usr/local/cuda/lib64/", "/usr/local/cuda-{}/lib64/"});
  return chosen.try_emplace(&gpu, library).first->second;
}

void* CublasLibrary::find(const char* name) {
  const std::lock_guard lock(mutex_);
  void*& function = known_[name];
  return function != nullptr ? function : function = look_up(library_, name);
}

}  // namespace heddle::blas
