// Device memory for the tests of the BLAS libraries.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <complex>
#include <functional>
#include <memory>
#include <vector>

#include "../matrix.h"

#define OK(call) EXPECT_EQ(int(call), 0)

template <class T>
class Buffer {
 public:
  Buffer(const std::vector<T>& values) : count_(values.size()) {
    void* memory = nullptr;
    OK(hipMalloc(&memory, count_ * sizeof(T)));
    data_.reset(static_cast<T*>(memory), [](T* old) { OK(hipFree(old)); });
    OK(hipMemcpy(memory, values.data(), count_ * sizeof(T), hipMemcpyHostToDevice));
  }
  Buffer(std::initializer_list<T> values) : Buffer(std::vector<T>(values)) {}

  T* get() const { return data_.get(); }
  /// For a library's own complex or 16-bit type.
  Pointer any() const { return {get()}; }

  std::vector<T> read() const {
    std::vector<T> values(count_);
    OK(hipDeviceSynchronize());
    OK(hipMemcpy(values.data(), get(), count_ * sizeof(T), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  size_t count_;
  std::shared_ptr<T> data_;
};

/// Small whole numbers, which every type holds exactly.
inline std::vector<float> numbers(size_t count, unsigned seed) {
  std::vector<float> values(count);
  for (float& value : values) value = float((seed = seed * 1664525 + 1013904223) >> 16 & 7) - 3;
  return values;
}

template <class T>
testing::AssertionResult are_close(const std::vector<T>& found, const std::vector<T>& expected,
                                   double tolerance = 1e-4) {
  for (size_t index = 0; index < expected.size(); ++index) {
    if (std::abs(found.at(index) - expected[index]) <= tolerance * (1 + std::abs(expected[index]))) continue;
    return testing::AssertionFailure() << "element " << index << " is " << found[index] << ", not " << expected[index];
  }
  return testing::AssertionSuccess();
}

/// Captures what `submit` puts on a stream, and runs that graph twice.
inline void capture_and_run_twice(const std::function<void(hipStream_t)>& submit) {
  hipStream_t stream = nullptr;
  hipGraph_t graph = nullptr;
  hipGraphExec_t executable = nullptr;
  OK(hipStreamCreate(&stream));
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  submit(stream);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphDestroy(graph));
  for (int turn = 0; turn < 2; ++turn) OK(hipGraphLaunch(executable, stream));
  OK(hipGraphExecDestroy(executable));
  OK(hipStreamSynchronize(stream));
  OK(hipStreamDestroy(stream));
}
