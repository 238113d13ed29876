#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstring>
#include <vector>

/// An array of zeros that the host and every device can use.
template <class T>
class Managed {
 public:
  explicit Managed(size_t size) : size_(size) {
    EXPECT_EQ(hipMallocManaged(&data_, size * sizeof(T)), hipSuccess);
    std::memset(static_cast<void*>(data_), 0, size * sizeof(T));
  }
  Managed(const Managed&) = delete;
  ~Managed() { EXPECT_EQ(hipFree(data_), hipSuccess); }

  T* data() const { return data_; }

  /// The contents, once the current device has finished its work.
  std::vector<T> finished() const {
    EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
    return {data_, data_ + size_};
  }

 private:
  T* data_ = nullptr;
  size_t size_;
};
