#pragma once

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Runs `body`, for a call that has a code of its own for one of the core's errors.
auto recoding(Status status, hipError_t code, const auto& body) {
  try {
    return body();
  } catch (const Error& error) {
    need(error.status() != status, code);
    throw;
  }
}

/// For an entry point that calls another and goes on.
inline void pass_on(hipError_t code) { need(code == hipSuccess, code); }

}  // namespace heddle::hip
