// What the conformance tests share. They use HIP's public interface alone, so they run on every back end.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

/// These compare a call's result with a hipError_t, and print the errors' names if they differ. As in GoogleTest,
/// ASSERT returns from the test and EXPECT goes on.
#define ASSERT_HIP_ERROR(call, expected) ASSERT_PRED_FORMAT2(::conformance::returns, call, expected)
#define EXPECT_HIP_ERROR(call, expected) EXPECT_PRED_FORMAT2(::conformance::returns, call, expected)
#define ASSERT_HIP(call) ASSERT_HIP_ERROR(call, hipSuccess)
#define EXPECT_HIP(call) EXPECT_HIP_ERROR(call, hipSuccess)

/// Throws unless the call succeeds, which fails the running test. It is for constructors and for helpers that return a
/// value, where ASSERT cannot be used.
#define REQUIRE_HIP(call) ::conformance::require_success(call, #call)

/// Skips the test where it cannot apply. The reason is printed.
#define SKIP_UNLESS(condition, reason) \
  if (condition) {                     \
  } else                               \
    GTEST_SKIP() << (reason)

namespace conformance {

inline testing::AssertionResult returns(const char* call, const char*, hipError_t actual, hipError_t expected) {
  if (actual == expected) return testing::AssertionSuccess();
  return testing::AssertionFailure() << call << " gave " << hipGetErrorName(actual) << ", not "
                                     << hipGetErrorName(expected);
}

inline void require_success(hipError_t result, const char* call) {
  if (result != hipSuccess) throw std::runtime_error(std::string(call) + " gave " + hipGetErrorName(result));
}

inline int device_count() {
  int count = 0;
  REQUIRE_HIP(hipGetDeviceCount(&count));
  return count;
}

/// The properties of the current device.
inline hipDeviceProp_t device_properties() {
  int device = 0;
  hipDeviceProp_t properties{};
  REQUIRE_HIP(hipGetDevice(&device));
  REQUIRE_HIP(hipGetDeviceProperties(&properties, device));
  return properties;
}

inline int warp_size() { return device_properties().warpSize; }

/// Waits for the kernels launched so far. Throws if one was refused or failed.
inline void finish_kernels() {
  REQUIRE_HIP(hipGetLastError());
  REQUIRE_HIP(hipDeviceSynchronize());
}

/// Memory on the current device. It converts to a pointer, so it can be passed to kernels and to the API.
template <class T>
class DeviceBuffer {
 public:
  /// Allocates `count` elements, filled with zero bytes.
  explicit DeviceBuffer(size_t count) : count_(count) {
    REQUIRE_HIP(hipMalloc(reinterpret_cast<void**>(&data_), bytes()));
    REQUIRE_HIP(hipMemset(data_, 0, bytes()));
    REQUIRE_HIP(hipStreamSynchronize(nullptr));
  }
  explicit DeviceBuffer(const std::vector<T>& values) : DeviceBuffer(values.size()) {
    REQUIRE_HIP(hipMemcpy(data_, values.data(), bytes(), hipMemcpyHostToDevice));
  }
  DeviceBuffer(const DeviceBuffer&) = delete;
  DeviceBuffer& operator=(const DeviceBuffer&) = delete;
  ~DeviceBuffer() { EXPECT_HIP(hipFree(data_)); }

  T* data() const { return data_; }
  operator T*() const { return data_; }
  size_t size() const { return count_; }
  size_t bytes() const { return count_ * sizeof(T); }

  /// Copies the contents to the host. It uses hipMemcpy, so it waits for the null stream and for blocking streams.
  std::vector<T> read() const {
    std::vector<T> values(count_);
    REQUIRE_HIP(hipMemcpy(values.data(), data_, bytes(), hipMemcpyDeviceToHost));
    return values;
  }

 private:
  T* data_ = nullptr;
  size_t count_;
};

/// Returns {make(0), make(1), ...}, for building inputs and expected results.
template <class Function>
auto tabulate(size_t count, Function make) {
  std::vector<decltype(make(size_t{}))> values;
  values.reserve(count);
  for (size_t index = 0; index < count; ++index) values.push_back(make(index));
  return values;
}

}  // namespace conformance
