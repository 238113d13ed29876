// Loads and unloads libraries that hold kernels. A library that stays loaded must still work while the program exits.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <initializer_list>

#include "check.h"

namespace {

using Start = const void* (*)(int*);

int* result = nullptr;
Start start = nullptr;

void* open_plugin(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  CHECK(library != nullptr);
  start = reinterpret_cast<Start>(dlsym(library, "start"));
  return library;
}

int finished_result() {
  CHECK(hipDeviceSynchronize() == hipSuccess);
  return *result;
}

void launch_at_exit() {
  start(result);
  CHECK(finished_result() == 11);
}

}  // namespace

int main(int count, char** paths) {
  CHECK(count == 3 && hipMallocManaged(&result, sizeof *result) == hipSuccess);
  for (const int version : {1, 2, 1, 2}) {
    void* library = open_plugin(paths[version]);
    const void* kernel = start(result);
    CHECK(dlclose(library) == 0);
    CHECK(finished_result() == version * 10 + 1);
    CHECK(hipLaunchKernel(kernel, 1, 1, nullptr) == hipErrorInvalidDeviceFunction);
  }
  // Set before the library opens, so it runs after the library's own exit handlers.
  CHECK(atexit(launch_at_exit) == 0);
  open_plugin(paths[1]);
}
