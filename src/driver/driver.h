// The entry point that heddle++ and hipcc share.
#pragma once

#include "driver/invocation.h"

namespace heddle::driver {

/// Runs the compiler driver. Reports every failure on standard error, and returns the exit code.
int run_driver(const CommandLine& arguments, Personality personality);

}  // namespace heddle::driver
