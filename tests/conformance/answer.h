// Reading what a query writes, in one expression.
#pragma once

#include <cstring>

#include "harness.h"

/// What `call` writes into `answer`, as in ANSWER(int, hipGetDevice(&answer)). It throws if the call fails.
/// The variable starts as litter, so that a call which writes nothing does not pass for one that writes 0.
#define ANSWER(Type, call)                                        \
  [&] {                                                           \
    Type answer;                                                  \
    std::memset(static_cast<void*>(&answer), 0x5a, sizeof(Type)); \
    REQUIRE_HIP(call);                                            \
    return answer;                                                \
  }()

#define EXPECT_INVALID_VALUE(call) EXPECT_HIP_ERROR(call, hipErrorInvalidValue)
