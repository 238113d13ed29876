#include <gtest/gtest.h>

#include <cstdio>
#include <sycl/device.hpp>

int main(int count, char** arguments) {
  // CTest takes this for a skip, but only in the configurations whose hardware a machine may lack.
  constexpr int kNoDevice = 77;
  // A forked child has none of the runtime's threads, so death tests must start the program afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&count, arguments);
  try {
    sycl::device::get_devices();
  } catch (const sycl::exception& error) {
    std::fprintf(stderr, "No test ran, because there is no device: %s\n", error.what());
    return kNoDevice;
  }
  return RUN_ALL_TESTS();
}
