// Writes trees as HIP.
#pragma once

#include "tree.h"

namespace random_kernels {

std::string spell(Type type);

/// kernel_SEED, or waiting_SEED if it has waits. That tells a reader of the log whether it may stay scalar.
std::string name_of(const Kernel& kernel);

/// The kernel's definition, which needs device.h.
std::string print(const Kernel& kernel);

}  // namespace random_kernels
