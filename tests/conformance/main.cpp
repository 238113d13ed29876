#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include <cstdio>

namespace {

// CTest takes this for a skip, but only in the configurations whose hardware a machine may lack.
constexpr int kNoDevice = 77;

/// Keeps what one test leaves in the thread's state from failing the next.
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
