// Usage: hiprtc NUMBER
// Prints the seconds that hipRTC takes to compile a small source. Each NUMBER gives a different source.
#include <hip/hiprtc.h>

#include <chrono>
#include <cstdio>
#include <string>

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::string source = "constexpr int kFactor = " + std::string(arguments[1]) + R"(;
    template <class T>
    __global__ void scale(const T* in, T* out, size_t count) {
      const size_t index = blockIdx.x * blockDim.x + threadIdx.x;
      if (index < count) out[index] = kFactor * sqrt(in[index]);
    })";

  const auto start = std::chrono::steady_clock::now();
  hiprtcProgram program = nullptr;
  const char* name = nullptr;
  if (hiprtcCreateProgram(&program, source.c_str(), "scale.hip", 0, nullptr, nullptr) != HIPRTC_SUCCESS ||
      hiprtcAddNameExpression(program, "scale<float>") != HIPRTC_SUCCESS ||
      hiprtcCompileProgram(program, 0, nullptr) != HIPRTC_SUCCESS ||
      hiprtcGetLoweredName(program, "scale<float>", &name) != HIPRTC_SUCCESS) {
    std::fputs("hipRTC could not compile the source\n", stderr);
    return 1;
  }
  std::printf("%f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return hiprtcDestroyProgram(&program);
}
