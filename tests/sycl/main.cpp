// The main function of the SYCL conformance program.
#include <gtest/gtest.h>

#include <cstdio>
#include <sycl/device.hpp>

int main(int count, char** arguments) {
  // A forked child has none of the runtime's threads, so death tests must start the program afresh.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&count, arguments);
  try {
    sycl::device::get_devices();
  } catch (const sycl::exception& error) {
    std::fprintf(stderr, "No test ran, because there is no device: %s\n", error.what());
    return 1;
  }
  return RUN_ALL_TESTS();
}
