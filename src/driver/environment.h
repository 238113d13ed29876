// The environment variables and the queries that ROCm's hipcc has beyond clang's flags.
#pragma once

#include "driver/invocation.h"

namespace heddle::driver {

/// Parses hipcc's arguments together with HIPCC_COMPILE_FLAGS_APPEND, HIPCC_LINK_FLAGS_APPEND, HIPCC_VERBOSE and
/// HIP_COMPILE_CXX_AS_HIP.
Invocation parse_with_environment(const CommandLine& arguments);

/// Prints what --short-version, --cxxflags and --ldflags ask for. Returns false if the arguments have none of those.
bool answer_hipcc_query(const CommandLine& arguments);

}  // namespace heddle::driver
