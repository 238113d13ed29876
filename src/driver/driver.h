#pragma once

#include "driver/invocation.h"

namespace heddle::driver {

/// The whole of heddle++ or hipcc. Reports every failure on standard error, and returns the exit code.
int run_driver(const CommandLine& arguments, Personality personality);

}  // namespace heddle::driver
