// What the stress tests add to the conformance suite's helpers.
#pragma once

#include "api/fixtures.h"

/// Any error code will do, but it must also become the thread's last error, which this check clears.
#define EXPECT_REFUSED(call) EXPECT_PRED_FORMAT1(::conformance::is_refused, call)

/// Runs a statement in a new process, which has not used the runtime yet, and expects the process to end like this.
#define EXPECT_IN_NEW_PROCESS(statement, ending)  \
  GTEST_FLAG_SET(death_test_style, "threadsafe"); \
  EXPECT_EXIT(((statement), std::exit(0)), ending, "")

namespace conformance {

inline testing::AssertionResult is_refused(const char* call, hipError_t result) {
  if (result == hipSuccess) return testing::AssertionFailure() << call << " was accepted";
  return returns("hipGetLastError()", nullptr, hipGetLastError(), result) << ", after " << call;
}

}  // namespace conformance
