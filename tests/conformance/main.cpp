// The main function of the HIP conformance programs.
#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstdio>

namespace {

// The exit status when there is no device. CTest counts it as a skip, but only in configurations marked OPTIONAL.
constexpr int kNoDevice = 77;

/// Resets the current device and the last error before each test, so that one test cannot fail the next.
class FreshState : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override {
    (void)hipSetDevice(0);
    (void)hipGetLastError();
  }
};

}  // namespace

int main(int count, char** arguments) {
  // A forked child has none of the runtime's threads, so death tests must start the program afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&count, arguments);

  int devices = 0;
  if (const hipError_t error = hipGetDeviceCount(&devices); error != hipSuccess) {
    std::fprintf(stderr, "No test ran, because there is no device: %s\n", hipGetErrorName(error));
    return kNoDevice;
  }
  testing::UnitTest::GetInstance()->listeners().Append(new FreshState);
  return RUN_ALL_TESTS();
}
