// The name and the message of each HIP error code.
#pragma once

#include <hip/detail/error_api.h>

namespace heddle::hip {

struct ErrorText {
  hipError_t code;
  const char* name;
  const char* text;
};

/// Returns the entry of hipErrorUnknown for a code that HIP does not define.
const ErrorText& describe(hipError_t code);

}  // namespace heddle::hip
