// Helpers that control which HIP error code an entry point returns.
#pragma once

#include "frontends/hip/api.h"

namespace heddle::hip {

/// Runs `body`. If the core throws `status`, the call fails with `code` instead of the usual translation.
auto recoding(Status status, hipError_t code, const auto& body) {
  try {
    return body();
  } catch (const Error& error) {
    need(error.status() != status, code);
    throw;
  }
}

/// Propagates the failure of a nested HIP call.
inline void pass_on(hipError_t code) { need(code == hipSuccess, code); }

}  // namespace heddle::hip
