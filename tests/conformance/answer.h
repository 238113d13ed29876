// A macro that turns a call with an output parameter into an expression.
#pragma once

#include <cstring>

#include "harness.h"

/// Returns what `call` writes into `answer`, as in ANSWER(int, hipGetDevice(&answer)), and throws if the call fails.
/// The variable starts as garbage, so that a call which writes nothing does not pass for one that writes 0.
#define ANSWER(Type, call)                                        \
  [&] {                                                           \
    Type answer;                                                  \
    std::memset(static_cast<void*>(&answer), 0x5a, sizeof(Type)); \
    REQUIRE_HIP(call);                                            \
    return answer;                                                \
  }()

#define EXPECT_INVALID_VALUE(call) EXPECT_HIP_ERROR(call, hipErrorInvalidValue)
