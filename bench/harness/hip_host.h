// Buffers, launches and copies over HIP's runtime API, or over CUDA's under HIP's names.
#pragma once

#ifdef BENCH_CUDA
#include "cuda_names.h"
#else
#include <hip/hip_runtime.h>
#endif

#include "common.h"

// Kernels use these because OpenCL C needs address spaces on pointers, and is fastest with its own global id.
#define GLOBAL
#define SHARED
#define GLOBAL_ID(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)

#define CHECK(call)                                                                                      \
  do {                                                                                                   \
    if (hipError_t error = (call); error != hipSuccess) fail("%s: %s", #call, hipGetErrorString(error)); \
  } while (0)

#define LAUNCH(kernel, grid, block, ...) hipLaunchKernelGGL(kernel, dim3(grid), dim3(block), 0, nullptr, __VA_ARGS__)

void synchronize() {
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
}

/// Device memory. Without initial values it is all ones (NaN, -1), so a missed store shows.
template <class T>
class Buffer {
 public:
  explicit Buffer(size_t count) : count_(count) {
    CHECK(hipMalloc(reinterpret_cast<void**>(&data_), count * sizeof(T)));
    device_bytes += count * sizeof(T);
    fill(0xff);
  }
  explicit Buffer(const std::vector<T>& values) : Buffer(values.size()) { write(values); }
  Buffer(const Buffer&) = delete;
  ~Buffer() { CHECK(hipFree(data_)); }

  T* get() const { return data_; }
  void fill(unsigned char byte) { CHECK(hipMemset(data_, byte, count_ * sizeof(T))); }
  void write(const std::vector<T>& values) {
    CHECK(hipMemcpy(data_, values.data(), count_ * sizeof(T), hipMemcpyHostToDevice));
  }
  std::vector<T> read() const {
    std::vector<T> values(count_);
    CHECK(hipMemcpy(values.data(), data_, count_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  size_t count_;
  T* data_ = nullptr;
};

inline void copy_2d(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height) {
  CHECK(hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, hipMemcpyDeviceToDevice, nullptr));
}
