// Compiles a kernel with hipRTC, and runs it.
#include <hip/hip_runtime.h>
#include <hip/hiprtc.h>

#include <cstdio>
#include <vector>

int main() {
  const char* source = R"(extern "C" __global__ void count(int* total) { atomicAdd(total, 1); })";
  hiprtcProgram program = nullptr;
  size_t size = 0;
  if (hiprtcCreateProgram(&program, source, "count.hip", 0, nullptr, nullptr) != HIPRTC_SUCCESS ||
      hiprtcCompileProgram(program, 0, nullptr) != HIPRTC_SUCCESS ||
      hiprtcGetCodeSize(program, &size) != HIPRTC_SUCCESS)
    return 1;

  std::vector<char> code(size);
  hipModule_t module = nullptr;
  hipFunction_t count = nullptr;
  int* total = nullptr;
  if (hiprtcGetCode(program, code.data()) != HIPRTC_SUCCESS || hipModuleLoadData(&module, code.data()) != hipSuccess ||
      hipModuleGetFunction(&count, module, "count") != hipSuccess ||
      hipMallocManaged(&total, sizeof *total) != hipSuccess)
    return 2;

  *total = 0;
  void* arguments[] = {static_cast<void*>(&total)};
  if (hipModuleLaunchKernel(count, 2, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr) != hipSuccess ||
      hipDeviceSynchronize() != hipSuccess)
    return 3;
  std::printf("hipRTC's kernel counted %d threads\n", *total);
  return *total == 128 ? 0 : 4;
}
