// The main function of the core's unit tests.
#include <gtest/gtest.h>

#include <cstdlib>

int main(int count, char** arguments) {
  setenv("HEDDLE_DEVICES", "cpu:2", true);
  setenv("HEDDLE_THREADS", "2", true);
  testing::InitGoogleTest(&count, arguments);
  // A fault lasts for the whole process, so such tests run in a fresh one.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  return RUN_ALL_TESTS();
}
