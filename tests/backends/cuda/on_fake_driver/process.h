// The runtime opens its devices once, and a fault lasts. So each test on the fake driver has a process of its own, in
// which it may first set up fake_cuda::machine() and the environment.
#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <memory>
#include <string>

#include "../fake_driver/control.h"

#define PROCESS_TEST(suite, name)                                                  \
  static void suite##_##name();                                                    \
  TEST(suite, name) { EXPECT_TRUE(::fake_cuda::passes_in_child(suite##_##name)); } \
  static void suite##_##name()

namespace fake_cuda {

/// The child also fails if it crashes or hangs. The caller must not have used the runtime.
testing::AssertionResult passes_in_child(const std::function<void()>& body);

/// Whether the condition comes true within a generous time.
bool eventually(const std::function<bool()>& condition);

/// Keeps the kernels whose names contain `name` running until it is released or destroyed.
class HeldKernel {
 public:
  explicit HeldKernel(const std::string& name);
  HeldKernel(const HeldKernel&) = delete;
  ~HeldKernel() { release(); }

  /// The kernels end with this result, which may be a fault.
  void release(cu::Result result = cu::Result::success);

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace fake_cuda
