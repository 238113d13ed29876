#pragma once

#include <hip/detail/error_api.h>

namespace heddle::hip {

struct ErrorText {
  hipError_t code;
  const char* name;
  const char* text;
};

/// Gives hipErrorUnknown's for a code that HIP does not have.
const ErrorText& describe(hipError_t code);

}  // namespace heddle::hip
