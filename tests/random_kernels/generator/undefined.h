// The exception with which the interpreter rejects a kernel.
#pragma once

#include <stdexcept>

namespace random_kernels {

/// The kernel has no one right result: it has a race, a wait that never ends, or undefined behaviour.
struct Undefined : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void require(bool is_defined, const char* otherwise) {
  if (!is_defined) throw Undefined(otherwise);
}

}  // namespace random_kernels
