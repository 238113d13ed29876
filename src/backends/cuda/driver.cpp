#include "backends/cuda/driver.h"

#include <dlfcn.h>

#include "abi/cuda_kernel.h"
#include "support/error.h"

namespace heddle::cuda::cu {
namespace {

template <class Signature>
void resolve(void* library, Symbol<Signature>& symbol) {
  symbol.function = reinterpret_cast<Signature*>(dlsym(library, symbol.name));
  if (symbol.function == nullptr) fail(Status::no_device, "NVIDIA's driver lacks {}", symbol.name);
}

}  // namespace

uint32_t load_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) fail(Status::no_device, "NVIDIA's driver cannot be loaded: {}", dlerror());

  // Check the version first, because an old driver lacks some of the other symbols.
  int version = 0;
  resolve(library, cuGetErrorString);
  resolve(library, cuDriverGetVersion);
  if (const Result result = cuDriverGetVersion(&version); result != Result::success)
    fail(Status::no_device, "NVIDIA's driver does not start: {}", describe(cuDriverGetVersion.name, result));
  if (version < static_cast<int>(kMinDriverVersion)) {
    fail(Status::no_device, "NVIDIA's driver supports CUDA {}.{}, and Heddle needs {}.0 or later", version / 1000,
         version % 1000 / 10, kMinDriverVersion / 1000);
  }

#define HEDDLE_CUDA_RESOLVE(name, ...) resolve(library, name);
  HEDDLE_CUDA_SYMBOLS(HEDDLE_CUDA_RESOLVE)
#undef HEDDLE_CUDA_RESOLVE

  const Result result = cuInit(0);
  if (result != Result::success)
    fail(Status::no_device, "NVIDIA's driver does not start: {}", describe(cuInit.name, result));
  return version;
}

std::string describe(const char* function, Result result) {
  const char* text = nullptr;
  cuGetErrorString(result, &text);
  return format("{}: {} (error {})", function, text != nullptr ? text : "unknown error", static_cast<int>(result));
}

}  // namespace heddle::cuda::cu
